import json
import textwrap

import pytest

from tfaai.sandbox import Match, load_scenario

VERBS = {
    "move_to": {"place": None, "within": 0.5, "sneak": False},
    "follow": {"place": None},
    "hold": {"sneak": False},
    "look": ["place"],
    "scan": [],
    "shoot": [],
    "strike": ["weapon"],
    "call": [],
}
DISTANCE = {"type": "number", "min": 0, "max": 99, "default": 99}
TARGETS = {
    "enemy": {"max": 8, "keys": {"Enemy.Distance": DISTANCE, "Enemy.Seen": {"type": "score"}}},
    "item": {"max": 8, "keys": {"Item.Distance": DISTANCE}},
    "weapon": {"max": 8, "keys": {"Weapon.Medium": {"type": "score"}}, "desire": "Weapon.Medium"},
}


@pytest.fixture
def arena(tmp_path):
    """A match on a drawn map. Each squad is one body that runs one tree; the first spawns at A, the next at B."""

    def build(drawing, *trees, bodies=("bot", "bot", "bot"), teams=("red", "blue", "red"), seed=0, **rules):
        squads = {}
        for mark, tree, body, team in zip("ABC", trees, bodies, teams, strict=False):
            brain = {"kind": "brain", "version": 1, "product": "test", "name": mark, "verbs": VERBS, "targets": TARGETS}
            brain |= {"difficulties": {"default": {"aim_cone": 0}}, "agent": {"states": {"act": {"do": tree}}}}
            (tmp_path / f"{mark}.json").write_text(json.dumps(brain))
            squads[mark] = {"brain": f"{mark}.json", "team": team, "spawn": mark, "members": [{"body": body}]}
        if "G" in drawing:
            squads["A"]["goal"] = "G"
        scenario = {"kind": "scenario", "version": 1, "product": "test", "mode": "deathmatch", "squads": squads}
        (tmp_path / "arena.json").write_text(json.dumps(scenario | {"map": textwrap.dedent(drawing)} | rules))
        return Match(load_scenario(tmp_path / "arena.json"), seed)

    return build


@pytest.fixture
def play():
    def run(match, seconds):
        for _ in range(round(seconds * 30)):
            match.step()
        return match

    return run
