import json
import textwrap
from pathlib import Path

import pytest

from tests.cli.conftest import cli  # noqa: F401

GUARD = """\
kind: brain
version: 2
name: guard
product: castle
params: {calm: 0.2}
keys:
  Enemy.Position: {type: point}
  Mood: {type: tag, values: [calm, angry]}
  Armed: {type: flag}
  Alarm: {type: score, scope: squad}
  Night: {type: flag, scope: world}
targets:
  bed: {max: 2, keys: {Bed.Comfort: {type: score, default: 0.5}}, desire: Bed.Comfort}
verbs: {walk: [to], shoot: [], dance: []}
genomes: {rookie: {aggression: 0.3}}
difficulties: {hard: {steepness: 2}}
roles: [point]
squad:
  select: {margin: 0.1}
  states:
    watch: {desire: 0.3}
    engage: {desire: Alarm}
agent:
  cadence: 0
  select: {margin: 0.1}
  states:
    idle: {desire: $calm, do: {walk: post}}
    attack:
      desire: Threat.LOS
      do: [{repeat: forever, do: shoot}, {walk: $Enemy.Position}]
      states: {aim: {}, duck: {}, rise: {}}
      edges:
        - {from: aim, to: duck, on: bang}
        - {from: [duck, aim], to: rise, on: clear}
"""


@pytest.fixture
def suite(cli):  # noqa: F811
    """Writes guard.yaml, and a test of it whose one case, `works`, has these steps from line 7 on."""
    Path("guard.yaml").write_text(GUARD)

    def write(*steps, rest="", name="guard.test.yaml"):
        listed = "".join(f"      - {step}\n" for step in steps)
        head = "kind: test\nversion: 2\nbrain: guard.yaml\ncases:\n  works:\n    steps:\n"
        Path(name).write_text(head + listed + textwrap.dedent(rest), "utf-8")
        return name

    return write


@pytest.fixture
def outcome(cli, suite):  # noqa: F811
    """What `tfaai test --json` makes of such a test."""
    return lambda *steps, rest="": json.loads(cli("test", suite(*steps, rest=rest), "--json").out)
