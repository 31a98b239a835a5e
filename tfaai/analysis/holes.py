"""Inputs for which a level has no eligible state."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tfaai.analysis.findings import Finding
from tfaai.analysis.search import Goal, simplified
from tfaai.analysis.situations import Space
from tfaai.analysis.survey import Survey
from tfaai.arrays import Array


class Holes:
    def __init__(self, space: Space) -> None:
        self._space = space
        scored = [number for number, selector in enumerate(space.chart.selectors) if selector.policy != "crisp"]
        self._goals = {number: Goal(partial(self._measure, number)) for number in scored}

    def goals(self) -> Iterator[Goal]:
        return iter(self._goals.values())

    def findings(self) -> Iterator[Finding]:
        space = self._space
        for number, goal in self._goals.items():
            if goal.witness is not None:
                example = simplified(space, goal.witness, partial(self._holds, number))
                selector, taken = space.chart.selectors[number], Survey(space, example[None]).currents[number, 0]
                level = f"'{space.chart.paths[selector.owner]}'" if number else f"the {space.scope} graph"
                message = (
                    f"Nothing in {level} is eligible for some inputs, so it falls back on '{space.chart.paths[taken]}'."
                    " If that is meant, give that state a small constant desire."
                )
                yield Finding(
                    "nothing-eligible",
                    selector.where,
                    (space.chart.paths[taken],),
                    message,
                    "example",
                    space.describe(example),
                )

    def _holds(self, number: int, situations: Array) -> Array:
        return self._measure(number, Survey(self._space, situations))[0]

    def _measure(self, number: int, survey: Survey) -> tuple[Array, Array]:
        chart = self._space.chart
        states = list(chart.selectors[number].states)
        enters = survey.eligible[states] | survey.pressing[states]
        # A level that is already in a state may be held there, or stay by its exit threshold.
        stays = survey.before[states] & survey.active[states] & (survey.utilities[states] > 0)
        nearness = np.array([survey.nearness(chart.conducts[state].desire) for state in states])
        live = survey.is_live(number)
        # Each state that could be entered costs up to 2, and a level that is not live as much as all of them.
        distance = (1.0 - live) * 2 * len(states) + (enters * (1 + nearness)).sum(axis=0)
        return live & ~(enters | stays).any(axis=0), -distance
