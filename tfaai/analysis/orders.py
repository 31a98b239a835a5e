"""Orders that come to nothing, because the intent allows too much to the tactics that it does not order."""

from collections.abc import Iterator
from functools import partial
from math import floor

import numpy as np

from tfaai.analysis.findings import Finding
from tfaai.analysis.reach import ELIGIBLE, contest
from tfaai.analysis.search import Goal, simplified
from tfaai.analysis.situations import Space
from tfaai.analysis.survey import Survey
from tfaai.arrays import Array


class Orders:
    """Extreme genes can make almost any state win, so this counts only the neutral genome and the brain's own."""

    def __init__(self, space: Space) -> None:
        self._space, self._squad = space, space.definition.squad
        self._ordered = space.definition.briefing.ordered
        pairs = np.argwhere(self._ordered.any(axis=1)).tolist() if self._squad and space.scope == "agent" else []
        self._goals = {(intent, tactic): Goal(partial(self._measure, intent, tactic)) for intent, tactic in pairs}

    def goals(self) -> Iterator[Goal]:
        return iter(self._goals.values())

    def findings(self) -> Iterator[Finding]:
        for (intent, tactic), goal in self._goals.items():
            assert self._squad
            spot, path = self._squad.spots[intent], self._space.chart.paths[tactic]
            if spot.model.allow.get(path, 1) < 1 and self._ordered[intent, :, tactic].all():
                message = (
                    f"'{spot.path}' orders '{path}' for everyone, which overrides its 'allow'. Remove one of them."
                )
                yield Finding(
                    "ignored-allowance", (*spot.where, "allow", path), (spot.path, path), message, "structure"
                )
            if goal.witness is None and goal.leads is not None:
                yield from self._defeat(intent, tactic, goal.leads[0])

    def _defeat(self, intent: int, tactic: int, situation: Array) -> Iterator[Finding]:
        space, chart = self._space, self._space.chart

        def nearness(situations: Array) -> Array:
            return self._measure(intent, tactic, Survey(space, situations))[1]

        if (nearest := nearness(situation[None])[0]) <= ELIGIBLE:
            return  # it is never eligible, or an urgent state beats it: no allowance would help
        example = simplified(space, situation, lambda situations: nearness(situations) > max(nearest - 0.005, ELIGIBLE))
        survey = Survey(space, example[None])
        rival = survey.currents[chart.spots[tactic].level, 0]
        if self._squad and rival != tactic and not survey.ordered[rival, 0]:
            spot, allowance = self._squad.spots[intent], survey.allowances[rival, 0]
            enough = floor(allowance * (contest(survey, tactic)[0] - ELIGIBLE) * 100 - 1e-6) / 100
            names = (spot.path, chart.paths[tactic], chart.paths[rival])
            message = (
                f"'{names[0]}' orders '{names[1]}', which never wins under it. At its nearest it loses to '{names[2]}',"
                f" which is not ordered and has an allowance of {allowance:g}. Try allow: {{{names[2]}: {enough:g}}}."
            )
            yield Finding(
                "defeated-order", (*spot.where, "orders"), names, message, "sampling", space.describe(example)
            )

    def _measure(self, intent: int, tactic: int, survey: Survey) -> tuple[Array, Array]:
        if self._space.chart.spots[tactic].level < 0:  # a region is ordered with its states, and has no rivals
            return np.ones(len(survey.situations), np.bool_), np.zeros(0)
        terms = [survey.intents[intent], survey.ordered[tactic], self._space.has_a_named_genome(survey.situations)]
        unmet = len(terms) - np.sum(terms, axis=0)  # each costs more than any contest gives
        return (unmet == 0) & survey.wins[tactic], contest(survey, tactic) - 2 * ELIGIBLE * unmet
