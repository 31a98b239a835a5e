"""An object per agent, as the libraries' own guides suggest: a transitions machine and scikit-fuzzy curves.

It looks memberships up with `interp_membership`, once per decision. `skfuzzy.control` would defuzzify, which is a
different decision.
"""

from dataclasses import dataclass
from math import exp, sqrt
from statistics import fmean

import numpy as np
import skfuzzy
from transitions import Machine

from benchmarks.wolves import GENES, INPUTS, INTENTS, TACTICS
from benchmarks.workload import Floats

EPSILON = 1e-9

# Every knot lies on its universe, so interpolation is exact.
SCORES = np.arange(11) / 10
METRES = np.arange(61.0)
LOW = SCORES, skfuzzy.trapmf(SCORES, [0, 0, 0.2, 0.5])
MED = SCORES, skfuzzy.trimf(SCORES, [0.2, 0.5, 0.8])
HIGH = SCORES, skfuzzy.trapmf(SCORES, [0.5, 0.8, 1, 1])
NEAR = METRES, skfuzzy.trapmf(METRES, [0, 0, 3, 12])
MID = METRES, skfuzzy.trimf(METRES, [3, 12, 30])
FAR = METRES, skfuzzy.trapmf(METRES, [12, 30, 60, 60])

ORDERS = {"roam": {"wander", "track"}, "hunt": {"flank", "bite"}, "withdraw": {"flee", "hide"}}
ALLOWANCES = {"roam": {}, "hunt": {"wander": 0.3}, "withdraw": {"wander": 0.5, "track": 0.5, "flank": 0, "bite": 0.5}}


def memberships(value: float, *terms: tuple[Floats, Floats]) -> list[float]:
    return [float(skfuzzy.interp_membership(universe, curve, value)) for universe, curve in terms]


@dataclass(slots=True)
class Option:
    """One state, as it stands at one decision."""

    gene: float
    desire: float
    pull: float = 0.5
    allowance: float = 1.0
    gate: bool = True
    urgent: float = 0.0
    enter: float = 0.0
    exit: float = 0.0

    @property
    def barred(self) -> bool:
        return not self.gate or self.allowance == 0

    @property
    def utility(self) -> float:
        return 0.0 if self.barred else (0.05 + 2.2 * self.gene) * self.pull * self.desire * self.allowance


class Mind:
    """A state machine that is moved by scores. The first state is the initial one."""

    state: str  # kept by the machine

    def __init__(self, states: tuple[str, ...], cadence: float, margin: float, dwell: float, interrupt: float) -> None:
        self.machine = Machine(self, states=["unborn", *states], initial="unborn", after_state_change="start_dwell")
        self.initial, self.cadence = states[0], cadence
        self.margin, self.dwell, self.interrupt = margin, dwell, interrupt
        self.scores = dict.fromkeys(states, 0.0)
        self.due = self.dwell_ends = 0.0

    def start_dwell(self, now: float) -> None:
        self.dwell_ends = now + self.dwell

    def options(self) -> dict[str, Option]:
        raise NotImplementedError

    def think(self, now: float) -> None:
        if now < self.due - EPSILON:
            return
        self.due = now + self.cadence
        options = self.options()
        utilities = {name: option.utility for name, option in options.items()}
        eligible = [
            name
            for name, option in options.items()
            if utilities[name] > 0 and option.desire >= (option.exit if name == self.state else option.enter) - EPSILON
        ]
        scale = max([0.575, *(utilities[name] for name in eligible)])
        self.scores = {name: min(1.0, utility / scale) for name, utility in utilities.items()}
        pick = self.select(options, eligible, now)
        if pick != self.state:
            getattr(self, f"to_{pick}")(now)

    def select(self, options: dict[str, Option], eligible: list[str], now: float) -> str:
        for name, option in options.items():
            if option.urgent >= (0.25 if name == self.state else 0.5) - EPSILON and not option.barred:
                return name
        best = max(eligible, key=self.scores.__getitem__, default=self.initial)
        if self.state == "unborn" or options[self.state].barred:
            return best
        lead = self.scores[best] - self.scores[self.state] - EPSILON
        if now < self.dwell_ends - EPSILON:
            return best if eligible and lead > self.interrupt else self.state
        return self.state if self.state in eligible and lead <= self.margin else best


