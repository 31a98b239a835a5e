"""Opening a save with patched brains, and checking a patch beforehand."""

import json
import warnings
from pathlib import Path

import pytest

import tfaai

pytestmark = pytest.mark.filterwarnings("error")
SAMPLES = Path(__file__).parents[1] / "samples"
BOSS = """
name: boss
keys:
  Ammo: {type: number, min: 0, max: 9, default: 9}
  Tide: {type: number, min: 0, max: 5, scope: world}
agent:
  select: {dwell: 99}
  states: {one: {desire: 0.5}, two: {desire: 0}}
  edges: [{from: one, to: two, on: hurt}]
"""
RENAMED = [("two", "enraged"), ("Ammo", "Shells")]
WAS = [("enraged: {", "enraged: {was: two, "), ("default: 9", "default: 9, was: Ammo")]
IMP = ("name: boss", "name: imp")


@pytest.fixture
def saved(brain):
    world = tfaai.World(seed=3)
    for each in (brain(BOSS + "version: 1"), brain(BOSS, IMP)):
        agent = world.add_agent(each)
        agent["Ammo"] = 2
        agent.send("hurt")
    world["Tide"] = 4
    world.step(1)
    return world.snapshot()


def members(world):
    return [squad.agents[0] for squad in world.squads]


def test_a_saved_boss_keeps_its_phase_and_its_ammunition(saved, brain):
    patched = brain(BOSS, *RENAMED, *WAS)
    world = tfaai.World.from_snapshot(saved, 2, [patched])
    boss, imp = members(world)
    assert (boss.brain, boss.tactic, boss["Shells"], imp.tactic, world.losses) == (patched, "enraged", 2, "two", [])
    reloaded = tfaai.World.from_snapshot(saved)
    reloaded.reload(patched)
    assert world.digest() == reloaded.digest()
    assert world.add_agent(patched).brain == patched


def test_without_was_the_load_warns_at_the_hosts_line(saved, brain):
    with pytest.warns(UserWarning, match=r"(?s)boss: The state 'two' is gone \(1 agent\).*'Ammo'.*'was'") as caught:
        world = tfaai.World.from_snapshot(saved, brains=[brain(BOSS, *RENAMED)])
    assert caught[0].filename == __file__
    assert [loss[:5] for loss in world.losses] == [
        ("state", "agent", 1, "boss", "two"),
        ("key", "agent", 1, "boss", "Ammo"),
    ]


def test_patched_brains_may_change_a_shared_world_key_only_together(saved, brain):
    wider = ("max: 5", "max: 50")
    assert tfaai.World.from_snapshot(saved, brains=[brain(BOSS, wider), brain(BOSS, IMP, wider)])["Tide"] == 4
    with pytest.raises(tfaai.ContractError, match="'boss' and 'imp' declare the world key 'Tide' differently"):
        tfaai.World.from_snapshot(saved, brains=[brain(BOSS, wider)])


def test_a_brain_that_the_save_lacks_is_told_of_only_if_a_saved_one_stays_unpatched(saved, brain):
    ogre = brain(BOSS, ("name: boss", "name: ogre"))
    with pytest.warns(UserWarning, match="no brain 'test/ogre' to patch, and its 'test/boss' stays"):
        assert tfaai.World.from_snapshot(saved, brains=[ogre]).snapshot() == saved
    assert tfaai.World.from_snapshot(saved, brains=(ogre, brain(BOSS), brain(BOSS, IMP))).losses == []


def test_a_world_key_that_a_departed_brain_left_follows_its_rename(saved, brain):
    world = tfaai.World.from_snapshot(saved)
    for agent in members(world):
        agent.remove()
    patched = brain(BOSS, ("Tide: {", "Sea: {was: Tide, "))
    assert tfaai.World.from_snapshot(world.snapshot(), brains=[patched])["Sea"] == 4


def test_a_snapshot_of_version_1_opens_with_a_patch(cases, tmp_path):
    data, path = (SAMPLES / "world.v1.snapshot").read_bytes(), tmp_path / "patched.yaml"
    path.write_text((cases / "everything.yaml").read_text().replace("dazed", "stunned"))
    with pytest.warns(UserWarning, match="'dazed' is gone"):
        world = tfaai.World.from_snapshot(data, brains=[tfaai.load_brain(path)])
    assert world.tick == 40 and "stunned" in world.crowds[0].brain.tactics


def test_wrong_arguments_are_refused(saved, brain):
    for brains, cause in [
        (brain(BOSS), "is a list of brains"),
        (["boss.yaml"], "Expected a Brain"),
        ([brain(BOSS), brain(BOSS, *RENAMED)], "Two different patched brains are named 'test/boss'"),
    ]:
        with pytest.raises(tfaai.ContractError, match=cause):
            tfaai.World.from_snapshot(saved, brains=brains)
    with pytest.raises(tfaai.SnapshotError):
        tfaai.World.from_snapshot(saved[:-1], brains=[brain(BOSS)])


def test_a_second_brain_of_one_name_warns_once_and_a_replay_of_it_never(saved, brain, tmp_path):
    world, patched = tfaai.World.from_snapshot(saved), brain(BOSS)
    with world.record(tmp_path / "game.replay"), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        world.add_agent(brain(BOSS, IMP))
        world.add_squad(patched)
        world.add_agent(patched)
        world.step(1)
    assert [("'test/boss'" in str(warning.message), warning.filename) for warning in caught] == [(True, __file__)]
    assert tfaai.load_replay(tmp_path / "game.replay").verify() is None


@pytest.mark.parametrize("flags", [None, [], ["--strip"]])
def test_check_against_names_each_loss_and_suggests_was(cli, brain_file, flags):
    old, new = brain_file(BOSS), brain_file(BOSS, *RENAMED)
    if flags is not None:
        cli("build", old, "--out", old := "old.tfb", *flags)
    status, out, _ = cli("check", new, "--against", old)
    told = [line.split(": ", 1) for line in out.splitlines() if " lost-" in line]
    assert status == 0 and [message.split(". ")[1] for _, message in told] == [
        "If it is now 'Shells', give that 'was: Ammo'.",
        "If it is now 'enraged', give that 'was: two'.",
    ]
    lines = new.read_text().splitlines()
    assert [lines[int(place.split(":")[-2]) - 1].strip() for place, _ in told] == ['"Shells": {', '"enraged": {']
    status, out, _ = cli("check", new, "--against", old, "--strict", "--json")
    found = [(loss["kind"], loss["name"], loss["now"]) for loss in json.loads(out)["losses"]]
    assert (status, found) == (1, [("state", "two", "enraged"), ("key", "Ammo", "Shells")])
    assert json.loads(cli("check", brain_file(BOSS, *RENAMED, *WAS), "--against", old, "--json").out)["losses"] == []


def test_check_against_says_when_the_brains_do_not_go_together(cli, brain_file):
    new = brain_file(BOSS)
    assert "will not replace it" in cli("check", new, "--against", brain_file(BOSS, IMP)).out
    assert cli("check", new, "--against", "missing.yaml").status == 1
    assert cli("check", new, new, "--against", new).status == 2
    assert cli("check", ".", "--against", new).status == 1
