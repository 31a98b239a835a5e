"""How a step grows with those who claim targets: ten times as many should take under 15 times as long."""

import argparse
import json
import math
import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np

import tfaai
from benchmarks.report import Figure, Target, print_report

GROWTH = Target("<", 15)
DT = 0.1
OWN_CANDIDATES = 8
VILLAGE = runpy.run_path(str(Path(__file__).parents[1] / "examples/village/village.py"))
Trial = Callable[[], float]  # gives the CPU seconds of one step


def brain_with(version: int, target: dict[str, Any]) -> tfaai.Brain:
    """Everyone chooses a seat on every step, and likes it less for each other who claims it."""
    document = {"kind": "brain", "version": version, "name": "sitter", "product": "hall", "verbs": {"sit": ["on"]}}
    sit: dict[str, Any] = {"desire": "score(seat)", "do": {"sit": "$seat"}}
    keys = {"Seat.Comfort": {"type": "score"}}
    if version > 1:
        sit["uses"] = "seat"
        keys["Seat.At"] = {"type": "point"}
        document["keys"] = {"Self.Position": {"type": "point"}}
    desire = ["Seat.Comfort with 0.5", "Seat.Comfort and Seat.Claims < 1"] if "count" in target else "Seat.Comfort"
    document["targets"] = {"seat": {"keys": keys, "desire": desire, "max": OWN_CANDIDATES, **target}}
    document["agent"] = {"cadence": 0, "select": {"margin": 0.1}, "states": {"stand": {"desire": 0.01}, "sit": sit}}
    with TemporaryDirectory() as folder:
        path = Path(folder, "sitter.json")
        path.write_text(json.dumps(document))
        return tfaai.load_brain(path)


def claimants(version: int, target: dict[str, Any], agents: int) -> Trial:
    """One squad, or squads of five if claims are the world's. There is a seat for every two agents, and their comfort
    changes before each step, so that claims keep moving. With `nearest` all share one offer."""
    brain, world, random = brain_with(version, target), tfaai.World(), np.random.default_rng(0)
    size, seats = 5 if target.get("scope") == "world" else agents, agents // 2
    crowd = world.add_crowd(brain, agents // size, size)
    if "nearest" in target:
        crowd["Self.Position"] = random.uniform(0, math.sqrt(agents), (agents, 2))
        ids, values = np.arange(seats), {"Seat.At": random.uniform(0, math.sqrt(agents), (seats, 2))}
        offer = crowd.squads[0].offer if size == agents else partial(world.offer, brain)
    else:
        ids, values = (random.integers(seats, size=(agents, 1)) + np.arange(OWN_CANDIDATES)) % seats, {}
        offer = crowd.offer

    def trial() -> float:
        offer("seat", ids, values | {"Seat.Comfort": random.uniform(0.2, 1, ids.shape)})
        start = process_time()
        world.step(DT)
        seconds = process_time() - start
        assert np.count_nonzero(crowd["seat"] >= 0) >= 0.9 * seats, "the seats are not being claimed"
        return seconds

    return trial


def village(beds_each: float, villagers: int) -> Trial:
    """The mean over a day of what the example asks of the world: its writes, its offer of food, and the step."""

    def trial() -> float:
        game = VILLAGE["new_village"](villagers, round(beds_each * villagers))
        dt, seconds = 0.5, 0.0
        steps = round(game.day / dt)
        for _ in range(steps):
            game.scene.time += dt
            game.regrow(dt)
            start = process_time()
            game.sense()
            game.world.step(dt)
            seconds += process_time() - start
            game.walk(dt)
            game.serve()
        return seconds / steps

    return trial


def growth(name: str, prepare: Callable[[int], Trial], few: int, rounds: int) -> Figure:
    """The two sizes take turns, so that a busy machine slows both."""
    trials = prepare(few), prepare(10 * few)
    small, large = np.median([[trial() for trial in trials] for _ in range(rounds)], axis=0).tolist()
    return Figure(name, large / small, f"x ({1e3 * small:.3g} to {1e3 * large:.3g} ms)", GROWTH)


def claim_figures(few: int, rounds: int) -> list[Figure]:
    count, capacity = {"count": "Seat.Claims"}, {"capacity": 1}
    shared = {"nearest": {"from": "Self.Position", "to": "Seat.At"}}
    cases = {"version 1, count, squad": (1, count)}
    for scope in ("squad", "world"):
        for name, target in {"count": count, "capacity": capacity}.items():
            cases[f"{name}, {scope}"] = (2, target | {"scope": scope})
            cases[f"{name}, {scope}, nearest"] = (2, target | shared | {"scope": scope})
    return [growth(name, partial(claimants, *case), few, rounds) for name, case in cases.items()]


def village_figures(few: int, rounds: int) -> list[Figure]:
    cases = {"a bed for each": 1, "beds for half": 0.5}
    return [growth(name, partial(village, beds_each), few, rounds) for name, beds_each in cases.items()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.claims", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--claimants", type=int, default=1000, help="in the smaller world")
    parser.add_argument("--villagers", type=int, default=300, help="in the smaller village")
    parser.add_argument("--rounds", type=int, default=3, help="days of each village, and tens of steps of the others")
    options = parser.parse_args()
    agents, villagers, rounds = options.claimants, options.villagers, options.rounds
    sections = {
        f"A step, from {agents:,} to {10 * agents:,} claimants": claim_figures(agents, 10 * rounds),
        f"A step, from {villagers:,} to {10 * villagers:,} villagers": village_figures(villagers, rounds),
    }
    print_report(sections, options.json)


if __name__ == "__main__":
    main()
