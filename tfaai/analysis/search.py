"""Looks for situations that meet goals: first at random, then by varying those that came nearest."""

from collections.abc import Callable, Iterable

import numpy as np

from tfaai.analysis.situations import Space
from tfaai.analysis.survey import Survey
from tfaai.arrays import Array

ROUNDS = 16
LEADS = 16  # the nearest situations that a goal keeps
MOST_CELLS = 2**22  # situations x rules, states and axes, in one survey


class Goal:
    """`measure` gives, for each situation of a survey, whether it meets the goal and how near it comes."""

    def __init__(self, measure: Callable[[Survey], tuple[Array, Array]]) -> None:
        self.measure = measure
        self.witness: Array | None = None
        self.leads: Array | None = None  # nearest first
        self._nearness = np.zeros(0)

    def note(self, survey: Survey) -> None:
        met, nearness = self.measure(survey)
        if met.any():
            self.witness = survey.situations[met.argmax()]
            return
        best = np.argsort(-nearness, kind="stable")[:LEADS]
        leads = np.concatenate([survey.situations[best], *([] if self.leads is None else [self.leads])])
        nearness = np.concatenate([nearness[best], self._nearness])
        kept = np.argsort(-nearness, kind="stable")[:LEADS]  # the newer wins a tie, so that leads drift over flats
        self.leads, self._nearness = leads[kept], nearness[kept]


def search(space: Space, goals: Iterable[Goal], samples: int) -> int:
    """Returns how many situations were tried."""
    cells = len(space.source.registers) + len(space.chart.spots) + len(space.axes)
    batch = min(4096, max(64, MOST_CELLS // cells))
    drawn = -(-samples // batch)
    unmet, tried = list(goals), 0
    for turn in range(drawn + ROUNDS):
        if not unmet:
            break
        if turn < drawn:
            situations = space.draw(min(batch, samples - tried))
            situations[0] = space.plain
        else:
            leads = np.concatenate([goal.leads for goal in unmet if goal.leads is not None])
            parents = leads[space.dice.integers(len(leads), size=batch)]
            situations = space.vary(parents, space.dice.uniform(1, 5, (batch, 1)) / len(space.axes))
        survey = Survey(space, situations)
        tried += len(situations)
        for goal in unmet:
            goal.note(survey)
        unmet = [goal for goal in unmet if goal.witness is None]
    return tried


def simplified(space: Space, situation: Array, holds: Callable[[Array], Array]) -> Array:
    """The situation with as much made plain as can be, while `holds` is still true of it."""
    while True:
        odd = np.flatnonzero((situation != space.plain) & ~np.isnan(situation))[::-1]
        singly = np.tile(situation, (len(odd), 1))
        singly[np.arange(len(odd)), odd] = space.plain[odd]
        if not len(odd) or not len(spare := odd[holds(singly)]):
            return situation
        together = np.tile(situation, (len(spare), 1))
        for place, axis in enumerate(spare):
            together[place:, axis] = space.plain[axis]
        situation = together[np.flatnonzero(holds(together)).max(initial=0)]
