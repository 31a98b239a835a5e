"""An upgraded brain decides as it did, but for what the upgrade lists."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import tfaai

ROOT = Path(__file__).parents[2]
BRAIN = "kind: brain\nversion: 1\nname: %s\nproduct: test\n"
GRAPH = "kind: graph\nversion: 1\nproduct: test\nstates: {a: {desire: not Threat.LOS * Role.Tag is chef}}\n"


def notes(cli, *paths):
    outcome = json.loads(cli("upgrade", *paths, "--json").out)
    return [(Path(note["file"]).name, note["line"], note["code"], note["message"]) for note in outcome["problems"]]


def test_what_will_differ_is_listed_with_its_line(cli):
    Path("b.yaml").write_text(
        BRAIN % "b"
        + """\
verbs: {walk: [to], set: []}
keys: {distance: {type: score}}
targets: {bed: {keys: {Bed.Far: {type: score}}}, food: {}}
agent:
  states:
    top: {desire: distance, wait: true, do: set}
    outer:
      desire: Role.Tag is scout
      states:
        inner: {wait: true, do: {walk: $Bed.Far}}
    eat: {on_enter: {walk: $food}, on_exit: {walk: $bed}}
"""
    )
    listed = notes(cli, "b.yaml")
    expected = [
        (5, "differs", "the rules test: scout"),
        (6, "clash", "'set' is now also a tree node's word"),
        (7, "clash", "'distance' is now also a function"),
        (15, "differs", "'wait' in 'outer.inner'"),
        (15, "differs", "tree of 'outer.inner' is now cancelled and starts again when the target 'bed'"),
        (16, "differs", "entry of 'eat' is now cancelled and starts again when the target 'food'"),
    ]
    assert [note[1:3] for note in listed] == [each[:2] for each in expected]
    assert all(each[2] in note[3] for note, each in zip(listed, expected, strict=True))


def test_a_brain_that_is_left_behind_is_named_and_can_follow(cli):
    Path("parts").mkdir()
    Path("parts/g.yaml").write_text(GRAPH)
    for name in "ab":
        Path(f"{name}.yaml").write_text(BRAIN % name + "agent: parts/g.yaml\n")
    assert [note[:3] for note in notes(cli, "a.yaml", "parts")] == [
        ("a.yaml", 5, "differs"),
        ("b.yaml", 1, "left-behind"),
    ]
    with pytest.raises(tfaai.AssetError):
        tfaai.load_brain("b.yaml")
    assert cli("upgrade", "b.yaml").status == 0
    assert tfaai.load_brain("b.yaml").roles == ("chef",)


def test_a_part_with_no_brain_in_sight_gets_a_warning(cli):
    Path("g.yaml").write_text(GRAPH)
    assert [note[:3] for note in notes(cli, "g.yaml")] == [("g.yaml", 1, "left-behind")]


def test_a_part_stays_while_a_brain_that_uses_it_must(cli):
    Path("g.yaml").write_text(GRAPH)
    Path("good.yaml").write_text(BRAIN % "good" + "agent: g.yaml\n")
    Path("locked.yaml").write_text(BRAIN % "locked" + "agent: g.yaml\n")
    Path("locked.yaml").chmod(0o444)
    outcome = json.loads(cli("upgrade", ".", "--json").out)
    assert (outcome["upgraded"], outcome["failed"]) == (["good.yaml"], ["locked.yaml", "g.yaml"])
    assert tfaai.load_brain("good.yaml").roles == tfaai.load_brain("locked.yaml").roles == ("chef",)


def test_a_graph_whose_parameter_is_named_as_a_key_stays_and_its_brain_goes_ahead(cli):
    Path("g.yaml").write_text(GRAPH + "params: {Calm: 1}\n")
    Path("b.yaml").write_text(BRAIN % "b" + "keys: {Calm: {type: score}}\nagent: g.yaml\n")
    for path in (".", "g.yaml"):  # the second time, the brain is only beside it
        status, out, _ = cli("upgrade", path)
        assert status == 1 and "g.yaml:5:10: error duplicate 'Calm' is both a parameter and a key" in out
        assert "version: 1" in Path("g.yaml").read_text() and "version: 2" in Path("b.yaml").read_text()
        assert tfaai.load_brain("b.yaml")


def test_files_that_an_upgraded_tree_has_left_behind_follow_together(cli):
    Path("t.yaml").write_text("kind: tree\nversion: 1\nproduct: test\ndo: {condition: Role.Tag is cook}\n")
    Path("g.yaml").write_text(GRAPH.replace("desire:", "do: t.yaml, desire:"))
    Path("b.yaml").write_text(BRAIN % "b" + "agent: g.yaml\n")
    assert [note[0] for note in notes(cli, "t.yaml")] == ["b.yaml", "g.yaml"]
    assert cli("upgrade", ".").status == 0
    assert tfaai.load_brain("b.yaml").roles == ("cook", "chef")


def decisions(brain, candidates):
    """Every change and score of a crowd with random senses."""
    world, dice, seen = tfaai.World(5), np.random.default_rng(5), []
    crowd = world.add_crowd(brain, squads=4, size=3, genomes=dice.random((12, len(brain.genes))))
    sensed = {name: key for name, key in brain.keys.items() if key.writer == "host" and key.scope != "world"}

    def values(key, shape):
        if key.type in ("tag", "flag"):
            return dice.integers(0, len(key.values) or 2, shape)
        return dice.random(shape) ** 2 * (1 if key.type == "score" else 30)

    for step in range(120):
        for name, key in sensed.items() if step % 6 == 0 else ():
            crowd[name] = values(key, 12 if key.scope == "agent" else 4)
        for kind, target in brain.targets.items() if step % 6 == 0 else ():
            ids = np.tile(np.arange(min(target.max, candidates)), (12, 1))
            crowd.offer(kind, ids, {key: values(brain.keys[key], ids.shape) for key in target.keys})
        asked = crowd.requests.id
        crowd.answer(asked[dice.random(len(asked)) < 0.3], True)
        world.step(0.1)
        seen.append(([(c.kind, c.who.id, c.name) for c in world.changes], crowd.scores.tolist()))
    return seen


def test_every_bundled_and_example_brain_decides_as_it_did(cli):
    for folder in ("assets", "contracts", "examples", "tests/cases", "tests/samples/assets"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("node_modules", "*.py"))
    texts = {path: path.read_text("utf-8") for path in sorted(Path().rglob("*.yaml"))}
    brains = {path: tfaai.load_brain(path) for path, text in texts.items() if "kind: brain\nversion: 1\n" in text}
    outcome = json.loads(cli("upgrade", ".", "--json").out)
    assert outcome["failed"] == [] and {str(path) for path in brains} <= set(outcome["upgraded"])
    # A part's notes are about the brains of its folder.
    listed = {
        path: " ".join(
            note["message"] for note in outcome["problems"] if Path(note["file"]).is_relative_to(path.parent)
        )
        for path in brains
    }
    compared = [path for path in brains if "'wait'" not in listed[path]]
    assert len(compared) > 10
    for path in compared:
        candidates = 0 if "the target" in listed[path] else 3  # with none, no target changes
        assert decisions(tfaai.load_brain(path), candidates) == decisions(brains[path], candidates), path
