"""A call that runs out of memory raises, and leaves the world as it was."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import tfaai
from tests.running.processes import run_in_a_process

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or any(name in Path("/proc/self/maps").read_text() for name in ("asan", "tsan")),
    reason="It needs Linux's limit on address space, under which a sanitizer cannot run.",
)
LARGE = """
kind: brain
version: 1
name: large
product: test
keys:
  Moon: {type: score, scope: world}
agent:
  log: 1024
  states: {idle: {}}
"""  # its log makes each agent take more than 8 kB


@contextmanager
def room_for(megabytes):
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))


def load_large(folder, text=LARGE):
    path = Path(folder, "large.yaml")
    path.write_text(text, "utf-8")
    return tfaai.load_brain(path)


def small_world():
    world = tfaai.World()
    world.add_crowd(tfaai.load_brain("mp/bot"), 1, 2)
    world.step(0.1)
    return world


def fails_cleanly(world, call, megabytes):
    """Whether the call ran out of memory. If it did, nothing may have changed."""
    before, crowds = world.digest(), [(crowd, len(crowd)) for crowd in world.crowds]
    try:
        with room_for(megabytes):
            call()
    except (MemoryError, tfaai.TfaaiError):
        assert world.digest() == before, f"With {megabytes} MB, the call that failed changed the world."
        assert [(crowd, len(crowd)) for crowd in world.crowds] == crowds
        return True
    return False


def require_the_same_future(world, twin, brain):
    for each in (world, twin):
        each.add_crowd(brain, 2, 2)
        each.step(0.3)
    assert world.digest() == twin.digest() == tfaai.World.from_snapshot(world.snapshot()).digest()


def add_too_large_a_crowd(folder, brain_is_new):
    world, twin = small_world(), small_world()
    brain = load_large(folder) if brain_is_new else world.crowds[0].brain
    with world.record(Path(folder, "it.replay")):
        for megabytes in (16, 64, 200, 400):  # so that it gets further each time
            assert fails_cleanly(world, lambda: world.add_crowd(brain, 4000, 500), megabytes)
        with pytest.raises(tfaai.ContractError):
            world["Moon"]
        require_the_same_future(world, twin, brain)
    replay = tfaai.load_replay(Path(folder, "it.replay"))
    assert (replay.verify(), replay.world(1).digest()) == (None, world.digest())


def require_clean_failures_until_there_is_room(world, call):
    sizes = (8, 24, 48, 96, 192, 384, 4096)
    enough = next(megabytes for megabytes in sizes if not fails_cleanly(world, call, megabytes))
    assert enough > sizes[0], "It never ran out of memory, so the test needs a larger world."


def restore_too_large_a_snapshot(folder):
    large, world = small_world(), small_world()
    large.add_crowd(load_large(folder), 1000, 5)
    saved, (agent, _) = large.snapshot(), world.crowds[0].agents
    require_clean_failures_until_there_is_room(world, lambda: world.restore(saved))
    assert agent == world.crowds[0].agents[0]
    require_the_same_future(world, large, agent.brain)


def reload_with_too_large_an_edit(folder):
    small, edit = load_large(folder, LARGE.replace("1024", "1")), load_large(folder)
    world, twin = small_world(), small_world()
    for each in (world, twin):
        each.add_crowd(small, 1000, 5)
    twin.reload(edit)
    require_clean_failures_until_there_is_room(world, lambda: world.reload(edit))
    require_the_same_future(world, twin, edit)


@pytest.mark.parametrize("brain_is_new", [False, True])
def test_a_crowd_that_does_not_fit_leaves_the_world_and_its_recording_as_they_were(tmp_path, brain_is_new):
    run_in_a_process(add_too_large_a_crowd, str(tmp_path), brain_is_new)


def test_a_snapshot_that_does_not_fit_leaves_the_world_as_it_was(tmp_path):
    run_in_a_process(restore_too_large_a_snapshot, str(tmp_path))


def test_an_edit_that_does_not_fit_leaves_the_world_as_it_was(tmp_path):
    run_in_a_process(reload_with_too_large_an_edit, str(tmp_path))


def spawn_and_remove_in_little_memory():
    world, brain = tfaai.World(), tfaai.load_brain("monster/pack")
    pack = world.add_squad(brain)
    with room_for(40):  # a fraction of what all of them would take
        for _ in range(40):
            crowd, wolf = world.add_crowd(brain, 1000, 5), pack.add_agent()
            world.step(0.1)
            crowd.remove()
            wolf.remove()


def record_a_late_crowd_in_little_memory(folder):
    world, brain = tfaai.World(), tfaai.load_brain("monster/pack")
    with room_for(100), world.record(Path(folder, "late.replay")):  # its inputs for a whole block would take more
        for _ in range(250):
            world.step(0.1)
        world.add_crowd(brain, 200, 10)
        world.step(0.1)
    assert tfaai.load_replay(Path(folder, "late.replay")).world(251).digest() == world.digest()


def test_the_core_gives_back_the_memory_of_those_who_are_removed():
    run_in_a_process(spawn_and_remove_in_little_memory)


def test_a_crowd_that_joins_late_in_a_block_is_recorded_in_little_memory(tmp_path):
    run_in_a_process(record_a_late_crowd_in_little_memory, str(tmp_path))
