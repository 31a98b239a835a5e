"""Vectorised NumPy: an array per quantity, and no loop over agents.

Everyone is scored, and the results of those who are not due are dropped. Stepping in cache-sized blocks was no faster.
"""

import numpy as np
from numpy import maximum, minimum
from numpy.typing import NDArray

from benchmarks.wolves import GENES, INPUTS, INTENTS, TACTICS
from benchmarks.workload import Floats

Flags = NDArray[np.bool_]

EPSILON = 1e-9
NONE = -1
ROAM, HUNT, WITHDRAW = range(3)
WANDER, TRACK, FLANK, BITE, HIDE, FLEE = range(6)

# Tactics x intents.
ORDERED = np.array([[1.0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1]])
ALLOWANCE = np.array([[1, 0.3, 0.5], [1, 1, 0.5], [1, 1, 0], [1, 1, 0.5], [1, 1, 1], [1, 1, 1]])


def ramp(x: Floats, zero: float, one: float) -> Floats:
    y = x - zero
    y *= 1 / (one - zero)
    return y.clip(0.0, 1.0, out=y)


def low(x: Floats) -> Floats:
    return ramp(x, 0.5, 0.2)


def high(x: Floats) -> Floats:
    return ramp(x, 0.5, 0.8)


class Minds:
    """The selectors of one graph. In both graphs only the last state has thresholds, or is urgent."""

    def __init__(self, states: int, cadence: Floats, margin: float, dwell: float, interrupt: float) -> None:
        self.cadence, self.margin, self.dwell, self.interrupt = cadence, margin, dwell, interrupt
        self.last = states - 1
        self.places = np.arange(len(cadence))
        self.state = np.full(len(cadence), NONE)
        self.scores = np.zeros((states, len(cadence)))
        self.due = np.zeros(len(cadence))
        self.dwell_ends = np.zeros(len(cadence))

    def of_current(self, table: Floats) -> Floats:
        """From states x minds, each mind's entry for its current state."""
        return table.take(self.state * len(self.places) + self.places)

    def select(
        self, now: float, utility: Floats, last_desire: Floats, barred: Flags | bool, urgency: Floats | float
    ) -> None:
        """`barred` is about the current state. `utility`, states x minds, is overwritten."""
        in_last = self.state == self.last
        last_eligible = last_desire >= np.where(in_last, 0.3 - EPSILON, 0.6 - EPSILON)
        urgent = urgency >= np.where(in_last, 0.25 - EPSILON, 0.5 - EPSILON)

        best, top = np.zeros(len(self.places), np.int8), utility[0]
        for state, rival in enumerate([*utility[1:-1], utility[-1] * last_eligible], start=1):
            best = maximum(best, (rival > top) * np.int8(state))  # faster than argmax over so short an axis
            top = maximum(top, rival)
        scale = 1 / maximum(top, 0.575)
        scores = np.multiply(utility, scale, out=utility)
        minimum(scores[-1], 1.0, out=scores[-1])

        own = self.of_current(scores)
        lead = top * scale - own - EPSILON
        dwelling = now < self.dwell_ends - EPSILON
        eligible = (own > 0) & (last_eligible | ~in_last)
        stay = (dwelling & (lead <= self.interrupt)) | (~dwelling & eligible & (lead <= self.margin))
        best[urgent] = self.last

        due = now + EPSILON >= self.due
        movers = np.flatnonzero(due & (best != self.state) & (urgent | barred | (self.state == NONE) | ~stay))
        self.state[movers] = best[movers]
        self.dwell_ends[movers] = now + self.dwell
        if due.all():
            self.scores, self.due = scores, now + self.cadence
        else:
            np.copyto(self.scores, scores, where=due)
            np.copyto(self.due, now + self.cadence, where=due)


