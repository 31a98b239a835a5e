"""Lays the trees of one graph out as nodes and bindings."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tfaai.blackboard.columns import Column
from tfaai.codes import NONE, codes
from tfaai.compiler.tables import Part, Span, Tables, mark_of
from tfaai.fuzzy.rules import Read, Rule
from tfaai.trees.nodes import Argument, Kind, Node

_KINDS, _TYPES = codes("NODE"), codes("PARAM")


class Places(NamedTuple):
    """A count of a mind's tasks and arguments, or the first free place of each."""

    tasks: int = 0
    arguments: int = 0


class Lexicon(NamedTuple):
    """The numbers by which requests name things."""

    verbs: Mapping[str, int]
    params: Mapping[str, int]
    words: Mapping[str, int]
    keys: Mapping[str, Column]


class PlacedNode(NamedTuple):
    node: Node
    depth: int
    task: int  # its place among a trace's statuses


class Forest:
    def __init__(self, tables: Tables, part: Part, lexicon: Lexicon, register: Callable[[Rule], int]) -> None:
        self.nodes: list[PlacedNode] = []
        self.rows: list[dict[str, Any]] = []
        self.cooldowns = 0
        self._tables, self._part, self._lexicon, self._register = tables, part, lexicon, register

    def add_cooldown(self) -> int:
        self.cooldowns += 1
        return self.cooldowns - 1

    def plant(self, trees: Iterable[Node], free: Places) -> tuple[Span, Places]:
        """Append trees whose tasks and arguments start at `free`. Returns their nodes, and the places left free."""
        first = len(self.rows)
        for tree in trees:
            _, free = self._plant(tree, free, NONE)
        return Span(first, len(self.rows)), free

    def _plant(self, node: Node, free: Places, parent: int) -> tuple[int, Places]:
        """Returns the mark of its shape."""
        index, depth = len(self.rows), 0 if parent == NONE else self.nodes[parent].depth + 1
        bindings, arguments = self._bind(node, free.arguments)
        row = {"kind": _KINDS[node.kind.name.lower()], "parent": parent, "task": free.tasks, "bindings": bindings}
        self.nodes.append(PlacedNode(node, depth, free.tasks))
        self.rows.append(row)
        free, shapes = Places(free.tasks + 1, arguments), []
        for child in node.children:
            shape, free = self._plant(child, free, index)
            shapes.append(shape)
        params = sorted((name, _comparable(value)) for name, value in node.params)
        shape = mark_of((node.kind.name, shapes, node.rule, node.count, node.verb, params))
        row.update(
            end=len(self.rows),
            value=0 if node.rule is None else self._register(node.rule),
            count=node.count,
            ready=self.add_cooldown() if node.kind == Kind.COOLDOWN else NONE,
            verb=self._lexicon.verbs[node.verb] if node.kind == Kind.REQUEST else NONE,
            shape=shape,
        )
        return shape, free

    def _bind(self, node: Node, argument: int) -> tuple[Span, int]:
        rows = []
        for name, value in node.params:
            row = {"param": self._lexicon.params[name], "digits": NONE, "key": NONE, "argument": NONE}
            if isinstance(value, Read):
                key = self._lexicon.keys[value.key].number
                rows.append(
                    row | {"type": _TYPES["key"], "key": key, "value": self._register(value), "argument": argument}
                )
                argument += 1
            else:
                rows.append(row | self._literal(value))
        return self._part.extend("bindings", rows), argument

    def _literal(self, value: float | str) -> dict[str, Any]:
        if isinstance(value, str):
            return {"type": _TYPES["word"], "constant": self._lexicon.words[value]}
        if type(value) is int:
            return {"type": _TYPES["whole"], "constant": float(value), "digits": self._tables.text(str(value))}
        return {"type": _TYPES["flag" if isinstance(value, bool) else "number"], "constant": float(value)}


def _comparable(value: Argument) -> object:
    """1, 1.0 and true ask the same of a host."""
    return value if isinstance(value, str | Read) or float(value) != value else float(value) + 0.0
