"""Snapshots and pickles of the first release open, and go on as they did."""

import pickle

import pytest

import tfaai
from tests.release1 import pins, stored
from tests.release1.driver import Driver
from tests.release1.histories import HISTORIES, play, sample_brain
from tests.release1.pins import SAMPLES

NAMES = ("camp", *stored.SNAPSHOTS)


def opened(name):
    return tfaai.World.from_snapshot((SAMPLES / "snapshots" / f"{name}.snapshot").read_bytes())


def require_the_pinned_future(name, world):
    pinned = pins.load_steps(SAMPLES / "snapshots" / f"{name}.json.xz")
    pins.require_same_steps(f"the play after the snapshot {name}", pinned, stored.go_on(name, world))


@pytest.mark.parametrize("name", NAMES)
def test_a_snapshot_goes_on_with_the_pinned_decisions(name):
    require_the_pinned_future(name, opened(name))


@pytest.mark.parametrize("name", ["camp", "random26"])
def test_a_snapshot_goes_on_alike_after_being_saved_again(name):
    require_the_pinned_future(name, tfaai.World.from_snapshot(opened(name).snapshot()))


def test_a_snapshot_restores_over_a_world_in_play(wolves):
    world = tfaai.World()
    world.add_crowd(wolves, 3, 2)
    world.step(1)
    world.restore((SAMPLES / "snapshots" / "camp.snapshot").read_bytes())
    require_the_pinned_future("camp", world)


def test_a_wait_a_reaction_and_a_queued_event_go_on_from_where_they_were():
    world = opened("camp")
    waiting, reacting, listening = world.squads[0].agents
    seen = []
    for _ in range(7):
        world.step(0.1)
        seen.append((len(waiting.requests), reacting.tactic, listening.tactic))
    assert seen == [(0, "stand", "dazed")] * 2 + [(0, "fight", "dazed")] * 4 + [(1, "fight", "dazed")]


def test_the_world_keys_of_a_brain_with_no_members_are_there_when_it_comes_back():
    world = opened("camp")
    assert [squad.brain.name for squad in world.squads] == ["sentry", "wolves"]
    assert (world["Night"], world["Moon"]) == (0.8, 0.9)
    ghost = world.add_agent(tfaai.load_brain(sample_brain("ghost")))
    world.step(0.1)
    assert (ghost.id, ghost.tactic, ghost["Moon"]) == (6, "haunt", 0.9)


def test_a_stored_brain_equals_the_same_file_loaded_today():
    assert opened("camp").squads[0].brain == tfaai.load_brain(sample_brain("sentry"))


def test_a_pickled_world_goes_on_with_the_pinned_decisions():
    require_the_pinned_future("camp", pickle.loads((SAMPLES / "world.pickle").read_bytes()))


def test_a_pickled_brain_makes_the_pinned_decisions():
    history = HISTORIES["everything"]
    driver = Driver(history.name, history.empty_world(), [pickle.loads((SAMPLES / "brain.pickle").read_bytes())])
    driver.populate()
    pinned = pins.load_steps(SAMPLES / "histories" / "everything.json.xz")
    pins.require_same_steps("the pickled brain's history", pinned, play(driver, history.steps))
