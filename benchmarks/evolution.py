"""Measures the gene pool: python -m benchmarks.evolution [SECTION...] [--seeds 1 2 3] [--json]

With no section it runs all but `speed`, which compares wall-clock times and so needs two idle cores.
"""

import argparse
import multiprocessing
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import psutil

from benchmarks.evolution_cluster import loopback_cluster
from benchmarks.evolution_temperature import temperature
from benchmarks.report import Figure, Target, print_report
from tfaai.gai.breeding import diversity_of, weighted_sum
from tfaai.lab.checkpoint import Run
from tfaai.lab.cluster import Cluster
from tfaai.lab.evolution import first_pools, play_generation
from tfaai.lab.exam import Populations, Verdict, examine
from tfaai.lab.executor import Bout, Executor, local_executor
from tfaai.lab.experiment import Experiment, load_experiment
from tfaai.sandbox import Result, Scenario

EXPERIMENTS = ("monster/evolve", "mp/evolve")
ROUNDS = 200


class Remembering(Executor):
    """Exams of one scenario share many matches, so each is played once."""

    def __init__(self) -> None:
        self._results: dict[object, Result] = {}

    def play(self, bouts: Iterable[Bout]) -> Iterator[Result]:
        for bout in bouts:
            key = (bout.seed, *(tuple(lineup.genomes) for lineup in bout.lineups.values()))
            if key not in self._results:
                self._results[key] = next(super().play([bout]))
            yield self._results[key]


def shortened(scenario: Scenario, seconds: float) -> Scenario:
    return replace(scenario, rules=scenario.rules.model_copy(update={"time_limit": seconds}))


def random_search(experiment: Experiment, seed: int) -> Populations:
    """As many matches as evolution plays, on fresh random genomes. It keeps as many as a pool has alphas.

    A genome is judged against the mean of its own batch, so that a lucky match seed does not count for it.
    """
    found = {team: [] for team in experiment.factions}
    for batch in range(experiment.rules.generations):
        batch_seed = seed + 1000 * batch  # the first batch is evolution's founders
        generation = play_generation(experiment, first_pools(experiment, batch_seed), batch_seed, Executor())
        for team, entries in generation.factions.items():
            sums = [weighted_sum(experiment.factions[team].weights, entry.statistics) for entry in entries]
            found[team] += [(total - fmean(sums), entry.genome) for total, entry in zip(sums, entries, strict=True)]
    return {
        team: [genome for _, genome in sorted(found[team], key=lambda each: -each[0])[: faction.breeding.alphas]]
        for team, faction in experiment.factions.items()
    }


def contest(name: str, verdict: Verdict, target: Target | None = None) -> Figure:
    record, (low, high) = verdict.record, verdict.record.interval
    unit = f"% ({record.wins}-{record.draws}-{record.losses}; {low:.0%} to {high:.0%})"
    return Figure(name, 100 * record.win_rate, unit, target)


def quality(seeds: Sequence[int]) -> Iterator[Figure]:
    for seed in seeds:
        for name in EXPERIMENTS:
            experiment, label = load_experiment(name), f"{name}, seed {seed}"
            with tempfile.TemporaryDirectory() as folder:
                started = time.process_time()
                history = list(Run.start(experiment, Path(folder), seed).breed(Executor()))
            matches = sum(generation.matches for generation in history)
            yield Figure(f"{label}: {matches} matches", time.process_time() - started, "CPU s")
            founders, evolved, searched = history[0].genomes(), history[-1].genomes(), random_search(experiment, seed)
            executor = Remembering()
            gain, search, duel = (
                examine(experiment, challengers, holders, ROUNDS, seed, executor)
                for challengers, holders in ((evolved, founders), (searched, founders), (evolved, searched))
            )
            yield contest(f"{label}: evolved v founders", gain, Target(">=", 65))
            yield contest(f"{label}: random search v founders", search)
            yield contest(f"{label}: evolved v random search", duel, Target(">", 50))
            if len(experiment.factions) == 1:
                sides = {"founders": gain.holders, "random search": search.challengers, "evolved": gain.challengers}
                for who, side in sides.items():
                    (rows,) = side.values()
                    yield Figure(f"{label}: won by {who}", 100 * fmean(row["won"] for row in rows), "%")


