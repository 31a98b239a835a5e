"""Numbers the states and levels of a graph."""

from dataclasses import replace

from tfaai.graph.chart import NONE, Selector, Spot
from tfaai.graph.definition import Graph, Level, Select, State
from tfaai.model import Report, Where

MOST_STATES = 2000


class Outline:
    def __init__(self, graph: Graph, where: Where, report: Report) -> None:
        self.graph = graph
        self.where = where
        self.spots: list[Spot] = []
        self.selectors: list[Selector] = []
        self.conduits: dict[str, tuple[State, Where]] = {}
        self._report = report
        self._add_level(graph, NONE, "", where)
        for index, spot in enumerate(self.spots):  # the list grows as it is walked
            first, inner = len(self.spots), NONE
            if spot.model.states:
                inner = self._add_level(spot.model, index, f"{spot.path}.", spot.where)
            else:
                for name, region in spot.model.parallel.items():
                    at = (*spot.where, "parallel", name)
                    model = State.model_construct(**dict(region))
                    self.spots.append(Spot(f"{spot.path}.{name}", index, NONE, NONE, range(0), model, at))
            self.spots[index] = replace(spot, inner=inner, children=range(first, len(self.spots)))
        self.index = {spot.path: index for index, spot in enumerate(self.spots)}
        if len(self.spots) > MOST_STATES:
            report.error(where, "limit", f"The graph has more than {MOST_STATES} states. Make it smaller.")

    def _add_level(self, level: Level, owner: int, prefix: str, where: Where) -> int:
        first = len(self.spots)
        for name, state in level.states.items():
            at = (*where, "states", name)
            if state.conduit and not all(sibling.conduit for sibling in level.states.values()):
                self.conduits[prefix + name] = (state, at)
            else:
                self.spots.append(Spot(prefix + name, owner, len(self.selectors), NONE, range(0), state, at))
        states = range(first, len(self.spots))
        names = [self.spots[state].name for state in states]
        if level.initial is not None and level.initial not in names:
            self._report.unknown((*where, "initial"), "sibling", level.initial, names)
        initial = first + (names.index(level.initial) if level.initial in names else 0)
        select = level.select or Select()
        self.selectors.append(Selector(owner, states, initial, select, _policy(level, owner), level, where))
        return len(self.selectors) - 1


def _policy(level: Level, owner: int) -> str:
    states = level.states.values()
    if level.select and level.select.policy:
        return level.select.policy
    if owner != NONE and level.select is None and not any(state.is_scored for state in states):
        return "crisp"
    return "softmax" if any(state.gene for state in states) else "best"
