"""Offers by squads and the world, and agents that change squad."""

import numpy as np
import pytest

import tfaai
from tests.patches.conftest import brain, brain_file  # noqa: F401
from tests.replays.forging import repacked, rewritten

CAMP = """
keys: {Stock: {type: number, min: 0, max: 9, scope: squad, writer: brain}}
targets:
  bed:
    keys:
      Bed.At: {type: point}
      Bed.Size: {type: score, default: 0.5}
      Bed.Kind: {type: tag, values: [straw, down]}
    desire: Bed.Size
verbs: {lie_on: [bed], muster: []}
squad: {states: {rest: {do: muster}}}
agent: {states: {sleep: {do: {lie_on: $bed}}}}
"""
BEDS = {4: {"Bed.At": (1, 2)}, 9: {"Bed.At": (3, 4, 5), "Bed.Size": 1, "Bed.Kind": "down"}}


@pytest.fixture
def camp(brain):  # noqa: F811
    return brain(CAMP)


@pytest.mark.parametrize("who", ["agent", "squad", "world"])
def test_a_mapping_and_both_kinds_of_array_offer_the_same(camp, who):
    by_key = {"Bed.At": [(1, 2, 0), (3, 4, 5)], "Bed.Size": [0.5, 1], "Bed.Kind": ["straw", "down"]}
    digests = set()
    for offer in [(BEDS,), ([4, 9], by_key), (np.array([4, 9]), [[1, 3], [2, 4], [0, 5], [0.5, 1], [0, 1]])]:
        world = tfaai.World()
        agent = world.add_agent(camp)
        world.offer(camp, "bed", *offer) if who == "world" else getattr(agent, who, agent).offer("bed", *offer)
        world.step(0.1)
        digests.add(world.digest())
        assert (agent["bed"], agent["Bed.At"], agent["Bed.Kind"]) == (9, (3, 4, 5), "down")
    assert len(digests) == 1 and camp.targets["bed"].keys[:4] == ("Bed.At.x", "Bed.At.y", "Bed.At.z", "Bed.Size")


def test_a_crowd_is_offered_points(camp):
    world = tfaai.World()
    crowd = world.add_crowd(camp, 1, 2)
    crowd.offer("bed", [[4], [9]], {"Bed.At": [[(1, 2)], [(3, 4)]]})
    world.step(0.1)
    assert crowd["Bed.At"].tolist() == [[1, 2, 0], [3, 4, 0]]


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        (({1: {}, 7: {"Bed.Size": 2}},), "'Bed.Size' cannot be 2.0 for candidate 7"),
        (({7: {"Bed.At": 2}},), "takes a point"),
        (({7: {"Bed.Kind": 1}},), "one of its values"),
        (({7: {"Bed.Ar": (1, 2)}},), "Did you mean 'Bed.At'"),
        (({-1: {}},), "A candidate's id"),
        (([7],), "and then their values"),
        (({7: {}}, {}), "Candidates are a mapping"),
        (([7, 7], {}), "offered twice"),
        (([7, 8], {"Bed.At": np.zeros((3, 2))}), r"shape \(2, 2\) or \(2, 3\)"),
        ((np.arange(100_001), {}), "at most 100000"),
        ((dict.fromkeys(range(100_001), BEDS[4]),), "at most 100000"),
    ],
)
def test_a_wrong_offer_is_refused_and_brings_no_brain_in(camp, offer, cause):
    world = tfaai.World()
    with pytest.raises(tfaai.ContractError, match=cause):
        world.offer(camp, "bed", *offer)
    assert world.digest() == tfaai.World().digest()


def test_the_largest_offer_may_come_before_the_first_spawn(camp, tmp_path):
    world = tfaai.World()
    with world.record(tmp_path / "game.replay"):
        world.offer(camp, "bed", dict.fromkeys(range(99_999), BEDS[4]) | {10**12: BEDS[9]})
        world.step(0.1)
        assert world.squads == [] and world.changes == []
        world.restore(world.snapshot())
        agent = world.add_agent(camp)
        world.step(0.1)
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert agent["bed"] == 10**12 and replay.verify() is None


