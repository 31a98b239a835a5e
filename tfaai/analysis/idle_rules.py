"""Rules that could be deleted without changing any decision."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from tfaai._core import URGENT_FROM, URGENT_UNTIL
from tfaai.analysis.findings import Finding
from tfaai.analysis.search import Goal
from tfaai.analysis.situations import Space
from tfaai.analysis.survey import Survey
from tfaai.arrays import Array
from tfaai.codes import TOLERANCE
from tfaai.explaining.chain import rules_of
from tfaai.fuzzy.rules import NEVER, TRUE_FROM, Rule

# These count only as yes or no.
_THRESHOLDS = {"gate": (TRUE_FROM,), "gate_exit": (TRUE_FROM,), "urgent": (URGENT_FROM, URGENT_UNTIL)}


class IdleRules:
    def __init__(self, space: Space, unreachable: Callable[[], set[int]]) -> None:
        self._space, self._unreachable = space, unreachable
        self._goals: dict[tuple[int, str, int, str, int], Goal] = {}
        for state in range(len(space.chart.spots)):
            for field, written in rules_of(space.chart, state):
                rules = [rule for _, rule in written]
                for place, (text, rule) in enumerate(written):
                    others = rules[:place] + [later for later in rules[place + 1 :] if later != rule]
                    if rules != [NEVER]:  # the way to say that only edges enter a state
                        goal = Goal(partial(self._measure, state, field, rule, others))
                        self._goals[state, field, place, text, len(rules)] = goal

    def goals(self) -> Iterator[Goal]:
        return iter(self._goals.values())

    def findings(self) -> Iterator[Finding]:
        lost = self._unreachable()
        for (state, field, place, text, count), goal in self._goals.items():
            if goal.witness is None and state not in lost:
                spot = self._space.chart.spots[state]
                if count > 1:
                    cause = "Wherever it could count, another rule of the list gives as much."
                else:
                    cause = "It is too low to count wherever the state is open."
                path: tuple[str, ...] = (field,)
                if field.startswith("gate") and self._space.chart.conducts[state].gate_exit is not None:
                    path = ("gate", "enter" if field == "gate" else "exit")
                message = f"The {' '.join(path)} rule '{text}' of '{spot.path}' never matters. {cause}"
                yield Finding("idle-rule", (*spot.where, *path, place), (spot.path,), message, "sampling")

    def _measure(self, state: int, field: str, rule: Rule, others: list[Rule], survey: Survey) -> tuple[Array, Array]:
        chart, value = self._space.chart, survey.value(rule)
        rest = np.max([np.zeros_like(value), *map(survey.value, others)], axis=0)
        if field in _THRESHOLDS:
            leads = np.any(
                [(value >= bar - TOLERANCE) & (rest < bar - TOLERANCE) for bar in _THRESHOLDS[field]], axis=0
            )
        else:
            least = (chart.spots[state].model.exit or 0.0) if field == "desire" else 0.0
            leads = (value > rest + TOLERANCE) & (value >= least - TOLERANCE)
        if field == "gate_exit":  # it counts by barring the state
            return leads, survey.nearness(rule) + value - rest
        nearness = survey.nearness(rule) + value - rest + survey.nearness(chart.conducts[state].gate)
        return leads & survey.unbarred[state], nearness + survey.unbarred[state]
