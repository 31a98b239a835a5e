"""The memory that the engine holds for each agent of a crowd that has stepped."""

import gc
import mmap
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from benchmarks.engine import EngineCrowd
from benchmarks.workload import DT, SQUAD_SIZE, Workload, generate


class Footprint(NamedTuple):
    """Bytes per agent. Each count sees something that the other misses."""

    traced: float  # by tracemalloc: includes pages never touched, but not what compiled code allocates
    resident: float | None  # None where the system does not say


def footprint(agents: int) -> Footprint:
    """Measured in a new process, where no large heap left by earlier runs can hide the growth."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(measure, agents).result()


def measure(agents: int) -> Footprint:
    workload = generate(agents, steps=2)
    crowds = [stepped_crowd(workload.first(SQUAD_SIZE))]  # loads the kernel, which is no cost per agent

    # Two crowds, because tracing takes memory of its own. All stay alive, so none reuses another's pages.
    before = resident_bytes()
    crowds.append(stepped_crowd(workload))
    after = resident_bytes()
    tracemalloc.start()
    crowds.append(stepped_crowd(workload))
    traced, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Footprint(traced / agents, None if before is None or after is None else (after - before) / agents)


def stepped_crowd(workload: Workload) -> EngineCrowd:
    crowd = EngineCrowd(workload.genomes, SQUAD_SIZE)
    for frame in workload.frames:
        crowd.step(crowd.prepare(frame), DT)
    gc.collect()
    return crowd


def resident_bytes() -> int | None:
    pages = Path("/proc/self/statm")
    return int(pages.read_text().split()[1]) * mmap.PAGESIZE if pages.exists() else None
