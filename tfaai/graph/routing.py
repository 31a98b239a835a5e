"""Resolves a graph's edges: names to states, wildcards to siblings, and conduits to conditions."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tfaai.fuzzy.rules import Rule
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.graph.chart import NONE, Route, Selector, Trigger
from tfaai.graph.definition import Edge
from tfaai.graph.outline import Outline
from tfaai.model import Where

MOST_ROUTES = 20_000
LONGEST_CONDUIT_CHAIN = 16
OUTCOMES = {"success": Trigger.SUCCESS, "failure": Trigger.FAILURE, "done": Trigger.DONE}
Conditions = tuple[tuple[Rule, float], ...]


class _Link(NamedTuple):
    source: str
    target: str
    edge: Edge
    conditions: Conditions
    wildcard: bool
    where: Where


class Router:
    def __init__(self, outline: Outline, words: Vocabulary) -> None:
        self.events: list[str] = []
        self._outline = outline
        self._words = words
        self._report = words.report
        self._followed = 0
        self._gates = {
            path: ((words.rules(state.gate, (*where, "gate")), 0.5),) if state.gate else ()
            for path, (state, where) in outline.conduits.items()
        }
        links = [link for selector in outline.selectors for link in self._links(selector)]
        links.sort(key=lambda link: (-link.edge.priority, -link.source.count(".")))
        self._onward: dict[str, list[_Link]] = defaultdict(list)
        for link in links:
            self._onward[link.source].append(link)
        self._check_conduits()
        self.routes = [route for link in links if link.source not in self._gates for route in self._routes(link)]

    def _links(self, selector: Selector) -> Iterator[_Link]:
        scope = "" if selector.owner == NONE else self._outline.spots[selector.owner].path
        for place, edge in enumerate(selector.model.edges):
            where = (*selector.where, "edges", place)
            conditions = ((self._words.rules(edge.when, (*where, "when")), edge.threshold),) if edge.when else ()
            if "threshold" in edge.model_fields_set and not edge.when:
                self._report.error((*where, "threshold"), "misplaced", "'threshold' needs a rule. Add 'when'.")
            target = self._find(edge.to, scope, (*where, "to"))
            for item, name in enumerate(edge.source):
                siblings = [self._outline.spots[state].path for state in selector.states]
                for source in siblings if name == "*" else [self._find(name, scope, (*where, "from", item))]:
                    if source and target:
                        yield _Link(source, target, edge, conditions, name == "*", where)

    def _find(self, name: str, scope: str, where: Where) -> str | None:
        """The path that a name means, looking from the level `scope` outward."""
        outline = self._outline
        parts = scope.split(".") if scope else []
        for depth in range(len(parts), -1, -1):
            path = ".".join([*parts[:depth], name])
            if path in outline.index and outline.spots[outline.index[path]].level == NONE:
                self._report.error(where, "misplaced", f"'{path}' is a region. Name its parent or one of its states.")
                return None
            if path in outline.index or path in outline.conduits:
                return path
        known = [path.removeprefix(f"{scope}.") for path in (*outline.index, *outline.conduits)]
        self._report.unknown(where, "state", name, known)
        return None

    def _check_conduits(self) -> None:
        for path, (_, where) in self._outline.conduits.items():
            if not self._onward[path]:
                self._report.error(where, "dead-end", f"No edge leaves the conduit '{path}'. Add one.")
            for link in self._onward[path]:
                if link.edge.on or link.edge.after is not None:
                    message = "An edge out of a conduit takes no 'on' or 'after'. Put them on the edge into it."
                    self._report.error(link.where, "misplaced", message)

    def _routes(self, link: _Link) -> Iterator[Route]:
        index, trigger = self._outline.index, self._trigger(link)
        for target, conditions in self._ends(link, ()):
            after = link.edge.after or 0.0
            yield Route(index[link.source], index[target], trigger, after, conditions, link.wildcard, link.where)

    def _ends(self, link: _Link, passed: tuple[str, ...]) -> Iterator[tuple[str, Conditions]]:
        """Each real state that a link can lead to, with all that must hold on the way."""
        self._followed += 1
        if self._followed > MOST_ROUTES or len(passed) > LONGEST_CONDUIT_CHAIN:
            limits = f"{MOST_ROUTES} routes, or {LONGEST_CONDUIT_CHAIN} conduits in a row"
            self._report.error(self._outline.where, "limit", f"The edges make more than {limits}. Use fewer.")
        elif link.target in passed:
            cycle = " -> ".join([*passed[passed.index(link.target) :], link.target])
            self._report.error(link.where, "cycle", f"Conduits lead to each other: {cycle}. Remove one of the edges.")
        elif link.target in self._gates:
            for onward in self._onward[link.target]:
                for target, conditions in self._ends(onward, (*passed, link.target)):
                    yield target, link.conditions + self._gates[link.target] + conditions
        else:
            yield link.target, link.conditions

    def _trigger(self, link: _Link) -> int:
        on, source = link.edge.on, self._outline.spots[self._outline.index[link.source]]
        if on is None:
            return Trigger.DECISION if link.edge.after is None else Trigger.TIME
        if on not in OUTCOMES:
            if on not in self.events:
                self.events.append(on)
            return self.events.index(on)
        lacks = not source.children if on == "done" else source.model.do is None
        if lacks and not link.wildcard:
            advice = "nested states. For a tree, use success or failure" if on == "done" else "tree. Give it a 'do'"
            self._report.error((*link.where, "on"), "misplaced", f"'{source.path}' has no {advice}.")
        return OUTCOMES[on]
