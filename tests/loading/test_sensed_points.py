"""Points, and keys that the brain writes too, in a sensor log."""

import json
from pathlib import Path

import pytest

from tests.cli.conftest import cli  # noqa: F401

BRAIN = """
kind: brain
version: 2
name: test
product: test
keys:
  At: {type: point, default: [0, 0, 12]}
  Far: {type: score, value: "distance(At, [0, 0]) / 100"}
  Calm: {type: score, writer: brain}
  Seen: {type: point, value: At}
agent: {cadence: 0, states: {far: {desire: Far}, calm: {desire: Calm}}}
"""


@pytest.fixture
def trace(cli):  # noqa: F811
    def trace(log):
        Path("brain.yaml").write_text(BRAIN)
        Path("log.csv").write_text(log)
        return cli("trace", "brain.yaml", "log.csv", "--json")

    return trace


@pytest.mark.parametrize(
    ("log", "distances"),
    [
        ("time,At.x,At.y,Calm\n1,,,0.5\n2,3,4,\n3,0,,\n", [12, 5, 4]),
        ("time;at.X;at.Y;at.Z;calm\n1;3,0;4;;50%\n2;;;0;\n", [13, 5]),
    ],
)
def test_a_point_is_two_or_three_columns_and_has_no_height_without_the_third(trace, log, distances):
    scores = [json.loads(line)["scores"] for line in trace(log).out.splitlines()]
    assert scores == [pytest.approx({"far": distance / 100, "calm": 0.5}) for distance in distances]


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("time,at\n1,2\n", "1:2: error key-type 'At' is a point. Give it the columns At.x, At.y"),
        ("time,At.x,At.z\n1,2,3\n", "Add a column At.y"),
        ("time,At.x,At.y\n1,2,inf\n", "2:3: error bad-value 'At.y' cannot be inf"),
        ("time,Seen.x,Seen.y\n1,2,3\n", "written by the runtime"),
    ],
)
def test_a_mistake_in_a_point_is_named(trace, log, words):
    outcome = trace(log)
    assert outcome.status == 1 and words in outcome.err
