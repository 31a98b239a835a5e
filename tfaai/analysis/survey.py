"""What a graph's selectors make of many situations, when nothing makes them hesitate."""

import numpy as np

from tfaai.analysis.situations import Space
from tfaai.analysis.staging import stage
from tfaai.arrays import Array
from tfaai.codes import NONE
from tfaai.fuzzy.rules import Compare, Constant, Degree, Hedge, Join, Read, Rule

MOST_STAGED = 256  # situations in one rehearsal; a small one stays in the cache, and reuses the last one's memory
_FIELDS = ("utility", "allowance", "is_ordered", "is_barred", "may_enter", "is_pressing")


def _rehearsed(space: Space, situations: Array) -> dict[str, Array]:
    """What one step and its trace tell. Each array has a row for each situation."""
    rehearsal = stage(space, situations)
    before = rehearsal.active(space.scope)[rehearsal.subjects]
    rehearsal.follow("turns", "idle_turns")
    turns = rehearsal.step(["decisive", "no_edges"])[space.scope].turns
    order = np.argsort(turns["turn"]["id"])  # leaders take their turns first
    return {
        "before": before,
        "active": rehearsal.active(space.scope)[rehearsal.subjects],
        "intents": rehearsal.active("squad"),
        "currents": turns["levels"]["chosen"][order],
        "registers": turns["registers"][order],
        **{name: turns["states"][name][order] for name in _FIELDS},
    }


class Survey:
    """Its arrays are states x situations, and `currents` is levels x situations."""

    def __init__(self, space: Space, situations: Array) -> None:
        self.space, self.situations = space, situations
        found: dict[str, Array] = {}
        for first in range(0, len(situations), MOST_STAGED):
            part = slice(first, first + MOST_STAGED)
            for name, rows in _rehearsed(space, situations[part]).items():
                if name not in found:
                    found[name] = np.empty((rows.shape[1], len(situations)), rows.dtype)
                found[name][:, part] = rows.T
        self.before, self.active, self.intents = found["before"], found["active"], found["intents"]
        self.currents, self.ordered = found["currents"], found["is_ordered"]
        self.utilities, self.allowances = found["utility"], found["allowance"]
        self.unbarred = ~found["is_barred"]
        self.eligible = found["may_enter"]
        self.pressing = self.unbarred & found["is_pressing"]
        # Where a selector entered the state for its own sake, and not for want of any other.
        self.wins = self.active & ~self.before & (self.eligible | self.pressing)
        self._registers = found["registers"]
        self._nearness: dict[Rule, Array] = {}

    def is_live(self, level: int) -> Array:
        return self.currents[level] != NONE

    def value(self, rule: Rule) -> Array:
        return self._registers[self.space.source.registers[rule]]

    def _is_named_rule(self, key: str) -> bool:
        definition = self.space.definition
        if key not in definition.computed or definition.contract[key].type not in ("score", "flag"):
            return False
        value, condition = definition.computed[key]
        return condition is None and value in self.space.source.registers

    def nearness(self, rule: Rule) -> Array:
        """Like the rule's value, but rising with each part that holds, so that a search has a slope to climb."""
        if rule not in self._nearness:
            match rule:
                case Join(how, parts):
                    varying = [self.nearness(part) for part in parts if not isinstance(part, Constant)]
                    values = varying or [self.value(rule)]
                    found = np.max(values, axis=0) if how == "or" else np.mean(values, axis=0)
                case Hedge(word, inner):
                    found = 1 - self.nearness(inner) if word == "not" else self.nearness(inner)
                case Compare(_, left, right):
                    found = np.maximum(self.value(rule), 0.5 / (1 + np.abs(self.value(left) - self.value(right))))
                case Read(key) if self._is_named_rule(key):
                    found = self.nearness(self.space.definition.computed[key].value)
                case Degree(inner):  # flat beyond 0 and 1, where what is inside still has a slope
                    found = 0.99 * self.value(rule) + 0.01 * np.arctan(self.value(inner)) / np.pi + 0.005
                case _:
                    found = self.value(rule)
            self._nearness[rule] = found
        return self._nearness[rule]
