"""The villagers do what the example says, judged by what they ask of the game and where they stand."""

import copy
from collections import Counter

import numpy as np
import pytest

import tfaai
from benchmarks import claims

DT = 0.5
SEEDS = range(3)


@pytest.fixture(scope="module")
def example(script):
    return script("village")


def live(village, days):
    """Yields after each step."""
    for _ in range(round(days * village.day / DT)):
        village.step(DT)
        yield


def users(village, verb, target):
    """The objects that villagers are using, once for each. They must be standing there."""
    _, villagers, objects = village.asked(verb, target)
    objects = objects[:, 0].astype(int)
    assert np.abs(village.scene.villagers[villagers] - village.scene.places[objects]).max(initial=0) < 1e-6
    return objects


def doing(village, tactic):
    return village.crowd.tactics == village.brain.tactics.index(tactic)


@pytest.mark.parametrize("seed", SEEDS)
def test_for_two_days_nobody_starves_no_bed_is_shared_and_all_keep_the_hours(example, seed):
    village = example.new_village(seed=seed)
    assert (len(village.crowd), len(village.world.squads)) == (300, 60)
    room = np.array([example.KINDS[kind][1].get("Room", 1) for kind in village.scene.kinds])
    has_slept, hours, kinds = np.zeros(300, bool), {}, set()
    for _ in live(village, 2):
        assert village.crowd["Hunger"].max() < 0.9
        used = np.concatenate(
            [users(village, *use) for use in (("sleep", "bed"), ("enjoy", "pastime"), ("work", "job"))]
        )
        claimed = village.crowd["food"][doing(village, "eat") & (village.crowd["food"] >= 0)]
        assert (np.bincount([*used, *claimed], minlength=len(room)) <= room).all()
        has_slept |= village.crowd["InBed"]
        hours[int(village.hour)] = village.brain.tactics[np.bincount(village.crowd.tactics).argmax()]
        kinds.update(village.scene.kinds[used], village.scene.kinds[claimed])
    assert has_slept.all()
    assert [hours[hour] for hour in (2, 11, 19)] == ["sleep", "work", "relax"]
    assert kinds == set(example.KINDS)


@pytest.mark.parametrize("seed", SEEDS)
def test_too_few_beds_are_all_taken_and_none_is_shared(example, seed):
    village, most = example.new_village(100, beds=40, seed=seed), 0
    for _ in live(village, 1):
        beds = users(village, "sleep", "bed")
        assert len(set(beds)) == len(beds)
        assert village.crowd["Hunger"].max() < 0.9
        most = max(most, len(beds))
    assert most == 40


@pytest.mark.parametrize("seed", [0, 1, 4])  # 4 has both taverns on one side, so seats are held for long walks
def test_nobody_starves_while_only_the_taverns_have_food(example, seed):
    village = example.new_village(100, seed=seed)
    for _ in live(village, 2):
        village.scene.portions[:] = 30 * (village.scene.kinds == "tavern")
        assert village.crowd["Hunger"].max() < 1


def test_everyone_starves_without_food(example):
    village = example.new_village(50)
    for _ in live(village, 1.1):
        village.scene.portions[:] = 0
    assert (village.crowd["Hunger"] == 1).all()


def test_hunger_falls_exactly_when_a_portion_is_taken(example):
    village, counts = example.new_village(100), Counter()
    village.regrow = lambda dt: None
    stores = village.scene.portions.sum()
    for _ in range(round(village.day / DT)):
        counts["taken"] = stores - village.scene.portions.sum()  # which the brain hears of in the next step
        before = village.crowd["Hunger"]
        village.step(DT)
        counts["fed"] += np.count_nonzero(village.crowd["Hunger"] < before)
        assert counts["fed"] == counts["taken"]
    assert counts["fed"] > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_host_goes_on_identically_from_a_snapshot_and_the_physical_scene(script, example, seed):
    """It is a new run of the script too, so no global can carry anything over."""
    village = example.new_village(50, seed=seed)
    for _ in range(5):
        world = tfaai.World.from_snapshot(village.world.snapshot(), threads=2)
        twin = script("village").Village(world, copy.deepcopy(village.scene))
        for _ in live(village, 0.21):
            twin.step(DT)
        assert twin.world.digest() == village.world.digest()
        np.testing.assert_equal(vars(twin.scene), vars(village.scene))


def test_it_prints_two_days_without_a_window(script, capsys):
    script("village", "__main__", "--headless", "--villagers", "20")
    header, *rows = (line.split() for line in capsys.readouterr().out.splitlines())
    assert len(rows) == 24
    assert {row[header.index("sleep")] for row in rows if row[0] == "0:00"} == {"20"}


@pytest.mark.parametrize("villagers", ["1", "300", "3000"])
def test_its_window_draws_a_village_of_any_size_until_it_is_closed(script, frames, pygame, villagers):
    script("village", "__main__", "--villagers", villagers)
    assert len(frames) == 3
    assert pygame.image.tobytes(frames[0], "RGB") != pygame.image.tobytes(frames[-1], "RGB")


def test_the_benchmark_of_claims_runs_on_it():
    figures = claims.village_figures(5, rounds=1) + claims.claim_figures(20, rounds=1)
    assert len(figures) == 11
    assert all(figure.value > 0 for figure in figures)
