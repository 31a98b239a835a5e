"""A brain with all of version 2 goes on alike after a restore, in a replay, and after an edit that means nothing."""

from collections import Counter

import numpy as np
import pytest

import tfaai
from tests.core.programs import built, output_of, tfb
from tests.patches.outpost import NEW_NAMES, OUTPOST, play, populate, renamed, run, sight
from tfaai.api.patches import foresee_losses

DOC = ("name: outpost", "name: outpost\ndoc: Edited.")
UPHEAVAL = [
    ("close", "press"),
    ("press:\n", "press:\n          on_enter: [{add: {Stock: 1}}, {walk: $LastSeen}, {send: alarm, to: squad}]\n"),
    ("delay: 0.4", "after: 0"),
    ("cooldown: {seconds: 2, scope: squad}", "limit: 1"),
    ("max: 3\n", "max: 1\n"),
    ("since(Threat.LOS)", "since(Self.HP)"),
    ("      Bed.Comfort", "      Bed.Warmth: {type: score}\n      Bed.Comfort"),
]


def test_the_game_reaches_every_state(outpost):
    world = populate(tfaai.World(), outpost())
    reached = {change.name for _ in play(world, 0, 150) for change in world.changes}
    assert reached >= {*outpost().tactic_paths, *outpost().intent_paths, *outpost().verbs}


@pytest.mark.parametrize("seed", range(3))
def test_a_world_that_is_saved_and_opened_at_every_step_goes_on_alike(outpost, seed):
    world = populate(tfaai.World(seed), outpost())
    copy = tfaai.World.from_snapshot(world.snapshot())
    for _ in play(world, seed, 80):
        copy = tfaai.World.from_snapshot(run(copy, seed, 1).snapshot())
        assert copy.digest() == world.digest()


@pytest.mark.parametrize("seed", range(3))
def test_an_edit_of_the_doc_at_every_step_changes_nothing_and_loses_nothing(outpost, seed):
    plain, edited = (populate(tfaai.World(seed), outpost()) for _ in range(2))
    for tick, _ in zip(play(plain, seed, 80), play(edited, seed, 80), strict=True):
        assert [change[::2] for change in edited.changes] == [change[::2] for change in plain.changes]
        edited.reload(outpost(DOC) if tick % 2 else outpost())
        assert edited.losses == [] and sight(edited) == sight(plain)


@pytest.mark.parametrize("seed", range(3))
def test_a_save_opened_with_everything_renamed_goes_on_alike(outpost, brain, seed):
    world, patched = populate(tfaai.World(seed), outpost()), brain(renamed())
    for _ in range(8):
        opened = tfaai.World.from_snapshot(run(world, seed, 3).snapshot(), brains=[patched])
        assert opened.losses == [] and opened.crowds[0].brain == patched
        for _ in zip(play(world, seed, 8), play(opened, seed, 8, NEW_NAMES), strict=True):
            assert sight(opened, NEW_NAMES) == sight(world)


@pytest.mark.parametrize("seed", range(3))
def test_a_replay_verifies_through_restores_and_upheavals(outpost, tmp_path, seed):
    world = run(populate(tfaai.World(seed), outpost()), seed, 5)
    with world.record(tmp_path / "game.replay"):
        for turn in range(8):
            saved = run(world, seed, 6).snapshot()
            run(world, seed + 1, 3).restore(saved)
            run(world, seed, 3).reload(outpost() if turn % 2 else outpost(*UPHEAVAL))
        run(world, seed, 3)
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert replay.verify() is None and replay.world(len(replay) - 1).digest() == world.digest()


MOVED = [
    (
        "    dazed: {desire: 0, dwell: 0.3}",
        "    down: {desire: 0, states: {flat: {on_enter: wave}, dazed: {was: dazed}}}",
    ),
    ("to: dazed", "to: down.dazed"),
    (
        "    rouse:\n",
        "    rouse:\n      states: {shout: {on_enter: [{add: {Stock: mean(Self.HP)}}, {walk: $Alarm.At}]}}\n",
    ),
]
SWAPPED = [("    idle: {", "    idle: {was: search, "), ("    search:\n", "    search:\n      was: idle\n")]
RETYPED = [("[calm, cross], writer: brain", "[cross, calm, glum], writer: brain"), ("uses: food", "limit: 1")]


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_edits_keeps_the_host_informed_and_loses_only_what_was_foreseen(outpost, seed):
    brains, dice = [outpost(*edits) for edits in ([], UPHEAVAL, MOVED, RETYPED)], np.random.default_rng(seed)
    world, active = populate(tfaai.World(seed), brains[0]), Counter()
    for tick in play(world, seed, 120):
        for kind, who, name, request in world.changes:
            active[who, request] += 1 if kind in ("enter", "request") else -1
            assert active[who, request] >= 0, name
        for who in [who for squad in world.squads for who in (squad, *squad.agents)]:
            assert active[who, None] == len(who.active) and all(active[who, r.id] == 1 for r in who.requests)
        if tick % 3 == 0:
            old, edit = world.crowds[0].brain, [*brains, outpost(*SWAPPED)][dice.integers(5)]
            world.reload(edit)
            told = {(loss.kind, loss.name) for loss in world.losses if loss.kind != "place"}
            assert told <= {(loss.kind, loss.name) for loss in foresee_losses(old, edit)}
            assert tfaai.World.from_snapshot(world.snapshot()).digest() == world.digest()


def test_a_replay_finds_no_difference_in_a_brain_that_is_only_renamed(outpost, brain, tmp_path):
    world = tfaai.World()
    with world.record(tmp_path / "game.replay"):
        run(populate(world, outpost()), 0, 100)
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert replay.compare(outpost(DOC)) == []
    # Requests are told by their parameters, and `shout` passes on the name of a role.
    assert {call for found in replay.compare(brain(renamed())) for call in found.recorded} <= {"shout(as=scout)"}
    assert {found.what for found in replay.compare(outpost(("rate: 0.2", "rate: 0.5")))} >= {"states"}


def test_whichever_allocation_of_a_patch_fails_the_world_stays_as_it_was(outpost, brain_file, tmp_path):
    world, saves = populate(tfaai.World(), outpost()), []
    while "fight.close" not in [path for squad in run(world, 0, 5).squads for a in squad.agents for path in a.active]:
        assert world.tick < 200
    edit = brain_file(OUTPOST.read_text(), *UPHEAVAL)
    for namesakes in ([], [outpost(DOC), tfaai.load_brain(edit)]):
        for namesake in namesakes:
            world.add_agent(namesake)
            world.offer(namesake, "bed", {3: {}})
        saves.append(tmp_path / f"{len(saves)}.snapshot")
        saves[-1].write_bytes(world.snapshot())
    printed = output_of(built("patches"), tfb(edit, tmp_path / "edit.tfb", strip=False), *saves)
    failures, losses = map(int, printed.split())
    assert failures > 100 and losses > 8
