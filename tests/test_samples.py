"""A stored file of each format that the core writes opens, and goes on as it did when it was made."""

from pathlib import Path

import pytest

import tfaai
from tests.patches.outpost import OUTPOST, populate, run, sight
from tests.running.drive import drive
from tfaai.replay.reader import playback_of

SAMPLES = Path(__file__).with_name("samples")


def tactics_after_a_game(world):
    drive(world, 30)
    return world.crowds[0].tactics.tolist()


@pytest.mark.parametrize("name", ["brain-v1.tfb", "brain-v1-stripped.tfb"])
def test_a_built_brain_of_version_1_decides_as_its_source(name, cases):
    worlds = [tfaai.World(seed=5) for _ in range(2)]
    for world, path in zip(worlds, (SAMPLES / name, cases / "everything.yaml"), strict=True):
        world.add_crowd(tfaai.load_brain(path), 2, 5)
    built, written = map(tactics_after_a_game, worlds)
    assert built == written and len(set(built)) > 2


def test_a_built_brain_of_version_1_still_explains_itself():
    world = tfaai.World()
    agent = world.add_agent(tfaai.load_brain(SAMPLES / "brain-v1.tfb"))
    world.step(0.1)
    assert agent.tactic in str(agent.explain())


def test_a_snapshot_of_version_2_goes_on_as_the_one_of_version_1_that_it_was_saved_from():
    old, new = (tfaai.World.from_snapshot((SAMPLES / f"world.v{n}.snapshot").read_bytes()) for n in (1, 2))
    assert new.tick == 40
    assert tactics_after_a_game(new) == tactics_after_a_game(old)


def test_a_replay_of_version_2_verifies_and_explains():
    replay = tfaai.load_replay(SAMPLES / "replay-v2.replay")
    assert (len(replay), len(replay.brains), replay.complete, replay.verify()) == (61, 2, True, None)
    assert "Ann" in [member.name for member in replay.cast] and replay.scene.labels == ("hello",)
    assert replay.world(60).squads[0].agents[0].tactic in str(replay.explain("agent", 0, 60))


@pytest.mark.parametrize("name", ["brain-v2.tfb", "brain-v2-stripped.tfb"])
def test_a_built_brain_of_version_2_decides_as_its_source(name):
    built, written = (tfaai.load_brain(path) for path in (SAMPLES / name, OUTPOST))
    assert built.settings == written.settings
    assert sight(run(populate(tfaai.World(5), built), 5, 30)) == sight(run(populate(tfaai.World(5), written), 5, 30))


def test_a_snapshot_and_a_replay_of_a_brain_of_version_2_go_on_with_their_shared_offers():
    saved = (SAMPLES / "world-brain-v2.snapshot").read_bytes()
    replay = tfaai.load_replay(SAMPLES / "replay-brain-v2.replay")
    assert (len(replay), replay.verify()) == (61, None)
    assert tfaai.World.from_snapshot(saved).snapshot() == saved == replay.world(0).snapshot()
    acts = {act[0] for frame in range(1, 61) for act in playback_of(replay).step(frame).acts}
    assert acts >= {"offer", "offer_to_world", "move", "write"}
    patched = tfaai.World.from_snapshot(saved, brains=[tfaai.load_brain(SAMPLES / "brain-v2-stripped.tfb")])
    assert patched.losses == [] and sight(run(patched, 5, 20)) == sight(run(replay.world(0), 5, 20))
