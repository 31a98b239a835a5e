"""The memory that the engine holds for each agent of a crowd that has stepped."""

import gc
import mmap
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.engine import EngineCrowd
from benchmarks.workload import DT, SQUAD_SIZE, Workload, generate


def footprint(agents: int) -> float | None:
    """Resident bytes, if the system says. Measured in a new process, where no old heap can hide the growth."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(measure, agents).result()


def measure(agents: int) -> float | None:
    workload = generate(agents, steps=2)
    crowds = [stepped_crowd(workload.first(SQUAD_SIZE))]  # imports and compiles, which is no cost per agent
    before = resident_bytes()
    crowds.append(stepped_crowd(workload))
    after = resident_bytes()
    return None if before is None or after is None else (after - before) / agents


def stepped_crowd(workload: Workload) -> EngineCrowd:
    crowd = EngineCrowd(workload.genomes, SQUAD_SIZE)
    for frame in workload.frames:
        crowd.step(crowd.prepare(frame), DT)
    gc.collect()
    return crowd


def resident_bytes() -> int | None:
    pages = Path("/proc/self/statm")
    return int(pages.read_text().split()[1]) * mmap.PAGESIZE if pages.exists() else None
