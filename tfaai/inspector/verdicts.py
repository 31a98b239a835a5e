"""Names what settled one level, for many witnessed turns at once. What was chosen is always the step's own choice.

The codes are those of `explain`, and tests hold every one of them, and every number, to it.
"""

from collections.abc import Sequence

import numpy as np

from tfaai.gai.utility import NEUTRAL_UTILITY, score_of
from tfaai.graph.chart import NONE
from tfaai.graph.machine import BARRED, Policy
from tfaai.graph.selection import URGENT_FROM, URGENT_UNTIL
from tfaai.graph.tables import Layout
from tfaai.inspector.witness import Turns
from tfaai.native import Array
from tfaai.trees.actor import TOLERANCE, Status

CODES = (
    *("final", "firm", "urgent", "barred", "crisp", "wait", "dwell", "interrupt", "initial", "to", "margin", "best"),
    *("whim", "edge", "history", "landed", "cadence", "reaction"),
    *("cooldown", "allowance", "gate", "desire", "bias", "exit", "enter", "top_k", "score"),
)


def _first(cases: Sequence[tuple[Array, str | Array | None]], otherwise: str | Array) -> Array:
    """For each cell, the code of the first case that holds."""

    def code(name: str | Array | None) -> int | Array:
        return NONE if name is None else CODES.index(name) if isinstance(name, str) else name

    return np.select([holds for holds, _ in cases], [code(name) for _, name in cases], code(otherwise))