class Wolf(Mind):
    pack: "Pack"

    def __init__(self, genes: dict[str, float], cadence: float | None) -> None:
        if cadence is None:
            cadence = 0.08 + (1 - genes["patience"]) * 0.18
        super().__init__(TACTICS, cadence, margin=0.1, dwell=0.6, interrupt=0.35)
        self.genes = genes
        self.senses: dict[str, float] = {}
        self.fear = 0.0

    def sense(self, senses: dict[str, float]) -> None:
        self.senses.update(senses)
        self.senses["Prey.Distance"] = min(60.0, max(0.0, senses["Prey.Distance"]))

    def feel(self, dt: float) -> None:
        tau = 0.5 + 3.5 * self.genes["caution"]
        self.fear += (self.senses["Pressure.Suppression"] - self.fear) * (1 - exp(-dt / tau))

    def options(self) -> dict[str, Option]:
        senses, genes, pack = self.senses, self.genes, self.pack
        near, mid, far = memberships(senses["Prey.Distance"], NEAR, MID, FAR)
        scent_low, scent_med, scent_high = memberships(senses["Prey.Scent"], LOW, MED, HIGH)
        sight_low, sight_high = memberships(senses["Threat.LOS"], LOW, HIGH)
        focus_low, focus_high = memberships(senses["Threat.Focus"], LOW, HIGH)
        hp_low, hp_med = memberships(senses["Self.HP"], LOW, MED)
        fear_low, fear_med, fear_high = memberships(self.fear, LOW, MED, HIGH)
        options = {
            "wander": Option(genes["curiosity"], max(0.6 * min(sight_low, scent_low), 0.4 * min(far, fear_low), 0.1)),
            "track": Option(
                genes["curiosity"],
                max(min(scent_high, sight_low), 0.7 * min(scent_med, far), 0.8 * min(sight_high, far)),
                pull=0.5 + 0.4 * senses["Prey.Scent"],
            ),
            "flank": Option(
                genes["mobility"], max(min(mid, sight_high), 0.7 * min(near, focus_high), 0.5 * min(mid, hp_med))
            ),
            "bite": Option(
                genes["aggression"],
                max(min(near, 1 - hp_low), 0.9 * min(near, focus_low), 0.5 * near**2),
                pull=0.5 + 0.2 * pack.hunger,
                gate=senses["Prey.Distance"] < 12,
            ),
            "hide": Option(
                genes["patience"],
                max(min(fear_high, 1 - near), 0.7 * min(fear_med, focus_high), 0.8 * min(hp_low, sight_low)),
            ),
            "flee": Option(
                genes["caution"],
                max(min(hp_low, sqrt(sight_high)), min(fear_high, near), 0.7 * hp_low**2),
                urgent=min(hp_low**2, near),
                enter=0.6,
                exit=0.3,
            ),
        }
        for name in ORDERS[pack.state]:
            options[name].pull += 0.55 * (0.35 + 0.65 * genes["teamwork"]) * pack.scores[pack.state]
        for name, allowance in ALLOWANCES[pack.state].items():
            options[name].allowance = allowance
        return options


class Pack(Mind):
    def __init__(self, wolves: list[Wolf]) -> None:
        self.wolves = wolves
        self.leader = max(wolves, key=lambda wolf: wolf.genes["leadership"])
        super().__init__(INTENTS, self.leader.cadence, margin=0.1, dwell=2, interrupt=0.5)
        self.hunger = 0.5
        for wolf in wolves:
            wolf.pack = self

    def options(self) -> dict[str, Option]:
        genes = self.leader.genes
        sight = max(wolf.senses["Threat.LOS"] for wolf in self.wolves)
        hurt = [memberships(wolf.senses["Self.HP"], LOW)[0] for wolf in self.wolves]
        afraid = [memberships(wolf.fear, HIGH)[0] for wolf in self.wolves]
        return {
            "roam": Option(genes["curiosity"], 0.6 * (1 - sight)),
            "hunt": Option(genes["aggression"], min(sight, 1 - fmean(hurt)), pull=0.5 + 0.2 * self.hunger),
            "withdraw": Option(genes["caution"], fmean(map(max, hurt, afraid)), enter=0.6, exit=0.3),
        }


class ObjectWolves:
    def __init__(self, genomes: Floats, size: int, cadence: float | None) -> None:
        self.wolves = [Wolf(dict(zip(GENES, genome, strict=True)), cadence) for genome in genomes.tolist()]
        self.packs = [Pack(self.wolves[first : first + size]) for first in range(0, len(genomes), size)]
        self.time = 0.0

    def prepare(self, frame: Floats) -> list[dict[str, float]]:
        return [dict(zip(INPUTS, senses, strict=True)) for senses in frame.T.tolist()]

    def step(self, inputs: list[dict[str, float]], dt: float) -> None:
        self.time += dt
        for wolf, senses in zip(self.wolves, inputs, strict=True):
            wolf.sense(senses)
            wolf.feel(dt)
        for pack in self.packs:
            pack.think(self.time)
        for wolf in self.wolves:
            wolf.think(self.time)

    def intents(self) -> list[str]:
        return [pack.state for pack in self.packs]

    def tactics(self) -> list[str]:
        return [wolf.state for wolf in self.wolves]

    def scores(self) -> list[list[float]]:
        return [list(wolf.scores.values()) for wolf in self.wolves]
