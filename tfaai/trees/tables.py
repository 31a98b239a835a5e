"""Lays trees out as the tables that `ticking` runs."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tfaai.fuzzy.rules import Read, Rule
from tfaai.trees.nodes import Kind, Node


class Room(NamedTuple):
    """A count of tasks and arguments, or the first free place of each."""

    tasks: int = 0
    arguments: int = 0


class Lexicon(NamedTuple):
    """The names that requests refer to by index."""

    verbs: tuple[str, ...]
    params: tuple[str, ...]
    words: tuple[str, ...]


class Forest:
    """All the trees of one graph."""

    def __init__(self, lexicon: Lexicon, register: Callable[[Rule], int]) -> None:
        self.nodes: list[Node] = []
        self.rows: list[tuple[int, ...]] = []
        self.bindings: list[tuple[int, float, int, int]] = []
        self.cooldowns = 0
        self._lexicon = lexicon
        self._register = register

    def add_cooldown(self) -> int:
        self.cooldowns += 1
        return self.cooldowns - 1

    def plant(self, trees: Iterable[Node], free: Room, parent: int = -1) -> Room:
        """Append trees whose tasks and arguments start at `free`, and return the places that are free after them."""
        for node in trees:
            index, task, first_binding = len(self.nodes), free.tasks, len(self.bindings)
            self.nodes.append(node)
            self.rows.append(())
            free = Room(task + 1, self._bind(node, free.arguments))
            stop_binding = len(self.bindings)
            free = self.plant(node.children, free, index)
            self.rows[index] = (
                node.kind,
                parent,
                len(self.nodes),
                task,
                0 if node.rule is None else self._register(node.rule),
                node.count,
                self.add_cooldown() if node.kind == Kind.COOLDOWN else -1,
                self._lexicon.verbs.index(node.verb) if node.kind == Kind.REQUEST else -1,
                first_binding,
                stop_binding,
            )
        return free

    def _bind(self, node: Node, argument: int) -> int:
        for name, value in node.params:
            param = self._lexicon.params.index(name)
            if isinstance(value, Read):
                self.bindings.append((param, 0.0, self._register(value), argument))
                argument += 1
            else:
                number = self._lexicon.words.index(value) if isinstance(value, str) else value
                self.bindings.append((param, float(number), -1, -1))
        return argument


def most_changes(node: Node, rounds: int = 1) -> int:
    """The most requests and cancels that one tick of the tree can make."""
    if node.kind == Kind.REQUEST:
        return 2 * rounds + 1
    return sum(most_changes(child, rounds + (node.kind >= Kind.REPEAT)) for child in node.children)
