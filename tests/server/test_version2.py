"""Points, shared offers, moves, parameters and patched saves, through a real server."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import tfaai
from tests.server.conftest import CAMP, NUMBERS, Server
from tests.server.test_ticks import DOCS, changes_of

HAMLET, NAME = Path(__file__).with_name("hamlet.yaml"), "test/hamlet"
ALONE = {"kind": "agent", "brain": NAME}
# Agents 0 and 1 in squad 0, agent 2 alone in squad 1, and a crowd of agents 3 to 6 in squads 2 and 3.
SPAWN = [
    {"kind": "squad", "brain": NAME},
    *[{"kind": "agent", "squad": 0}] * 2,
    ALONE,
    {"kind": "crowd", "brain": NAME, "squads": 2, "size": 2},
]


@pytest.fixture(scope="module")
def hamlet(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("hamlet"), HAMLET, CAMP)) as running:
        yield running
        assert running.complaints == []


@pytest.fixture
def host(hamlet):
    with hamlet.client(name := f"world-{next(NUMBERS)}") as client:
        client.create(7)
        client.name = name
        yield client
        client.delete()


def read(host, *keys, agent=0, **tick):
    return list(host.step(0.1, agents=[{"id": agent, "read": keys}], **tick)["read"][0]["values"].values())


def homes(host):
    members = host.members()
    return [squad["id"] for squad in members["squads"]], {agent["id"]: agent["squad"] for agent in members["agents"]}


@pytest.mark.parametrize("binary", [False, True], ids=["json", "binary"])
def test_served_and_local_worlds_have_the_same_changes_readings_and_digests(hamlet, host, binary):
    dice, world, brain = np.random.default_rng(1), tfaai.World(7), tfaai.load_brain(HAMLET)
    squad = world.add_squad(brain)
    agents = [squad.add_agent(), squad.add_agent(), world.add_agent(brain)]
    crowd, verbs = world.add_crowd(brain, 2, 2), set()
    with hamlet.client(host.name, binary=binary) as client:
        for number in range(30):
            beds, soft, places, spot = dice.random((3, 2)), dice.random(3), dice.random((4, 3)), dice.random(2).tolist()
            answered = [each for who in (*agents, *crowd.agents) for each in who.requests if dice.random() < 0.5]
            for request in answered:
                request.succeed()
            world.offer(brain, "bed", [5, 6, 7], {"Bed.At": beds, "Bed.Soft": soft})
            world["Well"] = squad["Camp"] = agents[0]["At"] = spot
            crowd["At"], crowd["Camp"] = places, beds[:2]
            crowd.offer("bed", [[8], [9], [-1], [-1]], {"Bed.At": places[:, None]})
            squad.offer("bed", {1: {"Bed.At": spot}, 2: {"Bed.At.z": 4}})
            agents[0]["Tired"] = tired = dice.random()
            crowd["Tired"] = 0.6
            agents[1].squad = home = world.squads[number // 4 % 2]
            world.step(0.1)
            senses = {"At": places, "Camp": beds[:2].tolist(), "Tired": 0.6}
            own = {"bed": {"ids": [8, 9, -1, -1], "senses": {"Bed.At": places}}}
            shared = {"bed": [{"id": 1, "senses": {"Bed.At": spot}}, {"id": 2, "senses": {"Bed.At.z": 4}}]}
            reply = client.step(
                0.1,
                spawn=[] if number else SPAWN,
                succeeded=[request.id for request in answered],
                offers={NAME: {"bed": {"ids": [5, 6, 7], "senses": {"Bed.At": beds, "Bed.Soft": soft}}}},
                world={"Well": spot},
                crowds=[{"id": 0, "senses": senses, "offers": own, "read": ["At", "Far"]}],
                squads=[{"id": 0, "senses": {"Camp": spot}, "offers": shared}],
                agents=[
                    {"id": 0, "senses": {"At": spot, "Tired": tired}, "read": ["At", "At.y", "Well", "Naps"]},
                    {"id": 1, "squad": home.id},
                ],
            )
            assert reply["changes"] == json.loads(json.dumps(changes_of(world)))
            of_crowd, of_agent = (reading["values"] for reading in reply["read"])
            assert (of_crowd["At"] == places.ravel()).all() and (of_crowd["Far"] == crowd["Far"]).all()
            assert of_agent == {"At": [*spot, 0], "At.y": spot[1], "Well": [*spot, 0], "Naps": agents[0]["Naps"]}
            verbs |= {change["name"] for change in reply["changes"]}
    assert host.status()["digest"] == world.digest() and {"walk", "lie_on"} <= verbs


def test_a_brain_is_described_with_its_points_and_settings(host):
    brain = host.brains()[NAME]
    assert brain["keys"]["Well"].items() >= {"type": "point", "scope": "world", "default": [1, 2, 3]}.items()
    assert "Well.x" not in brain["keys"] and brain["keys"]["Tired"]["writer"] == "brain"
    assert (brain["settings"], brain["verbs"]["walk"]) == ({"sleepy": 0.5}, ["to"])
    assert brain["targets"]["bed"]["keys"] == ["Bed.At.x", "Bed.At.y", "Bed.At.z", "Bed.Soft"]


def to_world(offered):
    return {"offers": {NAME: {"bed": offered}}}


@pytest.mark.parametrize(
    ("tick", "words"),
    [
        ({"agents": [{"id": 0, "senses": {"At": 3}}]}, "agents[0]: 'At' cannot be 3: it takes a point"),
        ({"agents": [{"id": 0, "senses": {"At": [1, None]}}]}, "'At.y' cannot be None"),
        ({"agents": [{"id": 0, "senses": {"At": [1, 2, 1e101]}}]}, "'At.z' cannot be 1e+101"),
        ({"agents": [{"id": 0, "senses": {"Att": [1, 2]}}]}, "Did you mean 'At'?"),
        ({"agents": [{"id": 0, "senses": {"Far": 1}}]}, "written by the runtime"),
        ({"agents": [{"id": 0, "senses": {"Bed.At": [1, 2]}}]}, "Send it in 'offers'"),
        ({"squads": [{"id": 0, "read": ["At"]}]}, "has agent scope"),
        ({"world": {"Well": [1, 2, 3, 4]}}, "world: 'Well' cannot be"),
        ({"crowds": [{"id": 0, "senses": {"At": [1, 2, 3]}}]}, "needs 8 or 12 numbers"),
        ({"crowds": [{"id": 0, "senses": {"Camp": [[1, 2], [1, 2, 3]]}}]}, "needs 2 points, all of two"),
        ({"offers": {"test/hamlat": {}}}, "Did you mean 'test/hamlet'?"),
        ({"offers": {NAME: {"bad": []}}}, "Did you mean 'bed'?"),
        (to_world([{"id": 1}, {"id": 1}]), "Candidate 1 is offered twice"),
        (to_world({"ids": [2, 3, 2]}), "Candidate 2 is offered twice"),
        (to_world([{"id": -1}]), "offers.test/hamlet.bed[0].id cannot be -1"),
        (to_world({"id": [1]}), "offers.test/hamlet.bed.id is not a field"),
        (to_world({"ids": [1], "senses": {"Bed.Att": [1, 2]}}), "Did you mean 'Bed.At'?"),
        (to_world({"ids": [1], "senses": {"Bed.Soft": 2}}), "'Bed.Soft' cannot be 2"),
        (to_world({"ids": np.arange(100_001)}), "at most 100000 candidates"),
        ({"agents": [{"id": 0, "squad": 9}]}, "There is no squad 9"),
        ({"agents": [{"id": 0, "squad": 2}]}, "into or out of one"),
        ({"agents": [{"id": 3, "squad": 0}]}, "into or out of one"),
        ({"agents": [{"id": 2, "squad": 0}, {"id": 0, "squad": 1}]}, "agents[1]: Squad 1 goes when its one agent"),
        ({"spawn": [ALONE], "agents": [{"id": 7, "squad": 0}, {"id": 0, "squad": 4}]}, "Squad 4 goes"),
        ({"spawn": [{"kind": "squad", "brain": "test/camp"}], "agents": [{"id": 0, "squad": 4}]}, "has 'test/camp'"),
    ],
)
def test_a_faulty_tick_is_refused_whole(host, tick, words):
    host.step(0.1, spawn=SPAWN)
    before = host.status()
    with pytest.raises(tfaai.ContractError) as refusal:
        host.step(0.1, **{"world": {"Well": [9, 9]}, **to_world([{"id": 4}]), **tick})
    assert words in str(refusal.value) and host.status() == before


def test_a_squad_of_one_goes_with_its_agent_unless_another_has_joined_it(host):
    host.step(0.1, spawn=[ALONE] * 3, agents=[{"id": 0, "squad": 1}, {"id": 1, "squad": 2}, {"id": 2, "squad": 2}])
    assert homes(host) == ([1, 2], {0: 1, 1: 2, 2: 2})
    host.step(0.1, agents=[{"id": 0, "squad": 2}, {"id": 1, "squad": 1}])
    assert homes(host) == ([1, 2], {0: 2, 1: 1, 2: 2})
    reply = host.step(0.1, spawn=[ALONE], squads=[{"id": 3, "read": ["Camp"]}], agents=[{"id": 3, "squad": 1}])
    assert reply["read"] == []
    with pytest.raises(tfaai.TfaaiError, match="Squad 3 has been removed"):
        host.step(0.1, agents=[{"id": 0, "squad": 3}])


def test_an_observer_sees_points_and_moves_and_no_offer(hamlet, host):
    host.step(0.1, spawn=SPAWN, squads=[{"id": 0, "senses": {"Camp": [4, 2]}}], **to_world([{"id": 31337}]))
    replica = tfaai.Replica()
    with closing(hamlet.client(host.name, "observer").updates()) as updates:
        cues = replica.apply(full := next(updates))
        assert dict(cues[0].params) == {"to": (4, 2, 0)} and "31337" not in full
        host.step(0.1, agents=[{"id": 0, "squad": 1}, {"id": 2, "squad": 0}])
        assert replica.apply(update := next(updates)) == []
    assert json.loads(update)["agents"] == [[0, 1, "idle"], [2, 0, "idle"]]
    assert {number: agent.squad for number, agent in replica.agents.items()} == homes(host)[1]


def test_parameters_hold_for_one_world_and_may_come_before_the_first_spawn(hamlet, host):
    assert host.reload(NAME, params={"sleepy": 0.9}) == host.status()
    host.step(0.1, spawn=[ALONE], agents=[{"id": 0, "senses": {"Tired": 0.6}}], **to_world([{"id": 1}]))
    assert host.members()["agents"][0]["active"] == ["idle"]
    with hamlet.client("other") as other:
        other.create()
        assert [each.brains()[NAME]["settings"]["sleepy"] for each in (host, other)] == [0.9, 0.5]
    with pytest.raises(tfaai.TfaaiError, match="Did you mean 'sleepy'"):
        host.reload(NAME, params={"sleep": 0.1})
    host.reload(NAME, HAMLET.read_text(), {"sleepy": 0.1})
    host.step(0.1)
    assert host.members()["agents"][0]["active"] == ["sleep"]


def test_a_reload_reports_its_losses(host):
    host.step(0.1, spawn=[ALONE] * 2, agents=[{"id": 0, "senses": {"Naps": 3}}])
    edit = HAMLET.read_text().replace("Naps", "Rests")
    (loss,) = [loss for loss in host.reload(NAME, edit)["losses"] if loss["name"] == "Naps"]
    assert loss["brain"] == NAME and "Naps" in loss["message"]
    assert "losses" not in host.reload(NAME, edit)


def test_a_save_opens_with_its_own_brain_or_with_the_servers_patched_one(start, host, tmp_path):
    host.step(0.1, spawn=[ALONE], agents=[{"id": 0, "senses": {"Naps": 3}}])
    patch = HAMLET.read_text().replace("Naps: {type", "Rests: {was: Naps, type").replace("Naps: 1", "Rests: 1")
    (tmp_path / "patch.yaml").write_text(patch.replace("idle:", "loaf:"))
    with start(CAMP, brain=tmp_path / "patch.yaml").client("later") as later:
        later.create()
        assert "losses" not in later.restore(host.snapshot()) and read(later, "Naps") == [3]
        losses = later.restore(host.snapshot(), [NAME, "test/camp"])["losses"]
        assert [loss["name"] for loss in losses if loss["kind"] == "state"] == ["idle"] and read(later, "Rests") == [3]
        with pytest.raises(tfaai.ContractError, match="Did you mean 'test/hamlet'"):
            later.restore(host.snapshot(), ["test/hamlat"])


def test_a_checkpoint_keeps_settings_and_an_offer_that_came_before_any_spawn(start, tmp_path):
    first = start("--state", tmp_path / "state", brain=HAMLET)
    with first.client("w") as host:
        host.create()
        host.reload(NAME, params={"sleepy": 0.1})
        host.step(0.1, world={"Well": [3, 4]}, **to_world([{"id": 4}]))
        digest = host.checkpoint()["digest"]
    first.close()
    with start("--state", tmp_path / "state", brain=HAMLET).client("w") as host:
        assert host.status()["digest"] == digest
        host.step(0.1, spawn=[ALONE], agents=[{"id": 0, "senses": {"Tired": 0.2}}])
        assert read(host, "bed", "Far") == [4, 5] and host.members()["agents"][0]["active"] == ["sleep"]


def test_withdrawing_an_offer_that_was_never_made_is_no_fault(host):
    assert host.step(0.1, world={"Well": [3, 4]}, **to_world([]))["tick"] == 1
    assert read(host, "Well", spawn=[ALONE]) == [[3, 4, 0]]


def test_a_brain_that_has_only_an_offer_can_be_listed_observed_and_reloaded(hamlet, host):
    host.step(0.1, **to_world([{"id": 4}]))
    with closing(hamlet.client(host.name, "observer").updates()) as updates:
        assert json.loads(next(updates))["agents"] == host.members()["agents"] == []
    host.reload(NAME, params={"sleepy": 0.1})
    host.step(0.1, spawn=[ALONE], agents=[{"id": 0, "senses": {"Tired": 0.2}}])
    assert read(host, "bed") == [4] and host.members()["agents"][0]["active"] == ["sleep"]


def test_the_shared_offers_in_the_protocol_page_are_accepted(host):
    section = (DOCS / "protocol.md").read_text("utf-8").partition("### Shared offers")[2]
    tick = json.loads(section.split("```")[1].removeprefix("js"))
    host.step(0.1, spawn=SPAWN)
    reply = host.step(**tick, agents=[{"id": who, "senses": {"Tired": 1}, "read": ["bed"]} for who in (0, 2)])
    assert [reading["values"]["bed"] for reading in reply["read"]] == [9, 7]


def test_the_largest_offer_is_taken_as_columns(hamlet, host):
    beds = {
        "ids": np.arange(100_000),
        "senses": {"Bed.At": np.ones((100_000, 2)), "Bed.Soft": np.linspace(0, 1, 100_000)},
    }
    with hamlet.client(host.name, binary=True) as client:
        client.step(0.1, spawn=[ALONE], agents=[{"id": 0, "senses": {"Tired": 1}}], **to_world(beds))
        assert read(client, "bed", "Bed.At") == [99_999, [1, 1, 0]]
