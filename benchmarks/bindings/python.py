"""The Python API. Its extension holds the core as this machine's own compiler built it."""

import sys
from pathlib import Path
from time import perf_counter

import numpy as np

import tfaai
from benchmarks.bindings import Contender
from benchmarks.wolves import INPUTS
from benchmarks.workload import DT, SQUAD_SIZE


def contenders(folder: Path) -> list[Contender]:
    return [Contender("Python", [sys.executable, "-m", "benchmarks.bindings.python"])]


def main(folder: Path, squads: int, steps: int, passes: int, calls: int) -> None:
    brain = tfaai.load_brain(folder / "wolves.tfb")
    genes = np.fromfile(folder / "genes.f64", "<f8").reshape(squads * SQUAD_SIZE, -1)
    frames = list(np.fromfile(folder / "frames.f64", "<f8").reshape(steps, len(INPUTS), -1))
    world = tfaai.World(seed=0)
    crowd = world.add_crowd(brain, squads=squads, size=SQUAD_SIZE, genomes=genes)
    wolf = tfaai.World().add_agent(brain)
    sights = [call % 1024 / 1024 for call in range(calls)]

    best_steps = best_calls = float("inf")
    for _ in range(passes):
        start = perf_counter()
        for frame in frames:
            crowd.write(INPUTS, frame)
            world.step(DT)
        best_steps = min(best_steps, perf_counter() - start)
    for _ in range(passes):
        start = perf_counter()
        for sight in sights:
            wolf["Threat.LOS"] = sight
        best_calls = min(best_calls, perf_counter() - start)
    print(best_steps / steps, best_calls / calls, world.digest())


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
