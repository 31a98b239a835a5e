"""Replays of the first release open, play, explain, compare and verify."""

import json
from functools import cache

import pytest

import tfaai
from tests.release1 import pins, stored
from tests.release1.explanations import recorded_explanations, require_same_explanations
from tests.release1.histories import HISTORIES
from tests.release1.observing import DETAIL_EVERY, observe
from tests.release1.pins import SAMPLES

FOLDER = SAMPLES / "replays"
pytestmark = pytest.mark.parametrize("name", ["camp", *stored.REPLAYS])


@cache
def opened(name):
    return tfaai.load_replay(FOLDER / f"{name}.replay")


def pinned(name, part):
    return pins.load(FOLDER / f"{name}.json.xz")[part]


def pinned_steps(name):
    return pins.load_steps(SAMPLES / "histories" / f"{name}.json.xz")


def seen_at(name, frame, world):
    return observe(world, detailed=name == "camp" or frame % DETAIL_EVERY == 0)


def test_a_replay_has_its_clock_cast_switches_and_scene(name):
    pins.require_same(f"The replay {name}", pinned(name, "outline"), stored.outline_of(opened(name)))


def test_a_replay_plays_the_decisions_that_were_recorded(name):
    played = (seen_at(name, frame, world) for frame, world in opened(name).play())
    pins.require_same_steps(f"the replay {name}", pinned_steps(name), played)


def test_a_replay_gives_the_world_of_its_last_frame(name):
    frame = len(opened(name)) - 1
    seen = seen_at(name, frame, opened(name).world(frame))
    pins.require_same(f"The last frame of the replay {name}", pinned_steps(name)[-1], seen)


def test_a_replay_explains_its_switches(name):
    present = recorded_explanations(name, opened(name))
    require_same_explanations(f"the replay {name}", pinned(name, "explanations"), present)


def test_a_replay_is_compared_with_an_edit(name, tmp_path):
    edit = stored.camp_edit(tmp_path) if name == "camp" else stored.edit_for(HISTORIES[name], tmp_path)
    present = stored.comparison_of(opened(name), edit)
    pins.require_same(f"The comparison of the replay {name}", pinned(name, "comparison"), present)


def test_a_replay_verifies_with_the_maths_that_made_it(name):
    frame = opened(name).verify()
    made_with = json.loads((FOLDER / "maths.json").read_text("utf-8"))
    if others := [function for function, bits in stored.maths_fingerprint().items() if bits != made_with[function]]:
        pytest.skip(f"Its checksums cover the last bits of {', '.join(others)}, which differ on this platform.")
    assert frame is None