class NumpyWolves:
    def __init__(self, genomes: Floats, size: int, cadence: float | None) -> None:
        genes = dict(zip(GENES, genomes.T, strict=True))
        leaders = np.arange(0, len(genomes), size) + genes["leadership"].reshape(-1, size).argmax(axis=1)
        cadences = 0.08 + (1 - genes["patience"]) * 0.18 if cadence is None else np.full(len(genomes), float(cadence))
        tactic_genes = ("curiosity", "curiosity", "mobility", "aggression", "patience", "caution")
        self.size = size
        self.time = 0.0
        self.tactic_weights = 0.05 + 2.2 * np.array([genes[name] for name in tactic_genes])
        self.intent_weights = self.tactic_weights[[WANDER, BITE, FLEE]].take(leaders, axis=1)
        self.obedience = 0.55 * (0.35 + 0.65 * genes["teamwork"])
        self.tau = 0.5 + 3.5 * genes["caution"]
        self.senses = np.zeros((len(INPUTS), len(genomes)))
        self.fear = np.zeros(len(genomes))
        self.hunger = np.full(len(leaders), 0.5)
        self.packs = Minds(len(INTENTS), cadences[leaders], margin=0.1, dwell=2, interrupt=0.5)
        self.wolves = Minds(len(TACTICS), cadences, margin=0.1, dwell=0.6, interrupt=0.35)

    def prepare(self, frame: Floats) -> Floats:
        return frame

    def step(self, inputs: Floats, dt: float) -> None:
        self.time += dt
        self.senses[:] = inputs
        distance, _, _, _, hp, suppression = self.senses
        distance.clip(0.0, 60.0, out=distance)
        self.fear += (suppression - self.fear) * (1 - np.exp(-dt / self.tau))
        hp_low, fear_high = low(hp), high(self.fear)
        self.decide_intents(self.time, hp_low, fear_high)
        self.decide_tactics(self.time, hp_low, fear_high)

    def by_place(self, values: Floats) -> Floats:
        """Places x squads. NumPy reduces a short first axis far faster than a short last one."""
        return np.ascontiguousarray(values.reshape(-1, self.size).T)

    def decide_intents(self, now: float, hp_low: Floats, fear_high: Floats) -> None:
        sight = self.by_place(self.senses[INPUTS.index("Threat.LOS")]).max(axis=0)
        hurt = self.by_place(hp_low).mean(axis=0)
        shaken = self.by_place(maximum(hp_low, fear_high)).mean(axis=0)
        utility = self.intent_weights.copy()
        utility[ROAM] *= 0.5 * 0.6 * (1 - sight)
        utility[HUNT] *= (0.5 + 0.2 * self.hunger) * minimum(sight, 1 - hurt)
        utility[WITHDRAW] *= 0.5 * shaken
        self.packs.select(now, utility, shaken, barred=False, urgency=0.0)

    def decide_tactics(self, now: float, hp_low: Floats, fear_high: Floats) -> None:
        distance, scent, sight, focus, hp, _ = self.senses
        near, far = ramp(distance, 12, 3), ramp(distance, 12, 30)
        scent_low, scent_high, fear_low = low(scent), high(scent), low(self.fear)
        sight_low, sight_high, focus_low, focus_high = low(sight), high(sight), low(focus), high(focus)
        # The three terms of a key add up to 1.
        mid, scent_med = 1 - near - far, 1 - scent_low - scent_high
        hp_med, fear_med = 1 - hp_low - high(hp), 1 - fear_low - fear_high
        hp_very_low = hp_low * hp_low
        gated = distance >= 12

        rules = (
            (0.6 * minimum(sight_low, scent_low), 0.4 * minimum(far, fear_low), 0.1),
            (minimum(scent_high, sight_low), 0.7 * minimum(scent_med, far), 0.8 * minimum(sight_high, far)),
            (minimum(mid, sight_high), 0.7 * minimum(near, focus_high), 0.5 * minimum(mid, hp_med)),
            (minimum(near, 1 - hp_low), 0.9 * minimum(near, focus_low), 0.5 * near * near),
            (minimum(fear_high, 1 - near), 0.7 * minimum(fear_med, focus_high), 0.8 * minimum(hp_low, sight_low)),
            (minimum(hp_low, np.sqrt(sight_high)), minimum(fear_high, near), 0.7 * hp_very_low),
        )
        desires = [maximum(maximum(first, second), third) for first, second, third in rules]

        intent = self.packs.state.repeat(self.size)
        utility = ORDERED.take(intent, axis=1)
        utility *= self.obedience * self.packs.of_current(self.packs.scores).repeat(self.size)
        utility += 0.5
        utility[TRACK] += 0.4 * scent
        utility[BITE] += (0.2 * self.hunger).repeat(self.size)
        utility *= self.tactic_weights
        utility *= ALLOWANCE.take(intent, axis=1)
        utility[BITE] *= ~gated
        for row, desire in zip(utility, desires, strict=True):
            row *= desire

        tactic = self.wolves.state
        barred = ((tactic == BITE) & gated) | ((tactic == FLANK) & (intent == WITHDRAW))
        self.wolves.select(now, utility, desires[FLEE], barred, urgency=minimum(hp_very_low, near))

    def intents(self) -> list[str]:
        return [INTENTS[state] for state in self.packs.state.tolist()]

    def tactics(self) -> list[str]:
        return [TACTICS[state] for state in self.wolves.state.tolist()]

    def scores(self) -> Floats:
        return self.wolves.scores.T
