"""Whether the bundled brains are steady under sensor noise, and still quick to follow a real change.

python -m benchmarks.sandbox_steadiness [MATCHES for each scenario] [FIRST SEED]
"""

import sys
from functools import cache, partial
from typing import NamedTuple

import numpy as np

import tfaai
from benchmarks.sandbox_play import UNSEEN_MAPS, UNSEEN_SEED
from benchmarks.sandbox_variants import without_hysteresis
from tfaai.brain import loaded_of
from tfaai.sandbox import Lineup, Match, load_scenario

NOISE = 0.05
DT = 0.01
TRIALS = 200
PLAYERS = {
    "mp/bot": [("mp/tdm", "red", "blue"), ("mp/ctf", "red", "blue"), ("mp/dom", "red", "blue")],
    "monster/pack": [("monster/hunt", "pack"), ("monster/raid", "pack")],
    "patrol/guard": [("patrol/sector", "guards"), ("patrol/escort", "escort")],
}


@cache
def limits(brain: tfaai.Brain, keys: tuple[str, ...]) -> np.ndarray:
    """The lowest and highest value of each key, and the standard deviation of its noise. Flags get none."""
    columns = [loaded_of(brain).contract[key] for key in keys]
    rows = [(c.low, c.high, NOISE * (c.high - c.low) * (c.type != "flag")) for c in columns]
    return np.array(rows).reshape(-1, 3).T


def blurred(dice: np.random.Generator, brain: tfaai.Brain, keys: tuple[str, ...], values: np.ndarray) -> np.ndarray:
    low, high, spread = limits(brain, keys).reshape(3, -1, *[1] * (values.ndim - 1))
    return (values.clip(low, high) + spread * dice.standard_normal(values.shape)).clip(low, high)


def flips_a_minute(name: str, brain: tfaai.Brain, seeds: range) -> float:
    """Returns of a tactic or an intent within a second of leaving it for one other, in real matches."""
    flips, seconds = 0, 0.0
    for scenario_name, *teams in PLAYERS[name]:
        scenario = load_scenario(scenario_name, UNSEEN_MAPS.get(scenario_name) if seeds[0] == UNSEEN_SEED else None)
        for seed in seeds:
            match = Match(
                scenario, seed, dict.fromkeys(teams, Lineup(brain=brain)), partial(blurred, np.random.default_rng(seed))
            )
            past: dict[tuple[object, str], list[tuple[float, str]]] = {}
            while not match.over:
                stepped = match.world.tick
                match.step()
                for kind, who, path, _ in match.world.changes if match.world.tick > stepped else ():
                    if kind == "enter" and who.brain is brain:
                        entries = past.setdefault(((type(who), who.id), path.rpartition(".")[0]), [])
                        if len(entries) > 1 and entries[-2][1] == path != entries[-1][1]:
                            flips += match.time - entries[-1][0] < 1 - 1e-6
                        entries.append((match.time, path))
            seconds += sum(agent["seconds_alive"] for agent in match.result().agents if agent["team"] in teams)
    return flips / seconds * 60


class Change(NamedTuple):
    """Senses before and after. A key with a target's prefix goes to one candidate of that target."""

    before: dict[str, float]
    after: dict[str, float]
    tactic: str
    emergency: bool = False


DUEL = {"Threat.LOS": 1, "Threat.Nearest": 0.6, "Enemy.Seen": 1, "Enemy.Distance": 8, "Self.Firepower": 1}
PREY = {"Prey.Distance": 16, "Prey.Strayed": 0.4}
BITING = PREY | {"Prey.Distance": 4, "Self.Ready": 1, "Pressure.Suppression": 1}
THIEF = {"Intruder.Distance": 6, "Intruder.Age": 0, "Intruder.Seen": 1}
CHANGES = {
    ("mp/bot", "adept"): [
        Change({}, DUEL, "fight"),
        Change({}, {"Item.Weapon": 1, "Item.Distance": 6}, "stock_up"),
        Change(DUEL, {"Enemy.Distance": 8, "Self.Firepower": 1}, "chase"),
        Change(DUEL, DUEL | {"Self.HP": 0.05}, "retreat", emergency=True),
    ],
    ("monster/pack", "forest"): [
        Change({}, PREY, "stalk"),
        Change(PREY, PREY | {"Prey.Distance": 6}, "circle"),
        Change(PREY, {"Territory.Strayed": 1.3}, "go_home"),
        Change(BITING, BITING | {"Self.HP": 0.05}, "flee", emergency=True),
    ],
    ("patrol/guard", "watchful"): [
        Change({}, {"Noise.Level": 0.9}, "investigate"),
        Change({}, THIEF | {"Threat.LOS": 1}, "engage"),
        Change({}, {"Radio.Called": 1, "Intruder.Age": 2, "Intruder.Distance": 20}, "respond"),
        Change({}, THIEF | {"Pressure.Suppression": 1}, "engage", emergency=True),
    ],
}


def delays(brain: tfaai.Brain, difficulty: str, change: Change, seed: int) -> np.ndarray:
    """Seconds from the change, made at a random moment, to the tactic, for the second agent of many squads of two."""
    dice, world = np.random.default_rng(seed), tfaai.World(seed)
    crowd = world.add_crowd(brain, squads=TRIALS, size=2, difficulty=difficulty)
    kinds = {key: kind for kind, target in brain.targets.items() for key in target.keys}
    if "turn" in brain.targets:
        crowd.offer("turn", np.zeros((len(crowd), 1), int), {})
    changed, waited = dice.integers(round(1 / DT), round(4 / DT), TRIALS), np.full(TRIALS, np.inf)
    for tick in range(round(9 / DT)):
        after, offers = tick >= changed, {}
        for key in sorted(change.before.keys() | change.after.keys()):
            column = loaded_of(brain).contract[key]
            values = np.where(after, change.after.get(key, column.default), change.before.get(key, column.default))
            values = blurred(dice, brain, (key,), values.repeat(1 if column.scope == "squad" else 2)[None])[0]
            if key in kinds:
                offers.setdefault(kinds[key], {})[key] = values[:, None]
            else:
                crowd[key] = values
        for kind, values in offers.items():
            offered = np.where(
                after, *(not senses.keys().isdisjoint(values) for senses in (change.after, change.before))
            )
            crowd.offer(kind, np.where(offered[:, None], [0, 1], -1).reshape(-1, 1), values)
        world.step(DT)
        arrived = after & np.isinf(waited) & (crowd.tactics[1::2] == brain.tactics.index(change.tactic))
        waited[arrived] = (tick + 1 - changed[arrived]) * DT
    return waited


if __name__ == "__main__":
    matches = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    first = int(sys.argv[2]) if len(sys.argv) > 2 else UNSEEN_SEED
    for (name, difficulty), changes in CHANGES.items():
        brain, seeds = tfaai.load_brain(name), range(first, first + matches)
        steady, bare = flips_a_minute(name, brain, seeds), flips_a_minute(name, without_hysteresis(name), seeds)
        print(f"{name}: {steady:.3f} flips per agent-minute, {bare:.2f} without hysteresis")
        probe = tfaai.World().add_agent(brain, difficulty=difficulty)
        limit = 0.08 + (1 - probe.genome["patience"]) * 0.18 + probe["Diff.Reaction"]
        for change in changes:
            waits = delays(brain, difficulty, change, first)
            bound = f", cadence plus reaction {limit:.2f} s" if change.emergency else ""
            print(f"  {change.tactic}: median {np.median(waits):.2f} s, worst {waits.max():.2f} s{bound}")
