"""Plain Python, written for speed: slots, constants folded at spawn, and curves, `min` and `max` inlined."""

from math import exp, sqrt

from benchmarks.wolves import GENES, INTENTS, TACTICS
from benchmarks.workload import Floats

EPSILON = 1e-9
NONE = -1
ROAM, HUNT, WITHDRAW = range(3)
WANDER, TRACK, FLANK, BITE, HIDE, FLEE = range(6)


class Wolf:
    __slots__ = (
        *("distance", "scent", "sight", "focus", "hp", "suppression"),
        *("aggression", "caution", "curiosity", "patience", "mobility", "obedience", "leadership", "tau", "cadence"),
        *("fear", "tactic", "dwell_ends", "due", "scores"),
    )

    def __init__(self, genes: dict[str, float], cadence: float | None) -> None:
        self.aggression = 0.05 + 2.2 * genes["aggression"]
        self.caution = 0.05 + 2.2 * genes["caution"]
        self.curiosity = 0.05 + 2.2 * genes["curiosity"]
        self.patience = 0.05 + 2.2 * genes["patience"]
        self.mobility = 0.05 + 2.2 * genes["mobility"]
        self.obedience = 0.55 * (0.35 + 0.65 * genes["teamwork"])
        self.leadership = genes["leadership"]
        self.tau = 0.5 + 3.5 * genes["caution"]
        self.cadence = 0.08 + (1 - genes["patience"]) * 0.18 if cadence is None else cadence
        self.distance, self.hp = 60.0, 1.0
        self.scent = self.sight = self.focus = self.suppression = 0.0
        self.fear = self.dwell_ends = self.due = 0.0
        self.tactic = NONE
        self.scores: tuple[float, ...] = (0.0,) * len(TACTICS)

    def decide(self, now: float, intent: int, intent_score: float, hunger: float) -> None:
        # Neighbouring terms cross over: at most two of a key are above 0, and they add up to 1.
        distance = self.distance
        if distance < 12.0:
            near = 1.0 if distance <= 3.0 else (12.0 - distance) / 9.0
            mid, far = 1.0 - near, 0.0
        else:
            far = 1.0 if distance >= 30.0 else (distance - 12.0) / 18.0
            near, mid = 0.0, 1.0 - far
        scent = self.scent
        if scent < 0.5:
            scent_low = 1.0 if scent <= 0.2 else (0.5 - scent) / 0.3
            scent_med, scent_high = 1.0 - scent_low, 0.0
        else:
            scent_high = 1.0 if scent >= 0.8 else (scent - 0.5) / 0.3
            scent_low, scent_med = 0.0, 1.0 - scent_high
        x = self.fear
        if x < 0.5:
            fear_low = 1.0 if x <= 0.2 else (0.5 - x) / 0.3
            fear_med, fear_high = 1.0 - fear_low, 0.0
        else:
            fear_high = 1.0 if x >= 0.8 else (x - 0.5) / 0.3
            fear_low, fear_med = 0.0, 1.0 - fear_high
        x = self.hp
        if x < 0.5:
            hp_low = 1.0 if x <= 0.2 else (0.5 - x) / 0.3
            hp_med = 1.0 - hp_low
        else:
            hp_low, hp_med = 0.0, 0.0 if x >= 0.8 else (0.8 - x) / 0.3
        x = self.sight
        if x < 0.5:
            sight_low, sight_high = 1.0 if x <= 0.2 else (0.5 - x) / 0.3, 0.0
        else:
            sight_low, sight_high = 0.0, 1.0 if x >= 0.8 else (x - 0.5) / 0.3
        x = self.focus
        if x < 0.5:
            focus_low, focus_high = 1.0 if x <= 0.2 else (0.5 - x) / 0.3, 0.0
        else:
            focus_low, focus_high = 0.0, 1.0 if x >= 0.8 else (x - 0.5) / 0.3

        # Desires: a, b and c are a state's three rules.
        a = 0.6 * (sight_low if sight_low < scent_low else scent_low)
        b = 0.4 * (far if far < fear_low else fear_low)
        wander = a if a > b and a > 0.1 else b if b > 0.1 else 0.1
        a = scent_high if scent_high < sight_low else sight_low
        b = 0.7 * (scent_med if scent_med < far else far)
        c = 0.8 * (sight_high if sight_high < far else far)
        track = a if a > b and a > c else b if b > c else c
        a = mid if mid < sight_high else sight_high
        b = 0.7 * (near if near < focus_high else focus_high)
        c = 0.5 * (mid if mid < hp_med else hp_med)
        flank = a if a > b and a > c else b if b > c else c
        gated = distance >= 12.0
        if gated:
            bite = 0.0
        else:
            x = 1.0 - hp_low
            a = near if near < x else x
            b = 0.9 * (near if near < focus_low else focus_low)
            c = 0.5 * near * near
            bite = a if a > b and a > c else b if b > c else c
        x = 1.0 - near
        a = fear_high if fear_high < x else x
        b = 0.7 * (fear_med if fear_med < focus_high else focus_high)
        c = 0.8 * (hp_low if hp_low < sight_low else sight_low)
        hide = a if a > b and a > c else b if b > c else c
        x = sqrt(sight_high)
        hp_very_low = hp_low * hp_low
        a = hp_low if hp_low < x else x
        b = fear_high if fear_high < near else near
        c = 0.7 * hp_very_low
        flee = a if a > b and a > c else b if b > c else c

        current = self.tactic
        may_flee = flee >= (0.3 if current == FLEE else 0.6) - EPSILON
        urgency = hp_very_low if hp_very_low < near else near

        # From desires to utilities: pull, allowance and gene.
        ordered = 0.5 + self.obedience * intent_score
        if intent == ROAM:
            wander *= ordered * self.curiosity
            track *= (ordered + 0.4 * scent) * self.curiosity
            flank *= 0.5 * self.mobility
            bite *= (0.5 + 0.2 * hunger) * self.aggression
            hide *= 0.5 * self.patience
            flee *= 0.5 * self.caution
        elif intent == HUNT:
            wander *= 0.5 * 0.3 * self.curiosity
            track *= (0.5 + 0.4 * scent) * self.curiosity
            flank *= ordered * self.mobility
            bite *= (ordered + 0.2 * hunger) * self.aggression
            hide *= 0.5 * self.patience
            flee *= 0.5 * self.caution
        else:
            wander *= 0.5 * 0.5 * self.curiosity
            track *= (0.5 + 0.4 * scent) * 0.5 * self.curiosity
            flank = 0.0
            bite *= (0.5 + 0.2 * hunger) * 0.5 * self.aggression
            hide *= ordered * self.patience
            flee *= ordered * self.caution

        best, top = WANDER, wander
        if track > top:
            best, top = TRACK, track
        if flank > top:
            best, top = FLANK, flank
        if bite > top:
            best, top = BITE, bite
        if hide > top:
            best, top = HIDE, hide
        if may_flee and flee > top:
            best, top = FLEE, flee
        scale = top if top > 0.575 else 0.575
        flee = flee / scale if flee < scale else 1.0  # only an ineligible state can pass the top
        self.scores = scores = (wander / scale, track / scale, flank / scale, bite / scale, hide / scale, flee)

        if urgency >= (0.25 if current == FLEE else 0.5) - EPSILON:
            best = FLEE
        elif best == current:
            return
        elif not (current == NONE or (current == BITE and gated) or (current == FLANK and intent == WITHDRAW)):
            own = scores[current]
            lead = scores[best] - own - EPSILON
            if now < self.dwell_ends - EPSILON:
                if lead <= 0.35:
                    return
            elif lead <= 0.1 and own > 0.0 and (may_flee or current != FLEE):
                return
        if best != current:
            self.tactic = best
            self.dwell_ends = now + 0.6


