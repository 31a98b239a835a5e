"""A recorder writes only what a reader opens, and a reader trusts no index or size."""

import pytest

import tfaai
from tests.replays.forging import one_pose, repacked, rewritten
from tfaai.api.world import link_of
from tfaai.replay.container import LARGEST_FILE, LARGEST_SECTION


@pytest.fixture
def short(troop, tmp_path):
    world, path = tfaai.World(), tmp_path / "short.replay"
    with world.record(path) as recording:
        world.add_crowd(troop(), 1, 2)
        world.step(0.1)
        recording.draw({"x": [1], "y": [2]})
    return path


def outline(**fields):
    return {"outline": repacked(lambda found: found | fields)}


def acts(*forged):
    return {"acts": repacked(lambda _: [[0.1, *forged]])}


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        (outline(cast=[["squad", 0, 0, 1]]), "no squad or no brain"),
        (outline(cast=[["squad", 0, 0, -1]]), "wrong 'cast.0.3'"),
        (outline(switches=[[2, "agent", 0, 1]]), "a switch has no frame"),
        (outline(switches=[[1, "agent", 7, 1]]), "a switch has no frame"),
        (outline(actives=[[1]]), "wrong 'actives.0.0'"),
        (outline(drawn=[2]), "do not match its frames"),
        ({"poses": lambda data: one_pose([3] * 11)}, "a pose is out of range"),
        (acts(["add_crowd", -1, 1, 2, None, None]), "a brain that it does not hold"),
        (acts(["add_crowd", 0, 1_000_000, 20, None, None]), "larger than its inputs"),
        (acts(["remove", ["agent", "0"]]), "is not an act"),
        (acts(["add_squad", 0, None, None], ["add_agent", ["squad", 0], {}, None, None, None]), "not sound"),
    ],
)
def test_a_wrong_index_under_a_good_checksum_is_refused(short, troop, sections, cause):
    with pytest.raises(tfaai.SnapshotError, match=cause):
        replay = rewritten(short, **sections)
        replay.scene, replay.compare(troop(("0.2, Day", "0.3, Day")))


def test_a_crowd_that_joins_late_in_a_block_is_recorded_whole(troop, tmp_path):
    world = tfaai.World()
    with world.record(tmp_path / "late.replay"):
        for _ in range(250):
            world.step(0.1)
        world.add_crowd(troop(), 100, 10)
        world.add_crowd(troop(), 100, 10).remove()
        world.step(0.1)
    assert tfaai.load_replay(tmp_path / "late.replay").world(251).digest() == world.digest()


@pytest.mark.parametrize(("limit", "cause"), [("file", "record the rest"), ("section", "one step")])
def test_a_recording_ends_at_a_limit_and_what_it_wrote_still_opens(troop, tmp_path, limit, cause):
    world, file = tfaai.World(), tmp_path / "long.replay"
    world.add_agent(troop())
    world.record(file)
    for _ in range(257):
        world.step(0.1)
    limits = {"file": LARGEST_FILE, "section": LARGEST_SECTION} | {limit: file.stat().st_size + 100}
    link_of(world).core.limit_recording(*limits.values())
    with pytest.raises(tfaai.TfaaiError, match=cause):
        for _ in range(256):
            world.step(0.1)
    world.step(0.1)
    assert (world.tick, len(tfaai.load_replay(file))) == (513, 257)