def test_an_agent_moves_with_its_state_and_its_own_squad_goes(camp, tmp_path):
    world = tfaai.World()
    agent, squad = world.add_agent(camp), world.add_squad(camp)
    mate, left = squad.add_agent(), agent.squad
    squad["Stock"] = 3
    with world.record(tmp_path / "game.replay"):
        world.step(0.1)
        requests = agent.requests
        agent.squad = squad
        world.step(0.1)
    assert (squad.agents, agent["Stock"], agent.requests, world.squads) == ([agent, mate], 3, requests, [squad])
    assert [change[:3] for change in world.changes] == [("cancel", left, "muster"), ("exit", left, "rest")]
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert replay.verify() is None and replay.explain("agent", 0, 2) and replay.compare(camp) == []


def test_an_agent_moves_only_to_a_free_squad_of_its_brain_and_world(camp, brain):  # noqa: F811
    world = tfaai.World()
    agent, crowd, other = world.add_agent(camp), world.add_crowd(camp, 1, 1), world.add_squad(brain(CAMP + "name: b"))
    for who, squad in [(agent, other), (agent, crowd.squads[0]), (crowd.agents[0], agent.squad), (agent, agent)]:
        with pytest.raises(tfaai.ContractError):
            who.squad = squad
    with pytest.raises(tfaai.ContractError, match="its own world"):
        agent.squad = tfaai.World().add_squad(camp)
    gone = world.add_squad(camp)
    gone.remove()
    with pytest.raises(tfaai.TfaaiError):
        agent.squad = gone


def test_a_move_from_a_callback_waits_until_all_are_served_and_ends_the_old_squads_controller(camp):
    world, log = tfaai.World(), []
    agent, squad = world.add_agent(camp), world.add_squad(camp)

    def lie_on(bed):
        agent.squad = squad
        log.append(agent.squad is squad)
        while True:
            yield

    def muster():
        try:
            yield
        finally:
            log.append("dismissed")

    tfaai.Controller(agent, handlers={"lie_on": lie_on})
    tfaai.Controller(agent.squad, handlers={"muster": muster})
    for _ in range(2):
        world.step(0.1)
    assert log == [False, "dismissed"] and agent.squad is squad


def test_an_edit_that_writes_a_hosts_key_too_is_given_only_the_hosts_changes(brain, tmp_path):  # noqa: F811
    text = "keys: {Need: {type: score}}\nagent: {select: {margin: 0}, states: {a: {desire: 0.5}, b: {desire: Need}}}"
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    with world.record(tmp_path / "game.replay"):
        for agent["Need"] in (0, 1, 1, 1, 1):
            world.step(1)
    replay = tfaai.load_replay(tmp_path / "game.replay")
    assert replay.compare(brain(text, ("score", "score, writer: brain"))) == []
    fading = replay.compare(brain(text, ("score", "score, writer: brain, rate: -0.2")))
    assert [(found.frame, found.edited) for found in fading] == [(4, ["a"])]


@pytest.mark.parametrize(
    "act",
    [
        ["offer", ["squad", 0], "bed", ["Bed.Size"], [1, 2], [0.5]],
        ["offer", ["squad", 0], "bed", ["Bed.Size"], [1], [7.0]],
        ["offer", ["squad", 0], "cot", [], [], []],
        ["offer", ["agent", 0], "bed", [], [], []],
        ["offer_to_world", 1, "bed", [], [1], []],
        ["offer_to_world", 0, "bed", None, {"1": 2}, b""],
        ["move", ["agent", 0], 5],
        ["move", ["agent", 0], 2**40],
        ["move", ["squad", 0], 0],
        ["write", ["squad", 0], "Stock", [1.0, 2.0]],
        ["write", ["agent", 0], "bed", [1.0]],
        ["write", ["squad", 0], ["Stock"], None],
    ],
)
def test_a_forged_act_is_refused(camp, tmp_path, act):
    world = tfaai.World()
    world.add_agent(camp)
    with world.record(tmp_path / "game.replay"):
        world.step(0.1)
    replay = rewritten(tmp_path / "game.replay", acts=repacked(lambda _: [[0.1, act]]))
    with pytest.raises(tfaai.SnapshotError, match="not sound"):
        replay.verify()
    with pytest.raises(tfaai.TfaaiError):
        replay.compare(camp)
