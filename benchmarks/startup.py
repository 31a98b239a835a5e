"""Times how long the library and its commands take to start, each in a new process with an empty home."""

import argparse
import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import Figure, Target, print_report
from benchmarks.wolves import BRAIN

AGAINST_IMPORTS = Target("<", 4)

IMPORTS = "import numpy, pydantic, ruamel.yaml"
FIRST_STEP = """
import sys, tfaai
world = tfaai.World()
agent = world.add_squad(tfaai.load_brain(sys.argv[1])).add_agent()
world.step(0.1)
assert agent.tactic
"""


def seconds_of(arguments: list[str]) -> float:
    with TemporaryDirectory() as home:
        environment = os.environ | {"HOME": home, "XDG_CACHE_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        start = perf_counter()
        process = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
        seconds = perf_counter() - start
    if process.returncode:
        sys.exit(f"python {' '.join(arguments)} failed:\n{process.stdout}{process.stderr}")
    return seconds


def best_times(commands: dict[str, list[str]], rounds: int) -> dict[str, float]:
    """The commands take turns."""
    times = [[seconds_of(arguments) for arguments in commands.values()] for _ in range(rounds)]
    return dict(zip(commands, map(min, zip(*times, strict=True)), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.startup", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--quick", action="store_true", help="the best of two runs, not of nine")
    options = parser.parse_args()

    with TemporaryDirectory() as folder:
        built = f"{folder}/bot.tfb"
        seconds_of(["-m", "tfaai", "build", "mp/bot", "--out", built])
        brains = {"wolves.yaml": str(BRAIN), "mp/bot": "mp/bot", "mp/bot as a .tfb": built}
        others = {
            IMPORTS: ["-c", IMPORTS],
            "import tfaai": ["-c", "import tfaai"],
            "tfaai --help": ["-m", "tfaai", "--help"],
            "tfaai check": ["-m", "tfaai", "check", str(BRAIN)],
        }
        steps = {name: ["-c", FIRST_STEP, brain] for name, brain in brains.items()}
        seconds = best_times(steps | others, 2 if options.quick else 9)
    sections = {
        "A first step, against the imports below": [
            Figure(name, seconds[name] / seconds[IMPORTS], f"x ({seconds[name]:.2f} s)", AGAINST_IMPORTS)
            for name in steps
        ],
        "Without a step": [Figure(name, seconds[name], "s") for name in others],
    }
    print_report(sections, options.json)


if __name__ == "__main__":
    main()