class Verdicts:
    """Arrays are turns x the level's states, or turns x 1. A mask of one state is all false where there is none."""

    def __init__(self, layout: Layout, number: int, turns: Turns) -> None:
        self._layout, self._turns = layout, turns
        self._level = level = layout.tables.levels[number]
        self._states = layout.tables.states[level.first : level.stop]
        self._indexes = np.arange(level.first, level.stop)
        self._now, self._horizon = turns["moment"][:, :1], turns["moment"][:, 1:2]
        self._before, self._after = turns["choices_before"][:, [number]], turns["choices"][:, [number]]
        self._follow_moves(number)
        self._score()
        self._draw()
        self._judge(number)

    def register(self, name: str) -> Array:
        return self._turns["registers"][:, self._states[name]]

    def _entered(self, number: int) -> Array:
        before, after = self._turns["choices_before"][:, [number]], self._turns["choices"][:, [number]]
        return (after["current"] != before["current"]) | (after["since"] != before["since"])

    def _follow_moves(self, number: int) -> None:
        """Find the state that the selector started from: reactions land and edges fire before it runs."""
        before, after, chart, turns = self._before, self._after, self._layout.chart, self._turns
        self._fresh = before["current"] == NONE
        for above in chart.lineage(chart.selectors[number].owner):
            if chart.spots[above].level != NONE:
                self._fresh = self._fresh | self._entered(chart.spots[above].level)
        self._by_edge = self._entered(number) & (after["firm"] > 0)

        def ready(name: str) -> Array:
            return np.hstack([turns[name], np.zeros_like(self._now)])[:, self._states["ready"]]

        self._shut = turns["utilities"][:, self._indexes] == BARRED
        may_land = ~self._shut & (ready("ready_before") <= self._horizon) & (before["lands"] <= self._horizon)
        self._landed = _any(may_land & (self._indexes == before["pending"])) & ~self._fresh
        moved = self._by_edge | self._landed
        self._cooling = np.where(moved | self._fresh, ready("ready"), ready("ready_before")) > self._horizon
        start = np.where(self._by_edge, after["current"], np.where(self._landed, before["pending"], before["current"]))
        self._current = (self._indexes == start) & ~self._fresh
        self._since = np.where(moved, self._now, before["since"])
        self._firm = np.where(moved, after["firm"], before["firm"])

    def _score(self) -> None:
        states, level, current = self._states, self._level, self._current
        self._barred = self._shut | self._cooling
        self.utility = np.where(self._barred, 0.0, self._turns["utilities"][:, self._indexes])
        self.threshold = np.where(current, states["exit"], states["enter"])
        self._may_follow = np.ones_like(current)
        for place in np.flatnonzero(states["successors"] != NONE):
            row = states["successors"][place]
            self._may_follow[current[:, place]] = self._layout.tables.reachable[row : row + level.stop - level.first]
        self.eligible = (self.utility > 0) & (self.register("desire") >= self.threshold - TOLERANCE) & self._may_follow
        self._divisor = (self.utility * self.eligible).max(axis=1, keepdims=True, initial=NEUTRAL_UTILITY)
        self.score = np.zeros_like(self.utility)
        some = self.utility > 0
        divisors = np.broadcast_to(self._divisor, some.shape)
        self.score[some] = list(map(score_of, self.utility[some].tolist(), divisors[some].tolist()))

    def _draw(self) -> None:
        level, score, top_k = self._level, self.score, self._turns["top_k"][:, None]
        k = np.where((level.policy == Policy.BEST) & (top_k > 1), top_k, level.k)
        self._shortlisted = self.eligible.copy()
        for place in range(score.shape[1] if k.any() else 0):
            lead = score - score[:, [place]]
            earlier = self._indexes < self._indexes[place]
            ahead = (self.eligible & ((lead > TOLERANCE) | ((lead >= -TOLERANCE) & earlier))).sum(axis=1, keepdims=True)
            self._shortlisted[:, [place]] &= (k == 0) | (ahead < k)
        self._whimsical = whimsical = (k > 0) | (level.policy == Policy.SOFTMAX)
        self.whim = np.where(whimsical, self._turns["whims"][:, self._indexes], np.nan)
        appraised = self._turns["utilities"][:, self._indexes]
        self.standing = np.where(whimsical, (appraised + level.temperature * self.whim) / self._divisor, score)
        self._best = _highest(score, self.eligible)
        self._pick = _highest(self.standing, self._shortlisted) & (level.policy != Policy.CRISP)
        odds = self._pick * 1.0
        if level.temperature > 0:
            behind = self.utility - (self.utility * self._shortlisted).max(axis=1, keepdims=True)
            odds = np.where(whimsical, np.exp(behind.clip(max=0) / level.temperature) * self._shortlisted, odds)
        self.probability = odds / odds.sum(axis=1, keepdims=True).clip(min=1e-300)

    def _judge(self, number: int) -> None:
        states, after, current, pick, horizon = self._states, self._after, self._current, self._pick, self._horizon
        chosen, pending = self._indexes == after["current"], self._indexes == after["pending"]
        decided = self._turns["due"][:, None] | self._fresh
        waiting = _any(pending) & decided
        wanted = np.where(waiting, pending, chosen)
        may_stay, crisp = _any(current & ~self._barred), np.full_like(decided, self._level.policy == Policy.CRISP)
        challenged = may_stay & ~_any(wanted & pick & current)
        dwell_ends = self._since + (current * states["dwell"]).sum(axis=1, keepdims=True)
        urge = self.register("urgent") + TOLERANCE
        urgent = (urge >= np.where(current, URGENT_UNTIL, URGENT_FROM)) & ~self._barred & self._may_follow
        fallback = self._turns["registers"][:, [self._layout.tables.header[0].fallback]]
        initial = self._indexes == np.where((fallback != NONE) & (number == 0), fallback, self._level.initial)
        # What a newly entered level would have picked, had it no history.
        afresh = np.where(_any(urgent), _highest(urgent, urgent), np.where(_any(pick), pick, initial))
        cause = _first(
            [
                (self._by_edge, "edge"),
                (self._landed & _any(chosen & current) & ~_any(pending), "landed"),
                (self._fresh & ~_any(chosen & afresh), "history"),
                (~decided, "cadence"),
                (_any(current & (states["final"] != 0)), "final"),
                (may_stay & (self._firm > horizon), "firm"),
                (_any(urgent), "urgent"),
                (_any(current) & ~may_stay, "barred"),
                (crisp, "crisp"),
                (challenged & _any(current & self._unfinished()), "wait"),
                (challenged & (dwell_ends > horizon), _first([(_any(wanted & current), "dwell")], "interrupt")),
                (~_any(pick), _first([(_any(wanted & initial), "initial")], "to")),
                (~_any(wanted & pick), "margin"),
                (_any(pick & self._best), "best"),
            ],
            "whim",
        )
        self.cause = cause  # what settled the pick, even if it has yet to take effect
        self.reason = _first([(waiting, "reaction")], cause)
        held = [cause == CODES.index(code) for code in ("firm", "dwell", "interrupt")]
        self.until = np.select([waiting, *held], [after["lands"], self._firm, dwell_ends, dwell_ends], np.nan)
        lead = (self.score * pick).sum(axis=1, keepdims=True) - self.score
        self.kept_out = _first(
            [
                (chosen, None),
                (pending, "reaction"),
                (self._cooling, "cooldown"),
                (self._shut, _first([(self.register("allowance") == 0, "allowance")], "gate")),
                (~self._may_follow, "to"),
                (crisp, "crisp"),
                ((urge >= URGENT_FROM) | pick, cause),
                (self.register("desire") == 0, "desire"),
                (self.utility == 0, "bias"),
                (~self.eligible, _first([(current, "exit")], "enter")),
                (~self._shortlisted, "top_k"),
                ((lead > TOLERANCE) | ~self._whimsical, "score"),
            ],
            "whim",
        )

    def _unfinished(self) -> Array:
        """Which states wait, and had not finished when the turn began."""
        tables, turns = self._layout.tables, self._turns
        unfinished = np.zeros_like(self._current)
        for place in np.flatnonzero(self._states["waits"]):
            state = self._states[place]
            if state.first_child == state.stop_child:
                ended = turns["statuses_before"][:, [self._layout.nodes[state.first_node].task]] > Status.RUNNING
            else:
                inner = (
                    [state.inner]
                    if state.inner != NONE
                    else tables.states["inner"][state.first_child : state.stop_child]
                )
                ended = tables.states["final"][turns["choices_before"]["current"][:, inner]] != 0
                ended |= tables.states["final"][turns["choices"]["current"][:, inner]] != 0
            unfinished[:, place] = ~ended.all(axis=1)
        return unfinished


def _any(mask: Array) -> Array:
    return np.asarray(mask.any(axis=1, keepdims=True))


def _highest(values: Array, among: Array) -> Array:
    """A mask of the highest in each row, the first on a tie."""
    values = np.where(among, values, -np.inf)
    top = among & (values >= values.max(axis=1, keepdims=True) - TOLERANCE)
    return top & (top.cumsum(axis=1) == 1)
