"""Nothing that a world or a recording holds hangs, or is spoilt, in a forked process or its parent."""

import os
import signal
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import tfaai
from tests.running.processes import run_in_a_process

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="This platform has no fork.")
CHILD_PATIENCE = 30  # seconds after which a child counts as hung


def pack_world(squads, threads=1):
    world = tfaai.World(seed=1, threads=threads)
    world.add_crowd(tfaai.load_brain("monster/pack"), squads, 4)
    return world


def fork(work, leave=os._exit):
    """Returns the id of a child that does the work and ends."""
    child = os.fork()
    if child == 0:
        signal.alarm(CHILD_PATIENCE)
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        leave(0)
    return child


def require_success(child):
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status != -signal.SIGALRM, "The child hung."
    assert status == 0, f"The child ended with status {status}."


def in_a_child(work, leave=os._exit):
    require_success(fork(work, leave))


@contextmanager
def stepping_in_a_thread(world):
    done = threading.Event()

    def keep_stepping():
        while not done.is_set():
            world.step(0.3)

    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(keep_stepping)
        time.sleep(0.02)  # so that a step is under way
        try:
            yield
        finally:
            done.set()
        stepping.result()


def require_an_ordinary_step(world):
    copy = tfaai.World.from_snapshot(world.snapshot())
    world.step(0.3)
    copy.step(0.3)
    assert world.digest() == copy.digest()


def step_a_threaded_world_on_both_sides():
    world = pack_world(2000, threads=2)
    world.step(0.3)
    world.step(0.3)

    def step_and_fork_again():
        require_an_ordinary_step(world)
        in_a_child(lambda: require_an_ordinary_step(world))

    in_a_child(step_and_fork_again)
    require_an_ordinary_step(world)


def drop_a_threaded_world_in_the_child():
    worlds = [pack_world(2000, threads=2)]
    worlds[0].step(0.3)
    in_a_child(worlds.clear, leave=sys.exit)
    require_an_ordinary_step(worlds[0])


def fork_while_another_thread_steps(threads, controlled):
    def make(threads):
        world = pack_world(1000, threads)
        if controlled:
            agent = world.add_agent(world.crowds[0].brain)

            def perceive():
                agent["Self.HP"] = 1 / (world.tick + 2)
                time.sleep(0.002)

            tfaai.Controller(agent, perceive=perceive, handlers={verb: lambda **_: None for verb in agent.brain.verbs})
        return world

    world = make(threads)
    world.step(0.3)

    def go_on():
        world.step(0.3)
        alone = make(1)
        while alone.tick < world.tick:
            alone.step(0.3)
        assert world.digest() == alone.digest(), "The world holds half a step."

    for _ in range(3):
        with stepping_in_a_thread(world):
            child = fork(go_on)
        require_success(child)
    go_on()


def fork_while_recording(folder, deed):
    world, path = pack_world(1), Path(folder, "parent.replay")
    recording = world.record(path)
    for _ in range(5):
        world.step(0.1)
    before = path.read_bytes()

    def step_past_a_block():
        for _ in range(300):
            world.step(0.2)

    def record_its_own():
        with world.record(Path(folder, "child.replay")):
            world.step(0.2)
        assert tfaai.load_replay(Path(folder, "child.replay")).verify() is None

    deeds = {"exits": lambda: None, "steps": step_past_a_block, "closes": recording.close, "records": record_its_own}
    in_a_child(deeds[deed], leave=sys.exit)
    assert path.read_bytes() == before, "The child wrote to its parent's replay."
    for _ in range(5):
        world.step(0.1)
    recording.close()
    replay = tfaai.load_replay(path)
    assert (len(replay), replay.complete, replay.verify()) == (11, True, None)


def test_a_threaded_world_steps_in_a_child_a_grandchild_and_the_parent():
    run_in_a_process(step_a_threaded_world_on_both_sides)


def test_a_child_may_drop_a_threaded_world_and_exit():
    run_in_a_process(drop_a_threaded_world_in_the_child)


@pytest.mark.parametrize(("threads", "controlled"), [(1, False), (2, False), (1, True)])
def test_a_fork_while_another_thread_steps_gives_the_child_a_whole_world(threads, controlled):
    run_in_a_process(fork_while_another_thread_steps, threads, controlled)


@pytest.mark.parametrize("deed", ["exits", "steps", "closes", "records"])
def test_a_child_neither_writes_to_nor_closes_its_parents_recording(tmp_path, deed):
    run_in_a_process(fork_while_recording, str(tmp_path), deed)
