"""A recording that is brought up to date while the game runs."""

import pytest

import tfaai
from tfaai.replay.container import read_blocks


@pytest.fixture
def world(wolves):
    world = tfaai.World()
    world.add_agent(wolves)
    return world


def test_the_file_is_never_more_than_flush_every_behind_and_keeps_what_was_drawn(world, tmp_path):
    with world.record(path := tmp_path / "game.replay", flush_every=0.5) as recording:
        for tick in range(1, 24):
            world.step(0.1)
            recording.draw({"x": [tick], "y": [0]})
            assert len(tfaai.load_replay(path)) - 1 == (tick - 1) // 5 * 5
        recording.flush()
        replay = tfaai.load_replay(path)
    assert not replay.complete and replay.verify() is None
    assert replay.scene.bodies["x"][1:, 0].tolist() == list(range(1, 24))


def test_rollbacks_and_flushes_with_nothing_new_make_no_more_blocks(world, tmp_path):
    start = world.snapshot()
    with world.record(path := tmp_path / "game.replay", flush_every=1) as recording:
        for _ in range(20):
            world.restore(start)
            world.step(0.1)
        for _ in range(5):
            recording.flush()
        assert len(read_blocks(path).blocks) == 3  # the first has no steps
    with pytest.raises(tfaai.ContractError, match="closed"):
        recording.flush()


@pytest.mark.parametrize("rate", [0, -1, float("nan"), "1"])
def test_a_rate_that_is_no_time_is_refused_before_anything_is_written(world, tmp_path, rate):
    with pytest.raises(tfaai.ContractError, match="flush_every"):
        world.record(tmp_path / "game.replay", flush_every=rate)
    assert list(tmp_path.iterdir()) == []
