"""Times each binding beside the C API: a crowd of wolves with its writes, and a call for one agent."""

import argparse
import importlib
import pkgutil
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import benchmarks.bindings
from benchmarks.bindings import Contender
from benchmarks.engine import wolves_document
from benchmarks.report import Figure, print_report
from benchmarks.workload import SQUAD_SIZE, generate
from distribution import ROOT
from distribution.toolchains import CommandFailed, MissingToolchain, run

MODULES = [module.name for module in pkgutil.iter_modules(benchmarks.bindings.__path__) if module.name != "__main__"]


@dataclass(frozen=True)
class Scale:
    agents: int
    steps: int
    passes: int
    calls: int
    rounds: int


FULL = Scale(agents=10_000, steps=20, passes=15, calls=200_000, rounds=5)
QUICK = Scale(agents=500, steps=10, passes=2, calls=1_000, rounds=1)


class Timing(NamedTuple):
    step: float  # seconds
    call: float


def write_workload(folder: Path, scale: Scale) -> None:
    source = folder / "wolves.json"
    source.write_text(wolves_document({"cadence": 0}, {"cadence": 0}), "utf-8")
    run(
        sys.executable, "-c", "from tfaai.cli.main import main; main()", "build", source, "--out", folder / "wolves.tfb"
    )
    workload = generate(scale.agents, scale.steps)
    workload.genomes.astype("<f8").tofile(folder / "genes.f64")
    workload.frames.astype("<f8").tofile(folder / "frames.f64")


def gather(modules: list[str], folder: Path) -> list[Contender]:
    contenders = []
    for name in dict.fromkeys(["c", *modules]):
        if build := getattr(importlib.import_module(f"benchmarks.bindings.{name}"), "contenders", None):
            (folder / name).mkdir()
            contenders += build(folder / name)
    return contenders


def race(contenders: list[Contender], folder: Path, scale: Scale) -> dict[str, Timing]:
    """Each one's best. They run by turns, so a busy spell slows them all, and must end with the first one's digest."""
    arguments = (folder, scale.agents // SQUAD_SIZE, scale.steps, scale.passes, scale.calls)
    timings: dict[str, list[Timing]] = {contender.name: [] for contender in contenders}
    expected = None
    for _ in range(scale.rounds):
        for contender in contenders:
            step, call, digest = run(*contender.command, *arguments, cwd=ROOT, env=contender.env).split()[-3:]
            expected = expected or digest
            if digest != expected:
                sys.exit(f"The decisions differ: {contender.name} ends with the digest {digest}, and C with {expected}")
            timings[contender.name].append(Timing(float(step), float(call)))
    return {name: Timing(*map(min, zip(*rounds, strict=True))) for name, rounds in timings.items()}


def sections(contenders: list[Contender], best: dict[str, Timing], scale: Scale) -> dict[str, list[Figure]]:
    return {
        f"{scale.agents:,} wolves as a crowd, with writes and equal digests": [
            Figure(name, 1e9 * timing.step / scale.agents, "ns per decision") for name, timing in best.items()
        ],
        "That time against C's": [
            Figure(other.name, best[other.name].step / best["C"].step, "x", other.target) for other in contenders[1:]
        ],
        "Setting one key of one agent": [
            Figure(name, 1e9 * timing.call, "ns per call") for name, timing in best.items()
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bindings", description=__doc__)
    parser.add_argument("modules", nargs="*", metavar="BINDING", help=f"of {', '.join(MODULES)}; all by default")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--quick", action="store_true", help="only see that the contenders run and agree")
    options = parser.parse_args()
    if unknown := [name for name in options.modules if name not in MODULES]:
        parser.error(f"there is no binding {unknown[0]!r}. Choose from {', '.join(MODULES)}.")

    scale = QUICK if options.quick else FULL
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            write_workload(folder, scale)
            contenders = gather(options.modules or MODULES, folder)
            best = race(contenders, folder, scale)
        except (MissingToolchain, CommandFailed) as error:
            sys.exit(str(error))
    print_report(sections(contenders, best, scale), options.json)


if __name__ == "__main__":
    main()
