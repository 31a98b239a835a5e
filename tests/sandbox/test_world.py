"""A match's world is an ordinary one, and its game's tables take any value without a crash."""

import json
import math
import threading
from dataclasses import replace

import numpy as np
import pytest

import tfaai
from tfaai import ContractError, TfaaiError, load_brain
from tfaai.sandbox import Match, load_scenario
from tfaai.sandbox.maps import Map

HALL = """
    ############
    #A...G....B#
    ############
"""


@pytest.fixture(scope="module")
def ctf():
    return load_scenario("mp/ctf")


def edited(folder, **fields):
    """The first squad's brain in an arena, with some fields replaced."""
    (folder / "edit.json").write_text(json.dumps(json.loads((folder / "A.json").read_text()) | fields))
    return load_brain(folder / "edit.json")


def test_reloaded_brain_is_followed_though_all_its_names_have_other_numbers(arena, play, tmp_path):
    match = play(arena(HALL, {"follow": "home"}, "hold", mode="crossing", time_limit=9), 1)
    assert match.result().agents[0]["metres"] < 0.5
    brain = edited(
        tmp_path,
        verbs={"scan": [], "look": ["place"], "move_to": {"sneak": False, "within": 0.5, "place": "goal"}},
        keys={"Home.Distance": {"type": "number", "min": 0, "max": 99}},
        targets={"enemy": {"max": 8, "keys": {"Enemy.Seen": {"type": "score"}, "Enemy.HP": {"type": "score"}}}},
        agent={"states": {"go": {"do": [{"look": "enemy"}, "move_to"]}}},
    )
    match.world.reload(brain)
    assert match.play().winner == "red"
    assert match.agents[0]["Home.Distance"] == 2


def test_what_the_sandbox_lacks_is_left_to_the_caller_after_a_reload(arena, play, tmp_path):
    match = play(arena(HALL, "hold", "hold"), 0.5)
    smell = {"type": "score", "default": 0.25}
    brain = edited(
        tmp_path,
        verbs={"dance": [], "scan": []},
        targets={"enemy": {"max": 8, "keys": {"Enemy.Smell": smell}}},
        agent={"states": {"show": {"do": ["dance", "scan"]}}},
    )
    match.world.reload(brain)
    agent = play(match, 4).agents[0]
    assert [request.verb for request in agent.requests] == ["dance", "scan"]
    assert (agent["enemy"], agent["Enemy.Smell"]) == (1, 0.25)


def test_verb_may_be_asked_for_many_times_at_once(arena):
    tree = [*({"hold": {"sneak": True}} for _ in range(12)), {"move_to": "goal"}]
    assert arena(HALL, tree, "hold", mode="crossing", time_limit=9).play().winner == "red"


def test_candidate_that_is_not_the_games_is_no_target(arena):
    match = arena(HALL, {"follow": "item"}, "hold")
    for _ in range(2):  # past the tick on which the game offers its own items
        match.step()
    match.agents[0].offer("item", {999: {"Item.Distance": 1}})
    match.world.step(1)
    match.step()
    assert (match.agents[0]["item"], match.game.choices["pickup"][0]) == (999, -1)


def test_controller_hears_of_a_death_in_the_tick_that_it_happens(arena, play):
    class Host:
        exits = 0

        def on_exit_act(self):
            self.exits += 1

    def wait(**_):
        while True:
            yield

    match, host = arena(HALL, "hold", "hold", respawn=9), Host()
    tfaai.Controller(match.agents[0], host, handlers=dict.fromkeys(match.agents[0].brain.verbs, wait))
    play(match, 1).game.bodies["hp"][0] = 0
    assert host.exits == 0
    match.step()
    assert (match.agents[0].alive, host.exits) == (False, 1)


def test_recording_that_the_caller_starts_gets_the_bodies_and_changes_nothing(ctf, play, tmp_path):
    match = Match(ctf)
    with match.world.record(tmp_path / "a.replay"):
        play(match, 2)
    replay = tfaai.load_replay(tmp_path / "a.replay")
    assert replay.scene.bodies["x"][-1, 2:] == pytest.approx(match.poses()["x"], abs=1e-4)
    assert match.digest() == play(Match(ctf), 2).digest()


