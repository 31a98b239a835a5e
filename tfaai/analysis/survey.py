"""What a graph's selectors make of many situations, when nothing makes them hesitate."""

import numpy as np

from tfaai.analysis.situations import Space
from tfaai.analysis.staging import stage
from tfaai.arrays import Array
from tfaai.codes import NONE
from tfaai.fuzzy.rules import Compare, Constant, Hedge, Join, Rule


class Survey:
    """Read from the trace of one step. Its arrays are states x situations, and `currents` is levels x situations."""

    def __init__(self, space: Space, situations: Array) -> None:
        self.space, self.situations = space, situations
        rehearsal = stage(space, situations)
        self.before = rehearsal.active(space.scope)[rehearsal.subjects].T
        rehearsal.follow("turns", "idle_turns")
        turns = rehearsal.step(["decisive", "no_edges"])[space.scope].turns
        self._order = np.argsort(turns["turn"]["id"])  # leaders take their turns first
        self._states, self._registers = turns["states"], turns["registers"]
        self._values: dict[Rule, Array] = {}
        self._nearness: dict[Rule, Array] = {}
        self.active = rehearsal.active(space.scope)[rehearsal.subjects].T
        self.intents = rehearsal.active("squad").T
        self.currents = turns["levels"]["chosen"][self._order].T
        self.utilities = self.field("utility")
        self.ordered = self.field("is_ordered")
        self.unbarred = ~self.field("is_barred")
        self.eligible = self.field("may_enter")
        self.pressing = self.unbarred & self.field("is_pressing")
        # Where a selector entered the state for its own sake, and not for want of any other.
        self.wins = self.active & ~self.before & (self.eligible | self.pressing)

    def field(self, name: str) -> Array:
        """One of the trace's, for each state."""
        return np.ascontiguousarray(self._states[name][self._order].T)

    def is_live(self, level: int) -> Array:
        return self.currents[level] != NONE

    def value(self, rule: Rule) -> Array:
        if rule not in self._values:
            self._values[rule] = self._registers[self._order, self.space.source.registers[rule]]
        return self._values[rule]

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
                case _:
                    found = self.value(rule)
            self._nearness[rule] = found
        return self._nearness[rule]
