"""Calls on one world from several threads take turns."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tfaai
from tests.running.processes import PATIENCE, run_in_a_process

COUNTER = """
    keys: {Count: {type: number, min: 0, max: 1000000}}
    verbs: [wave]
    agent:
      states: {waving: {do: {repeat: forever, do: wave}}}
"""
SAVES = 10
MOST_STEPS = 20_000  # for that many saves. A thread that gets its turn needs a few steps for each.


def pack_world(squads, threads=1):
    world = tfaai.World(seed=1, threads=threads)
    world.add_crowd(tfaai.load_brain("monster/pack"), squads, 5)
    return world


def autosave_while_stepping(world):
    """The snapshots that another thread takes while this one steps without a pause."""
    stepped = threading.Event()

    def save():
        stepped.wait(PATIENCE)
        saves = []
        for _ in range(SAVES):
            time.sleep(0.001)  # so that it asks while a step is under way
            saves.append(world.snapshot())
        return saves

    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(save)
        for _ in range(MOST_STEPS):
            world.step(0.3)
            stepped.set()
            if saving.done():
                return saving.result()
    raise AssertionError(f"The other thread did not get {SAVES} turns in {MOST_STEPS} steps.")


def controlled_world(brain):
    """Its callbacks let other threads run, in the middle of a step."""
    world = tfaai.World()

    def perceive():
        time.sleep(0.0005)
        return {"Count": world.tick + 1}

    for _ in range(3):
        tfaai.Controller(world.add_agent(brain), perceive=perceive, handlers={"wave": lambda: time.sleep(0.0005)})
    return world


def change_the_world_while_it_steps(threads):
    world = pack_world(4000, threads)
    brain = world.crowds[0].brain
    world.step(0.3)

    def change():
        for _ in range(4):
            saved = world.snapshot()
            crowd = world.add_crowd(brain, 4000, 5)
            crowd["Threat.LOS"] = 1
            crowd.remove()
            world.reload(brain)
            world.restore(saved)

    with ThreadPoolExecutor(1) as pool:
        changing = pool.submit(change)
        while not changing.done():
            world.step(0.3)
        changing.result()
    assert [len(crowd) for crowd in world.crowds] == [20_000]
    assert tfaai.World.from_snapshot(world.snapshot()).digest() == world.digest()


def step_from_two_threads(threads):
    world, alone = pack_world(1000, threads), pack_world(1000)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(world.step, [0.3] * 60))
    for _ in range(60):
        alone.step(0.3)
    assert (world.tick, world.digest()) == (60, alone.digest())


def autosave_a_crowd(threads):
    alone = pack_world(400)
    for saved in autosave_while_stepping(pack_world(400, threads)):
        tick = tfaai.World.from_snapshot(saved).tick
        while alone.tick < tick:
            alone.step(0.3)
        assert saved == alone.snapshot(), f"The snapshot of tick {tick} is not the world after that step."


@pytest.mark.parametrize("threads", [1, 2])
def test_one_thread_may_spawn_remove_and_restore_while_another_steps(threads):
    run_in_a_process(change_the_world_while_it_steps, threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_steps_from_two_threads_give_what_one_thread_would(threads):
    run_in_a_process(step_from_two_threads, threads)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_autosave_thread_gets_its_turns_and_whole_snapshots(threads):
    run_in_a_process(autosave_a_crowd, threads)


def test_an_autosave_never_falls_between_the_callbacks_of_a_step(brain):
    for saved in autosave_while_stepping(controlled_world(brain(COUNTER))):
        copy = tfaai.World.from_snapshot(saved)
        agents = [squad.agents[0] for squad in copy.squads]
        assert [(agent["Count"], agent.requests) for agent in agents] == [(copy.tick, [])] * 3


def test_another_thread_waits_for_the_callbacks_and_is_not_taken_for_one(brain):
    world = controlled_world(brain(COUNTER))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(world.step, [0.1] * 20))
    assert [squad.agents[0]["Count"] for squad in world.squads] == [20] * 3


def test_a_world_does_not_wait_for_another_worlds_step(brain):
    counter = brain(COUNTER)
    world, other = tfaai.World(), tfaai.World()
    other.add_agent(counter)
    with ThreadPoolExecutor(1) as pool:

        def wave():
            pool.submit(other.step, 0.1).result(PATIENCE)

        tfaai.Controller(world.add_agent(counter), handlers={"wave": wave})
        world.step(0.1)
    assert other.tick == 1


def test_a_call_that_raises_gives_up_its_turn(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(COUNTER))
    controller = tfaai.Controller(agent, handlers={"wave": lambda: 1 / 0})
    for call in (lambda: world.step(0.1), lambda: world.restore(b"no snapshot"), lambda: agent.update({"Typo": 1})):
        with pytest.raises(tfaai.TfaaiError):
            call()
    controller.detach()
    stepping = threading.Thread(target=world.step, args=[0.1], daemon=True)
    stepping.start()
    stepping.join(PATIENCE)
    assert not stepping.is_alive()
    assert world.tick == 2
