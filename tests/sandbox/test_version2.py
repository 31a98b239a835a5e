"""The sandbox and the lab take brains of version 2."""

import shutil
from pathlib import Path

import pytest

import tfaai
from tests.cli.conftest import cli  # noqa: F401
from tfaai.sandbox import Match, load_scenario

SAMPLE = Path(__file__).parents[1] / "samples" / "experiment-v1"
DUELLIST = """
kind: brain
version: 2
product: test
name: duellist
params: {patience: 0.2}
genes: [sloth]
genomes: {keen: {aggression: 0.9, sloth: 0.1}}
keys:
  Post: {type: point, writer: brain}
  Volleys: {type: number, min: 0, max: 999, writer: brain}
  Hurt: {type: score, value: 1 - Self.HP}
verbs: {shoot: [], hold: [], look: [place]}
targets:
  enemy:
    keys:
      Enemy.Distance: {type: number, min: 0, max: 99}
      Enemy.Near: {type: score, value: 1 - Enemy.Distance / 100}
    desire: Enemy.Near
    capacity: 1
difficulties: {slow: {reaction: 0.5}, quick: {reaction: 0}}
agent:
  select: {temperature: 0.3, hold: 0.5, dwell: $patience}
  states:
    doze: {gene: sloth, desire: 0.1, do: hold}
    fight:
      gene: aggression
      uses: enemy
      do: {repeat: forever, do: {sequence: [{add: {Volleys: 1}}, {set: {Post: [Hurt, 1]}}, shoot]}}
"""


@pytest.fixture
def pit(tmp_path):
    """The sample experiment, with another brain."""

    def pit(text):
        folder = shutil.copytree(SAMPLE, tmp_path / "pit")
        next(folder.glob("*.brain.yaml")).write_text(text)
        return next(folder.glob("*.scenario.yaml"))

    return pit


def test_a_brain_that_counts_and_claims_plays_a_match(pit, play):
    match = play(Match(load_scenario(pit(DUELLIST)), 1), 2)
    assert all(agent["Volleys"] >= 1 and agent["Post"][1:] == (1, 0) for agent in match.agents)
    assert any(agent["Hurt"] > 0 for agent in match.agents)


def test_it_evolves_alike_here_and_in_workers(pit, cli):  # noqa: F811
    experiment = pit(DUELLIST).with_name("pit.experiment.yaml")
    for workers in (1, 2):
        assert cli("evolve", experiment, "--out", workers, "--workers", workers, "--generations", 1).status == 0
    (alone,), (shared,) = ([path.read_bytes() for path in Path(out).glob("*.csv")] for out in "12")
    assert alone == shared


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("do: hold", "do: {look: $Post}", "gives 'place' a point"),
        ("  Hurt:", "  Home.Distance: {type: point}\n  Hurt:", "writes 'Home.Distance' of 'duellist' as a number"),
        ("  Hurt:", "  Skill.Speed: {type: point}\n  Hurt:", "another type than point"),
    ],
)
def test_a_point_where_the_sandbox_has_none_is_a_misfit(pit, old, new, words):
    with pytest.raises(tfaai.AssetError, match=words):
        load_scenario(pit(DUELLIST.replace(old, new)))
