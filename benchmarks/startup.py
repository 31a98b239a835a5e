"""Times how long the library and its commands take to start, each in a new process."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import Figure, Target, print_report
from benchmarks.wolves import BRAIN

FIRST_START = Target("<", 30)
LATER_START = Target("<", 2)
COMPILES_NOTHING = Target("<=", 0)
COMPILES_SOMETHING = Target(">", 0)  # or the cache is elsewhere, and the first start was not the first

FIRST_STEP = """
import os, sys, tfaai
world = tfaai.World()
wolf = world.add_squad(tfaai.load_brain(sys.argv[1])).add_agent()
world.step(0.1)
assert wolf.tactic == "wander"
os._exit(0)  # shutting down is no part of starting
"""

LIGHT_COMMANDS = {
    "import tfaai": ["-c", "import tfaai"],
    "tfaai --help": ["-m", "tfaai", "--help"],
    "tfaai check": ["-m", "tfaai", "check", str(BRAIN)],
}


def run(arguments: list[str], cache: str, repeats: int) -> float:
    """The best wall time in seconds of Python with these arguments, and `cache` as Numba's cache folder."""
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache, "NUMBA_DISABLE_JIT": "0"}
    times = []
    for _ in range(repeats):
        start = perf_counter()
        process = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
        times.append(perf_counter() - start)
        if process.returncode:
            sys.exit(f"python {' '.join(arguments)} failed:\n{process.stdout}{process.stderr}")
    return min(times)


def cached_files(cache: str) -> int:
    return sum(path.is_file() for path in Path(cache).rglob("*"))


def step_figures(repeats: int) -> list[Figure]:
    arguments = ["-c", FIRST_STEP, str(BRAIN)]
    with TemporaryDirectory() as cache:
        return [
            Figure("first start", run(arguments, cache, repeats=1), "s", FIRST_START),
            Figure("first start compiles", cached_files(cache), "files", COMPILES_SOMETHING),
            Figure("later start", run(arguments, cache, repeats), "s", LATER_START),
        ]


def light_figures(repeats: int) -> list[Figure]:
    figures = []
    for name, arguments in LIGHT_COMMANDS.items():
        with TemporaryDirectory() as cache:
            figures.append(Figure(name, run(arguments, cache, repeats), "s"))
            figures.append(Figure(f"{name} compiles", cached_files(cache), "files", COMPILES_NOTHING))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.startup", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--quick", action="store_true", help="run each command once, not the best of three")
    options = parser.parse_args()

    repeats = 1 if options.quick else 3
    sections = {
        "Up to the first finished step": step_figures(repeats),
        "Without a step, on an empty cache": light_figures(repeats),
    }
    print_report(sections, options.json)


if __name__ == "__main__":
    main()
