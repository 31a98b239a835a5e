"""`tfaai trace`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tfaai.cli.options import AsJson, BrainName, Seed, one_of
from tfaai.errors import printable


def trace(
    brain: BrainName,
    sensors: Annotated[Path, typer.Argument(metavar="SENSORS.csv", help="Columns: time, keys, agent, genome.")],
    difficulty: Annotated[str | None, typer.Option(metavar="NAME", help="One of the brain's difficulties.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Feed a sensor log to one squad, and print what each agent decides."""
    from tfaai.analysis import tracing
    from tfaai.loading.sensors import read_sensors
    from tfaai.runtime.brain import load_brain

    loaded = load_brain(brain)
    one_of(difficulty, loaded.difficulties, "--difficulty")
    readings = read_sensors(sensors, loaded._definition)
    columns = ([reading.agent for reading in readings], loaded.intents, loaded.tactics)
    widths = [max(map(len, ("tactic", *names))) for names in columns]

    def row(time: str, names: tuple[str | None, ...], scores: str) -> str:
        return "  ".join(
            [f"{time:>8}", *(f"{printable(name or '-'):<{w}}" for name, w in zip(names, widths, strict=True)), scores]
        )

    if not as_json:
        print(row("time", ("agent", "intent", "tactic"), "scores"))
    for decision in tracing.trace(loaded, readings, difficulty, seed):
        if as_json:
            scores = {state: round(score, 6) for state, score in decision.scores.items()}
            print(json.dumps(decision._replace(scores=scores)._asdict()))
        else:
            ranked = sorted(decision.scores.items(), key=lambda item: -item[1])
            print(
                row(
                    f"{decision.time:.10g}",
                    decision[1:4],
                    "  ".join(f"{s} {score:.2f}" for s, score in ranked if score),
                )
            )
