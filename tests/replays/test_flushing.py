"""A recording that is brought up to date while the game runs."""

import random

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


def test_reading_on_finds_what_a_fresh_reading_does_whatever_has_been_appended(world, tmp_path):
    def reading(*earlier):
        try:
            return read_blocks(path, *earlier)
        except tfaai.SnapshotError as error:
            return str(error)

    with world.record(path := tmp_path / "game.replay", flush_every=0.1):
        for _ in range(3):
            world.step(0.1)
        earlier, known = read_blocks(path), path.stat().st_size
        world.step(0.1)
    whole, dice, outcomes = path.read_bytes(), random.Random(1), set()
    for _ in range(300):
        data = bytearray(whole[: dice.choice([len(whole), dice.randrange(len(whole))])])
        if len(data) > known and dice.random() < 0.6:
            data[dice.choice([known, len(data) - 1, dice.randrange(known, len(data))])] = dice.randrange(256)
        path.write_bytes(data + bytes(dice.choice([0, 0, 40])) * (len(data) >= known))
        assert reading(earlier) == reading()
        outcomes.add(len(found.blocks) if not isinstance(found := reading(), str) else "refused")
    assert outcomes == {0, 1, 2, 3, 4, 5, "refused"}
