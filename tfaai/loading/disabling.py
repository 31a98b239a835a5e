"""Removes each state, edge and node that says `enabled: false`, and what only leads to such a state."""

from collections.abc import Container, Iterator
from typing import Any

from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Items, Table
from tfaai.model import PARAMETER
from tfaai.trees.forms import form_of
from tfaai.trees.reader import DEEPEST_TREE


def is_disabled(entry: Any, report: Diagnostics) -> bool:
    """A file of version 1 cannot say so, and is told that later."""
    return isinstance(entry, Table) and entry.get("enabled") is False and not _is_old(entry, report)


def remove_disabled(brain: Table, report: Diagnostics) -> frozenset[str]:
    """Returns the paths of the removed states, of both graphs."""
    trees = _Trees(brain["verbs"] if isinstance(brain.get("verbs"), list | dict) else (), report)
    trees.prune_named(_table(brain, "trees"))
    squad, agent = (_Graph(_table(brain, name), trees, report) for name in ("squad", "agent"))
    for _, intent in _levels(_table(brain, "squad"), ""):
        agent.forget_orders(intent)
    return frozenset(squad.removed | agent.removed)


def remove_disabled_from_part(part: Table, report: Diagnostics) -> bool:
    """For a graph or a tree that is checked alone. Returns false if that leaves no tree where there was one."""
    had_tree = "do" in part
    _Graph(part, _Trees(None, report), report)
    return "do" in part or not had_tree


def _is_old(entry: Table, report: Diagnostics) -> bool:
    return report.is_old_at(entry.places["enabled"].name)


def _table(parent: Table, field: str) -> Table:
    value = parent.get(field)
    return value if isinstance(value, Table) else Table(parent.place)


def _levels(level: Table, prefix: str) -> Iterator[tuple[str, Table]]:
    """A graph with its states and regions, each with what the paths within it start with. Parents come first."""
    yield prefix, level
    for section in ("states", "parallel"):
        for name, inner in _table(level, section).items():
            if isinstance(inner, Table):
                yield from _levels(inner, f"{prefix}{name}.")


class _Graph:
    def __init__(self, graph: Table, trees: "_Trees", report: Diagnostics) -> None:
        self.removed: set[str] = set()
        self._present: set[str] = set()
        self._report = report
        for prefix, level in _levels(graph, ""):
            states = _table(level, "states")
            gone = [name for name, state in states.items() if is_disabled(state, report)]
            for name in gone:
                del states[name]
            self.removed.update(prefix + name for name in gone)
            self._present.update(prefix + name for name in (*states, *_table(level, "parallel")))
            if gone and not states and prefix:
                self._empty(level)
        for prefix, level in _levels(graph, ""):
            trees.prune_state(level)
            self._prune_edges(level, prefix)
            self._refuse(level, "initial", prefix)
            self._forget(level, "to", prefix.removesuffix(".").rpartition(".")[0])

    def forget_orders(self, intent: Table) -> None:
        """For the agent graph, in a state of the squad's."""
        self._forget(intent, "orders", "")
        for role in _table(intent, "orders"):
            self._forget(intent["orders"], role, "")
        for path in [path for path in _table(intent, "allow") if self._is_removed(path)]:
            del intent["allow"][path]
        self._refuse(intent, "fallback", "")

    @staticmethod
    def _empty(level: Table) -> None:
        """With its last state goes all that is about a nested level."""
        for field in ("select", "history", "initial"):
            level.pop(field, None)

    def _is_removed(self, path: str) -> bool:
        names = path.split(".", 100)
        return bool(self.removed) and any(".".join(names[: end + 1]) in self.removed for end in range(len(names)))

    def _means_removed(self, name: Any, prefix: str) -> bool:
        """An edge's names are looked up from its own level outward."""
        around = prefix.split(".")[:-1]
        for depth in range(len(around), -1, -1) if isinstance(name, str) and self.removed else ():
            path = ".".join([*around[:depth], name])
            if path in self._present or self._is_removed(path):
                return path not in self._present
        return False

    def _prune_edges(self, level: Table, prefix: str) -> None:
        edges = level.get("edges")
        if isinstance(edges, Items) and edges:
            edges.keep([not isinstance(edge, Table) or self._stays(edge, prefix) for edge in edges])
            if not edges:
                del level["edges"]

    def _stays(self, edge: Table, prefix: str) -> bool:
        sources = edge.get("from")
        if isinstance(sources, Items) and sources:
            sources.keep([not self._means_removed(source, prefix) for source in sources])
            if not sources:
                return False
        ends = (edge.get("to"), sources)
        return not is_disabled(edge, self._report) and not any(self._means_removed(end, prefix) for end in ends)

    def _forget(self, holder: Table, field: str, parent: str) -> None:
        """Take removed states out of a list of names, or out of one name that stands for a list."""

        def stays(name: Any) -> bool:
            return not (isinstance(name, str) and self._is_removed(f"{parent}.{name}" if parent else name))

        names = holder.get(field)
        if isinstance(names, Items):
            names.keep(list(map(stays, names)))
        elif not stays(names):
            holder[field] = Items(holder.places[field].value)

    def _refuse(self, holder: Table, field: str, prefix: str) -> None:
        name = holder.get(field)
        if isinstance(name, str) and prefix + name in self.removed:
            message = f"'{name}' is disabled, so it cannot be the {field} state. Name another, or enable it."
            self._report.at(holder.places[field].value, "unknown-state", message)
            del holder[field]
            holder.damaged = True


class _Trees:
    """A node that loses its only child, or all of its children, goes too."""

    def __init__(self, verbs: Container[str] | None, report: Diagnostics) -> None:
        self._verbs, self._report = verbs, report
        self._removed: set[str] = set()  # named trees

    def prune_named(self, trees: Table) -> None:
        for _ in range(DEEPEST_TREE):  # one that goes may take another with it
            gone = [name for name, tree in trees.items() if not self._stays(tree)]
            if not gone:
                return
            self._removed.update(gone)
            for name in gone:
                del trees[name]

    def prune_state(self, state: Table) -> None:
        for field in ("do", "on_enter", "on_exit"):
            if field in state and not self._stays(state[field]):
                del state[field]

    def _stays(self, node: Any) -> bool:
        if isinstance(node, Items):
            return not node or any(self._prune_list(node))
        if not isinstance(node, Table):
            return True
        if len(node) > 1 and "enabled" in node and not _is_old(node, self._report) and not self._take_enabled(node):
            return False
        if isinstance(node.get("subtree"), str):
            return node["subtree"] not in self._removed
        form = form_of(node, self._verbs, self._report.is_old_at(node.place))
        lists = [node.get(field) for field, slot in form.slots.items() if slot.per_child] if form else []
        for branch in [node[field] for field in form.branches(node)] if form else ():
            kept = self._prune_list(branch) if isinstance(branch, Items) and branch else [self._stays(branch)]
            if not any(kept):
                return False
            for items in lists:
                if isinstance(items, Items) and len(items) == len(kept):
                    items.keep(kept)
        return True

    def _prune_list(self, nodes: Items) -> list[bool]:
        kept = list(map(self._stays, nodes))
        nodes.keep(kept)
        return kept

    def _take_enabled(self, node: Table) -> bool:
        value, place = node.pop("enabled"), node.places["enabled"].value
        if isinstance(value, str) and PARAMETER.fullmatch(value):
            self._report.unknown_at(place, "parameter", value, ())
        elif not isinstance(value, bool):
            self._report.at(place, "bad-value", "'enabled' is true or false. Write one of the two.")
        return value is not False
