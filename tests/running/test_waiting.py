"""A callback that never returns holds its world's turn, but keeps no one from stopping the program."""

import signal
import threading
from pathlib import Path

import pytest

import tfaai
from tests.running.processes import run_in_a_process


def stuck_in_the_third_step(world):
    """Steps the world in a daemon thread, and returns once that is stuck."""
    agent, is_stuck = world.add_agent(tfaai.load_brain("monster/pack")), threading.Event()

    def perceive():
        if world.tick == 2:
            is_stuck.set()
            threading.Event().wait()

    def keep_stepping():
        while True:
            world.step(0.1)

    tfaai.Controller(agent, perceive=perceive, handlers=dict.fromkeys(agent.brain.verbs, lambda **_: None))
    threading.Thread(target=keep_stepping, daemon=True).start()
    is_stuck.wait()


def exit_while_recording(folder):
    world = tfaai.World()
    world.record(Path(folder, "game.replay"))
    stuck_in_the_third_step(world)


def interrupt_a_wait():
    world = tfaai.World()
    stuck_in_the_third_step(world)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        world.snapshot()


def test_the_program_exits_and_its_replay_is_whole(tmp_path):
    run_in_a_process(exit_while_recording, str(tmp_path))
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert (len(replay), replay.complete, replay.verify()) == (3, True, None)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="This platform has no timer signals.")
def test_a_signal_ends_the_wait_for_a_turn():
    run_in_a_process(interrupt_a_wait)
