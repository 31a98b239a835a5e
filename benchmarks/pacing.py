"""Wolves that do not all decide on every step, through the public API only."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from benchmarks.engine import EngineCrowd, wolves_with
from benchmarks.race import Contender
from benchmarks.workload import DT, SQUAD_SIZE, Floats, Workload

RATE = 60  # steps a second
DETAILS = (1, 2, 4, 8)
# The share of the packs at each of those. By area, they are spread evenly over rings that each double the distance.
MIXES = {"staggered, detail in quarters": np.full(4, 1 / 4), "staggered, detail by area": np.array([1, 3, 12, 48]) / 64}


def step_times(contender: Contender, write: Callable, step: Callable, workload: Workload) -> Floats:
    """Milliseconds for each step. Senses change ten times a second, and are written on every step, untimed."""
    times = []
    for frame in workload.frames:
        inputs = contender.prepare(frame)
        for _ in range(round(DT * RATE)):
            write(inputs)
            start = perf_counter()
            step(1 / RATE)
            times.append(1e3 * (perf_counter() - start))
    return np.array(times)


def paced_crowds(genomes: Floats) -> dict[str, EngineCrowd]:
    detail = {"type": "number", "min": 1, "max": 8, "default": 1}
    keys = {"Wolf.Detail": detail, "Pack.Detail": detail | {"scope": "squad"}}
    staggered = {"stagger": True}
    brains = {
        "GAI's cadence": wolves_with({}, {}),
        "staggered": wolves_with(staggered, staggered),
        **dict.fromkeys(
            MIXES, wolves_with(staggered | {"lod": "Pack.Detail"}, staggered | {"lod": "Wolf.Detail"}, keys)
        ),
    }
    crowds = {name: EngineCrowd(genomes, SQUAD_SIZE, brain=brain) for name, brain in brains.items()}
    for name, shares in MIXES.items():
        details = np.random.default_rng(0).choice(DETAILS, len(genomes) // SQUAD_SIZE, p=shares)
        crowds[name].crowd["Pack.Detail"], crowds[name].crowd["Wolf.Detail"] = details, details.repeat(SQUAD_SIZE)
    return crowds