def test_snapshots_from_another_thread_are_whole_and_change_nothing(ctf, play):
    match, snapshots, done = Match(ctf), [], threading.Event()

    def save():
        while not done.is_set() or not snapshots:
            snapshots[:] = [*snapshots[-20:], match.world.snapshot()]

    saver = threading.Thread(target=save)
    saver.start()
    try:
        play(match, 5)
    finally:
        done.set()
        saver.join()
    assert all(tfaai.World.from_snapshot(data).snapshot() == data for data in snapshots)
    assert match.digest() == play(Match(ctf), 5).digest()


def test_match_whose_crowd_was_removed_says_so(ctf):
    match = Match(ctf)
    match.world.crowds[0].remove()
    with pytest.raises(TfaaiError, match="removed"):
        match.step()


def test_distortion_that_changes_nothing_leaves_the_match_as_it_was(ctf, play):
    shapes = set()

    def watch(brain, keys, values):
        assert brain == ctf.brains["red"] and len(keys) == len(values)
        shapes.add(values.shape[1:])
        return values

    assert play(Match(ctf, distort=watch), 5).digest() == play(Match(ctf), 5).digest()
    assert shapes == {(8,), (2,), (8, 8)}


@pytest.mark.parametrize(
    ("distort", "message"),
    [
        (lambda brain, keys, values: values[1:], "distort must return"),
        (lambda brain, keys, values: None, "distort must return"),
        (lambda brain, keys, values: [[1], [1, 2]], "differ in length"),
        (lambda brain, keys, values: values * math.nan, "Self.HP"),
    ],
)
def test_distortion_that_gives_no_fit_values_is_refused(ctf, distort, message):
    with pytest.raises(ContractError, match=message):
        Match(ctf, distort=distort).step()


@pytest.mark.parametrize(
    ("table", "field", "value", "message"),
    [
        ("bodies", "weapon", 10, "A body"),
        ("bodies", "id", 0, "another's id"),
        ("squads", "count", 9, "A squad"),
        ("flags", "carrier", 8, "A flag"),
        ("pickups", "weapon", -2, "A pickup"),
        ("match", "missiles", 33, "number of missiles"),
    ],
)
def test_table_that_names_a_missing_row_is_refused_until_it_is_mended(ctf, table, field, value, message):
    match = Match(ctf)
    column = getattr(match.game, table)[field]
    before = column.copy()
    column[:] = value
    with pytest.raises(ContractError, match=message):
        match.step()
    column[:] = before
    match.step()
    assert match.tick == 1


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # NumPy's, of overflows
@pytest.mark.parametrize("name", ["mp/ctf", "mp/dom", "monster/raid", "patrol/sector"])
def test_any_value_in_any_table_is_played_or_refused(name, play):
    scenario, dice, outcomes = load_scenario(name), np.random.default_rng(0), set()
    wild = {
        "f": [math.nan, math.inf, -math.inf, 1e300, -1e300, -1, 0, 999],
        "i": [-(2**31), -2, -1, 0, 1, 7, 2**31 - 1],
    }
    for seed in range(40):
        match = play(Match(scenario, seed), 3)
        tables = [table for table in vars(match.game).values() if isinstance(table, np.ndarray) and table.size]
        columns = [table[field] for table in tables for field in table.dtype.names or [...]]
        for column in (columns[place] for place in dice.integers(len(columns), size=8)):
            column[...] = dice.choice(wild.get(column.dtype.kind, [0, 1]))
        try:
            play(match, 1)
            outcomes.add("played")
        except ContractError:
            outcomes.add("refused")
    assert outcomes == {"played", "refused"}


def test_scenario_that_skipped_its_checks_is_played_or_refused(ctf):
    with pytest.raises(ContractError, match="think_every"):
        Match(replace(ctf, rules=ctf.rules.model_copy(update={"think_every": 0})))
    with pytest.raises(ContractError, match="8 points"):
        Match(replace(ctf, rules=ctf.rules.model_copy(update={"points": ctf.rules.squads["red"].spawn * 9})))
    unwalled = Map(tuple(row.replace("#", ".") for row in ctf.map.rows))
    assert any(agent["kills"] for agent in Match(replace(ctf, map=unwalled)).play().agents)