def hundred_generations(seed: int) -> list[Figure]:
    """`mp/evolve` with pools of 4 and matches of 15 s, which is enough to show a leak."""
    bundled, label = load_experiment("mp/evolve"), f"seed {seed}"
    factions = {
        team: replace(faction, breeding=faction.breeding.model_copy(update={"size": 4, "cull": 0.5}))
        for team, faction in bundled.factions.items()
    }
    experiment = replace(bundled, factions=factions, scenario=shortened(bundled.scenario, 15))
    megabytes, clock = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        run = Run.start(experiment, Path(folder), seed, generations=100)
        for generation in run.breed(Executor()):
            megabytes[run.done], clock[run.done] = psutil.Process().memory_info().rss / 2**20, time.process_time()
            diversity = fmean(map(diversity_of, generation.genomes().values()))
    return [
        Figure(f"{label}: memory at generation 25", megabytes[25], "MB"),
        Figure(f"{label}: growth by generation 100", megabytes[100] - megabytes[25], "MB", Target("<", 2)),
        Figure(f"{label}: last 25 generations / 25 to 50", (clock[100] - clock[75]) / (clock[50] - clock[25]), "x CPU"),
        Figure(f"{label}: diversity at the end", diversity, ""),
    ]


def endurance(seeds: Sequence[int]) -> Iterator[Figure]:
    """Each run has a new process, in which no freed memory can hide growth."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        for seed in seeds:
            yield from fresh.submit(hundred_generations, seed).result()


def scheduler(seeds: Sequence[int]) -> Iterator[Figure]:
    """Tasks of full size whose matches end at once, so that many pass through Dask."""
    scenario, tasks = load_experiment("mp/evolve").scenario, 400
    bouts = [Bout(scenario, seeds[0] + number, {}) for number in range(21)]
    list(Executor().play(bouts[:1]))
    started = time.process_time()
    list(Executor().play(bouts[1:]))
    match = (time.process_time() - started) / 20
    empty = [bouts[0]._replace(scenario=shortened(scenario, 0.1))] * tasks
    with loopback_cluster() as cluster:
        cluster.add_workers(2)
        processes = {"scheduler": psutil.Process(cluster.scheduler.pid), "client": psutil.Process()}
        with Cluster(cluster.address) as executor:
            list(executor.play(empty[:20]))
            before = {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}
            list(executor.play(empty))
            costs = {name: (sum(process.cpu_times()[:2]) - before[name]) / tasks for name, process in processes.items()}
    yield Figure("a match of mp/evolve", 1000 * match, "CPU ms")
    yield from (Figure(f"a task in the {name}", 1000 * cost, "CPU ms") for name, cost in costs.items())
    yield Figure("workers that one scheduler can feed", match / max(costs.values()), "")


def speed(seeds: Sequence[int]) -> Iterator[Figure]:
    """Four generations of `mp/evolve` with their checkpoints. The first, in which the workers start, is timed apart."""
    experiment, first, rest = load_experiment("mp/evolve"), {}, {}
    yield Figure("load average before", psutil.getloadavg()[0], "")
    next(Executor().play([Bout(experiment.scenario, 0, {})]))
    for workers in (1, 2):
        with tempfile.TemporaryDirectory() as folder, local_executor(workers) as executor:
            run = Run.start(experiment, Path(folder), seeds[0], generations=4)
            times = [time.perf_counter(), *(time.perf_counter() for _ in run.breed(executor))]
        first[workers], rest[workers] = times[1] - times[0], (times[-1] - times[1]) / 3
        yield Figure(f"a generation on {workers}", rest[workers], "s")
    yield Figure("starting two workers", first[2] - rest[2], "s")
    yield Figure("two workers against one", rest[1] / rest[2], "x", Target(">=", 1.7))


SECTIONS = {section.__name__: section for section in (quality, endurance, temperature, scheduler, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    names = arguments.sections or [name for name in SECTIONS if name != "speed"]
    if unknown := set(names) - SECTIONS.keys():
        parser.error(f"there is no section '{unknown.pop()}'")
    print_report({name: list(SECTIONS[name](arguments.seeds)) for name in names}, arguments.json)


if __name__ == "__main__":
    main()
