"""Explanations, diagrams and traces of brains that remember, count and share."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import tfaai

GUARD = Path(__file__).with_name("guard.yaml")
SEES = {"Threat.LOS": 1, "Enemy.Position": (1, 2)}
IDLE = "version: 2\nagent:\n  select: {margin: 0.01}\n  states:\n    idle: {desire: 0.2}\n"
BEDS = f"""{IDLE}    sleep: {{desire: score(bed), uses: bed}}
keys: {{Self.At: {{type: point}}}}
targets:
  bed:
    keys: {{Bed.At: {{type: point}}, Bed.Soft: {{type: score}}}}
    desire: Bed.Soft
    capacity: 1
    scope: world
"""


@pytest.fixture(scope="module")
def guard():
    return tfaai.load_brain(GUARD)


def squad_of(brain, size, *senses, steps=1):
    """The first agents are each given some senses."""
    world = tfaai.World()
    squad = world.add_squad(brain)
    agents = [squad.add_agent() for _ in range(size)]
    for agent, values in zip(agents, senses, strict=False):
        agent.update(values)
    for _ in range(steps):
        world.step(0.1)
    return world, agents


def candidate(found, state):
    return next(each for level in found["levels"] for each in level["candidates"] if each["state"] == state)


def changes(agent, state):
    """By key. Each is held to its word: given back, it makes the state the pick."""
    found = {change["key"]: change for change in agent.explain(why_not=state)["why_not"]["changes"]}
    for key, change in found.items():
        again = agent.explain(why_not=state, given={key: change["value"]})["why_not"]
        assert again["obstacle"] is None or "already the best" in again["text"], change
    return found


def test_computed_key_shows_its_value_and_what_it_is_made_of(guard):
    world, (agent,) = squad_of(guard, 1, SEES)
    agent["Enemy.Position"] = (3, 4)
    before, found = world.snapshot(), agent.explain()
    assert world.snapshot() == before and json.loads(json.dumps(found, allow_nan=False)) == found
    computed = {entry["key"]: entry for entry in found["computed"]}
    assert (found["keys"]["Range"], found["keys"]["LastSeen"]) == (5, [3, 4, 0])
    assert (computed["LastSeen"]["text"], computed["LastSeen"]["while"]) == ("Enemy.Position", "Threat.LOS")
    assert "InDanger = 0: Self.HP < 0.3 and Threat.LOS  [Self.HP = 1, Threat.LOS = 1]" in str(found)
    assert "[Self.Position = (0, 0, 0), Enemy.Position = (3, 4, 0)]" in str(found)


def test_sum_lists_its_parts(guard):
    _, (agent,) = squad_of(guard, 1, {"Self.HP": 0.5})
    (term,) = candidate(agent.explain(), "sleep")["rules"][0]["terms"]
    parts = {part["text"]: part["value"] for part in term["parts"]}
    assert parts == pytest.approx({"score(bed)": 0, "Self.HP": 0.5, "Hunger": 0.001})


def test_why_not_looks_through_a_computed_key_to_the_distance_between_points(guard):
    _, (agent,) = squad_of(guard, 1, SEES)
    change = changes(agent, "grenade")["Enemy.Position"]
    assert change["text"] == "Enemy.Position at least 8.01 away from Self.Position"
    assert math.hypot(*change["value"]) == pytest.approx(8.01) and change["now"] == [1, 2, 0]
    _, (agent,) = squad_of(guard, 1, {"Threat.LOS": 1, "Enemy.Position": (1000, 1007), "Self.Position": (1000, 1000)})
    assert changes(agent, "melee")["Self.Position"]["text"] == "Self.Position within 2.99 of Enemy.Position"
    assert changes(agent, "flee")["Self.HP"]["text"] == "Self.HP at 0.299 or below"


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("Gold / 4 + 3 == 1003.25", "Gold at 4001"),
        ("abs(Gold - 2 * Price) < 1", "Gold from 245.2 to 246.8"),
        ("Spare >= 77", "Gold at 200 or above"),
        ("Home.y > 40", "Home.y at 40.1 or above"),
        ("distance(Home, [30, 40]) <= 5", "Home within 5 of [30, 40, 0]"),
    ],
)
def test_why_not_solves_arithmetic_for_an_input(brain, rule, text):
    number = "type: number, min: 0, max: 1000000"
    keys = f"Gold: {{{number}}}, Price: {{{number}, default: 123}}, Spare: {{{number}, value: Gold - Price}}"
    _, (agent,) = squad_of(brain(f"{IDLE}    buy: {{desire: '{rule}'}}\nkeys: {{{keys}, Home: {{type: point}}}}"), 1)
    found = [change["text"] for change in changes(agent, "buy").values()]
    assert text in found


def test_memories_and_the_brains_own_keys_are_inputs(guard):
    world, (agent,) = squad_of(guard, 1)
    assert agent.explain()["keys"]["since(Threat.LOS)"] is None and "since(Threat.LOS) = never" in str(agent.explain())
    change = changes(agent, "search")["since(Threat.LOS)"]
    assert (change["of"], change["now"], change["value"]) == ("memory", None, 19.9)
    found = agent.explain(given={"since(Threat.LOS)": 3, "LastSeen": (5, 6)})
    assert found["after"][0] == "search" and found["keys"]["LastSeen"] == found["given"]["LastSeen"] == [5, 6, 0]
    agent.update({"Threat.LOS": 1, "Enemy.Position": (20, 0), "Grenades": 0})
    world.step(0.1)
    assert changes(agent, "grenade")["Grenades"]["of"] == "brain"
    agent["Threat.LOS"] = 0
    world.step(2)
    assert agent.explain()["keys"]["since(Threat.LOS)"] == pytest.approx(2)
    assert agent.explain(given={"since(Threat.LOS)": "never"})["after"] == ["idle"]


def test_squad_explains_its_own_memory_and_that_of_its_agents(brain):
    squad = "squad: {states: {calm: {desire: 0.2}, wary: {desire: since(max(Threat.LOS)) < 9}, sure: {desire: RULE}}}"
    _, agents = squad_of(brain(IDLE + squad.replace("RULE", "min(since(Threat.Focus) < 4)")), 2)
    assert changes(agents[0].squad, "wary")["since(max(Threat.LOS))"]["value"] == 8.99
    assert changes(agents[0].squad, "sure")["since(Threat.Focus)"]["text"].endswith("3.99 or below for every agent")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"Range": 2}, "Give what it is made of: Self.Position, Enemy.Position."),
        ({"Enemy.Position": 2}, "it takes a point"),
        ({"Enemy.Position": (1, math.nan)}, "Enemy.Position.y"),
        ({"since(Threat.LOS)": -1}, "seconds from 0 up"),
        ({"since(Threat.LoS)": 1}, "Did you mean 'since(Threat.LOS)'?"),
    ],
)
def test_what_cannot_be_supposed_is_refused_with_advice(guard, given, words):
    with pytest.raises(tfaai.ContractError) as refusal:
        squad_of(guard, 1)[1][0].explain(given=given)
    assert words in str(refusal.value)


def test_gate_with_hysteresis_says_which_rule_shuts_it(guard):
    between = {"Threat.LOS": 1, "Enemy.Position": (3.5, 0)}
    _, (inside, outside) = squad_of(guard, 2, SEES, between)
    assert inside.explain(given=between)["after"] == ["melee"]
    assert "until its enter rule holds (Range < 3)" in candidate(outside.explain(), "melee")["text"]
    left = candidate(inside.explain(given={"Enemy.Position": (5, 0)}), "melee")
    assert left["kept_out"] == "gate" and "its exit rule holds (Range > 4)" in left["text"]
    assert [rule["field"] for rule in left["rules"]] == ["desire", "gate", "gate_exit"]


def test_limit_says_who_has_the_places(guard):
    world = tfaai.World()
    world.add_agent(guard)
    squad = world.add_squad(guard)
    agents = [squad.add_agent() for _ in range(3)]
    for agent in agents:
        agent.update(SEES)
    world.step(0.1)
    found = agents[2].explain(why_not="melee")
    assert found["why_not"]["obstacle"] == "limit" and candidate(found, "melee")["limit"] == 2
    assert "its 2 places are taken until one of agents 1 and 2 leaves it" in found["why_not"]["text"]


def test_squad_cooldown_says_until_when(guard):
    far = {"Threat.LOS": 1, "Enemy.Position": (20, 0)}
    _, agents = squad_of(guard, 2, far, far, steps=5)
    kept = candidate(agents[1].explain(), "grenade")
    assert (kept["kept_out"], kept["ready"]) == ("squad_cooldown", pytest.approx(6.1))
    assert kept["text"] == "the squad's cooldown for it runs until 6.1 s"


def test_one_who_is_outbid_is_told_of_the_cooldown_if_places_are_left(brain):
    throws = "    throw: {desire: Threat.LOS, limit: 2, cooldown: {seconds: 6, scope: squad}}"
    _, agents = squad_of(brain(IDLE + throws), 2, {"Threat.LOS": 0.8}, {"Threat.LOS": 0.9}, steps=0)
    assert candidate(agents[0].explain(), "throw")["text"] == "the squad's cooldown for it runs until 6 s"


def test_limit_from_a_key_is_an_input(brain):
    keys = "keys: {Places: {type: number, min: 0, max: 9, scope: squad}}"
    _, (agent,) = squad_of(brain(f"{IDLE}    attack: {{limit: Places}}\n{keys}"), 1)
    assert candidate(agent.explain(), "attack")["text"] == "its limit is 0, so it has no place"
    assert changes(agent, "attack")["Places"]["text"] == "Places at 1 or above"


def test_uses_says_that_other_squads_have_left_no_room(brain):
    world, sleeper = tfaai.World(), brain(BEDS)
    early, late = world.add_agent(sleeper), world.add_agent(sleeper)
    assert "is on offer" in candidate(late.explain(), "sleep")["text"]
    world.offer(sleeper, "bed", {7: {"Bed.At": (1, 2), "Bed.Soft": 0.9}})
    for _ in range(2):
        world.step(0.1)
        found = late.explain()
        assert (early.tactic, candidate(found, "sleep")["kept_out"]) == ("sleep", "uses")
        assert candidate(found, "sleep")["text"] == "no candidate of bed has room" and "7 (0.90, full)" in str(found)
    (bed,) = early.explain()["targets"][0]["candidates"]
    assert bed["has_room"] and bed["keys"] == {"Bed.At": [1, 2, 0], "Bed.Soft": 0.9}


@pytest.mark.parametrize("nearest", ["", "    nearest: {from: Self.At, to: Bed.At}\n"])
def test_large_shared_offer_lists_the_best_and_its_chosen_candidate_can_be_supposed(brain, nearest):
    world, sleeper, ids = tfaai.World(), brain(BEDS + nearest), np.arange(5000)
    agent = world.add_agent(sleeper)
    agent["Self.At"] = (4999, 0)
    world.offer(sleeper, "bed", ids, {"Bed.At": np.c_[ids, 0 * ids], "Bed.Soft": ids / 50_000})
    world.step(0.1)
    (target,) = agent.explain()["targets"]
    assert (target["chosen"], target["weighed"], len(target["candidates"])) == (
        4999,
        *((8, 8) if nearest else (5000, 128)),
    )
    assert {bed["id"]: bed["keys"]["Bed.At"][0] for bed in target["candidates"]}[4999] == 4999
    assert changes(agent, "sleep")["Bed.Soft"]["of"] == "target"


def test_delayed_edge_says_when_it_fires(guard):
    _, agents = squad_of(guard, 2, SEES, steps=3)
    found = agents[1].explain(why_not="help")
    (edge,) = found["edges"]
    assert (edge["delay"], edge["text"]) == ("0.4", "has heard alarm, and its delay runs until 0.6 s")
    assert found["why_not"]["text"].endswith("A delayed edge leads to help at 0.6 s.")


def test_nested_wait_is_named_as_what_holds_the_outer_level(guard):
    world, (agent,) = squad_of(guard, 1, {"Threat.LOS": 1, "Enemy.Position": (6, 0)})
    agent["Threat.LOS"] = 0
    world.step(1)
    agent.send("shot_at")
    world.step(0.1)
    agent.update({"Threat.LOS": 1, "Self.HP": 0.1})
    found = agent.explain(why_not="flee")
    assert found["levels"][0]["text"] == "search.dodge must finish first, which holds search too"
    assert found["why_not"]["obstacle"] == "wait" and "already the best" in found["why_not"]["text"]


def test_new_nodes_are_shown_and_a_disabled_state_is_not(guard):
    found = squad_of(guard, 1, SEES)[1][0].explain()
    texts = [node["text"].split()[0] for node in found["trees"][0]["nodes"]]
    assert texts == ["while", "repeat", "random", "strike", "shout"] and "dance" not in str(found)


def test_command_takes_a_point_and_a_memory(cli, guard, tmp_path):
    world, _ = squad_of(guard, 1)
    with world.record(tmp_path / "a.replay"):
        world.step(1)
    given = ["--given", "Enemy.Position=3,4", "--given", "since(Threat.LOS)=2"]
    found = json.loads(cli("explain", "a.replay", "--agent", 0, "--json", *given).out)
    assert (found["keys"]["Range"], found["after"][0]) == (5, "search")
    assert found["keys"]["since(Threat.LOS)"] == pytest.approx(2)


def test_diagram_shows_what_bars_a_state_and_an_edges_delay(cli):
    text = cli("diagram", GUARD).out
    for words in ("opens if Range", "shuts if Range", "at most 2", "every 6 s", "uses bed", "on alarm delayed 0.4 s"):
        assert words in text


def test_trace_reads_points_and_the_brains_keys_from_a_log(cli, tmp_path):
    log = "time,Threat.LOS,Enemy.Position.x,Enemy.Position.y,Grenades\n1,1,2,0,\n2,1,20,0,0\n3,1,0,20,1\n4,0,,,\n"
    (tmp_path / "log.csv").write_text(log)
    outcome = cli("trace", GUARD, "log.csv", "--json")
    assert outcome.status == 0, outcome.err
    assert [json.loads(line)["tactic"] for line in outcome.out.splitlines()] == ["melee", "idle", "grenade", "search"]