class Pack:
    __slots__ = ("due", "dwell_ends", "hunger", "intent", "leader", "scores", "wolves")

    def __init__(self, wolves: list[Wolf]) -> None:
        self.wolves = wolves
        self.leader = max(wolves, key=lambda wolf: wolf.leadership)
        self.hunger = 0.5
        self.intent = NONE
        self.dwell_ends = self.due = 0.0
        self.scores: tuple[float, ...] = (0.0,) * len(INTENTS)

    def step(self, now: float, dt: float) -> None:
        wolves = self.wolves
        for wolf in wolves:
            wolf.fear += (wolf.suppression - wolf.fear) * (1.0 - exp(-dt / wolf.tau))
        reached = now + EPSILON
        if reached >= self.due:
            self.due = now + self.leader.cadence
            self.decide(now)
        intent, hunger = self.intent, self.hunger
        intent_score = self.scores[intent]
        for wolf in wolves:
            if reached >= wolf.due:
                wolf.due = now + wolf.cadence
                wolf.decide(now, intent, intent_score, hunger)

    def decide(self, now: float) -> None:
        sight = hurt = shaken = 0.0
        for wolf in self.wolves:
            if wolf.sight > sight:
                sight = wolf.sight
            hp, fear = wolf.hp, wolf.fear
            hp_low = 0.0 if hp >= 0.5 else 1.0 if hp <= 0.2 else (0.5 - hp) / 0.3
            fear_high = 0.0 if fear <= 0.5 else 1.0 if fear >= 0.8 else (fear - 0.5) / 0.3
            hurt += hp_low
            shaken += hp_low if hp_low > fear_high else fear_high
        size = len(self.wolves)
        fit, shaken = 1.0 - hurt / size, shaken / size

        current, leader = self.intent, self.leader
        roam = leader.curiosity * 0.5 * 0.6 * (1.0 - sight)
        hunt = leader.aggression * (0.5 + 0.2 * self.hunger) * (sight if sight < fit else fit)
        withdraw = leader.caution * 0.5 * shaken
        may_withdraw = shaken >= (0.3 if current == WITHDRAW else 0.6) - EPSILON

        best, top = (HUNT, hunt) if hunt > roam else (ROAM, roam)
        if may_withdraw and withdraw > top:
            best, top = WITHDRAW, withdraw
        scale = top if top > 0.575 else 0.575
        self.scores = scores = (roam / scale, hunt / scale, withdraw / scale if withdraw < scale else 1.0)

        if best == current:
            return
        if current != NONE:
            own = scores[current]
            lead = scores[best] - own - EPSILON
            if now < self.dwell_ends - EPSILON:
                if lead <= 0.5:
                    return
            elif lead <= 0.1 and own > 0.0 and (may_withdraw or current != WITHDRAW):
                return
        self.intent = best
        self.dwell_ends = now + 2.0


class PlainWolves:
    def __init__(self, genomes: Floats, size: int, cadence: float | None) -> None:
        self.wolves = [Wolf(dict(zip(GENES, genome, strict=True)), cadence) for genome in genomes.tolist()]
        self.packs = [Pack(self.wolves[first : first + size]) for first in range(0, len(genomes), size)]
        self.time = 0.0

    def prepare(self, frame: Floats) -> list[tuple[Wolf, list[float]]]:
        return list(zip(self.wolves, frame.T.tolist(), strict=True))

    def step(self, inputs: list[tuple[Wolf, list[float]]], dt: float) -> None:
        for wolf, senses in inputs:
            distance, wolf.scent, wolf.sight, wolf.focus, wolf.hp, wolf.suppression = senses
            wolf.distance = 60.0 if distance > 60.0 else 0.0 if distance < 0.0 else distance
        self.time = now = self.time + dt
        for pack in self.packs:
            pack.step(now, dt)

    def intents(self) -> list[str]:
        return [INTENTS[pack.intent] for pack in self.packs]

    def tactics(self) -> list[str]:
        return [TACTICS[wolf.tactic] for wolf in self.wolves]

    def scores(self) -> list[tuple[float, ...]]:
        return [wolf.scores for wolf in self.wolves]
