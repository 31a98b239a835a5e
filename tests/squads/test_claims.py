"""Claims, limits and the nearest candidates, each held to a plain reckoning over random worlds."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tfaai

SEEDS = st.integers(0, 2**32 - 1)
HEAD = "kind: brain\nversion: 2\nname: t\nproduct: p\n"
BEDS = """
keys: {At: {type: point}, Tired: {type: score}}
verbs: {lie_on: [bed]}
targets:
  bed:
    max: 3
    keys: {Bed.At: {type: point}, Bed.Comfort: {type: score}, Bed.Room: {type: number, min: 0, max: 3}}
    desire: Bed.Comfort
    margin: 2
    capacity: Bed.Room
    scope: SCOPE
    nearest: {from: At, to: Bed.At}
agent:
  cadence: 0
  states:
    idle: {desire: 0.1}
    sleep: {desire: Tired, uses: bed, do: {repeat: forever, do: {lie_on: $bed}}}
"""
LIMITED = """
keys: {A: {type: score}, B: {type: score}}
difficulties: {slow: {reaction: 0.15}, slower: {reaction: 0.35}}
agent:
  cadence: 0
  states:
    idle: {desire: 0.01}
    a: {desire: A, limit: 2}
    b: {desire: B, limit: 3}
    throw: {desire: Threat.LOS, cooldown: {seconds: 0.5, scope: squad}}
  edges: [{from: "*", to: a, on: charge}, {from: "*", to: throw, on: lob}]
"""
COUNTED = """
keys: {Weight: {type: score}}
targets:
  spot: {keys: {Good: {type: score}}, desire: Good, count: Others, sums: {Load: Weight}}
agent: {cadence: 0, states: {idle: {}}}
"""


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path, loaded = tmp_path_factory.mktemp("claims") / "brain.yaml", {}

    def brain_of(text):
        if text not in loaded:
            path.write_text(text)
            loaded[text] = tfaai.load_brain(path)
        return loaded[text]

    return brain_of


@given(seed=SEEDS, scope=st.sampled_from(["squad", "world"]), beds=st.sampled_from([1, 9, 40, 300]))
def test_each_takes_the_best_of_the_nearest_with_room_in_spawn_order(load, seed, scope, beds):
    rng, brain, world = np.random.default_rng(seed), load(HEAD + BEDS.replace("SCOPE", scope)), tfaai.World()
    squads = [world.add_squad(brain) for _ in range(3)]
    agents = [squads[place].add_agent() for place in rng.integers(0, 3, 45)]
    points, comfort = rng.integers(0, 6, (beds, 3)), rng.integers(1, 9, beds) / 8  # with many ties
    room, held = rng.integers(0, 3, beds), {}
    world.offer(brain, "bed", np.arange(beds), {"Bed.At": points, "Bed.Comfort": comfort, "Bed.Room": room})
    for _ in range(4):
        newcomers = [agent for agent in agents if agent not in held and rng.random() < 0.6]
        for agent in agents:
            agent.update({"At": rng.integers(0, 6, 3).tolist(), "Tired": agent in held or agent in newcomers})
        world.step(0.1)
        for agent in newcomers:
            claims = Counter(bed for other, bed in held.items() if scope == "world" or other.squad == agent.squad)
            free = [bed for bed in range(beds) if claims[bed] < room[bed]]
            if agent.tactic == "sleep":
                held[agent] = agent["bed"]
                assert agent["bed"] in free
            assert (agent.tactic == "sleep") == bool(free)
            if free:
                nearest = sorted(free, key=lambda bed: (((points[bed] - agent["At"]) ** 2).sum(), bed))[:3]
                assert agent["bed"] in nearest
        assert {agent: agent.requests[0].params["bed"] for agent in agents if agent.requests} == held
        for agent in [agent for agent in held if rng.random() < 0.4]:
            del held[agent]
            agent.alive = False
            agent.alive = True


@given(seed=SEEDS)
def test_a_bed_that_is_left_is_found_again_in_the_same_step(load, seed):
    rng, brain, world = np.random.default_rng(seed), load(HEAD + BEDS.replace("SCOPE", "world")), tfaai.World()
    crowd = world.add_crowd(brain, 10, 10)
    world.offer(brain, "bed", np.arange(50), {"Bed.At": rng.random((50, 2)), "Bed.Comfort": 1, "Bed.Room": 1})
    for _ in range(6):
        crowd["At"], crowd["Tired"] = rng.random((100, 2)), rng.random(100) < 0.8
        for _ in range(2):
            world.step(0.1)
            assert max(Counter(crowd["bed"][crowd.tactics == 1]).values()) == 1
        assert (crowd.tactics == 1).sum() == min(50, crowd["Tired"].sum())


@given(seed=SEEDS)
def test_free_places_go_to_the_highest_scores_and_the_outbid_take_their_next_best(load, seed):
    rng, world = np.random.default_rng(seed), tfaai.World()
    crowd = world.add_crowd(load(HEAD + LIMITED), 30, 9)
    desires = rng.integers(1, 9, (2, 270)) / 8
    crowd.write(["A", "B"], desires)
    world.step(0.1)
    for squad, tactics in zip(desires.T.reshape(30, 9, 2), crowd.tactics.reshape(30, 9), strict=True):
        wishes = [[0, 1] if a >= b else [1, 0] for a, b in squad]
        while True:
            bidders = [[at for at in range(9) if wishes[at][:1] == [state]] for state in (0, 1)]
            ranked = [sorted(bidders[state], key=lambda at, state=state: (-squad[at, state], at)) for state in (0, 1)]
            if not (losers := ranked[0][2:] + ranked[1][3:]):
                break
            for at in losers:
                wishes[at].pop(0)
        assert tactics.tolist() == [wish[0] + 1 if wish else 0 for wish in wishes]


@given(seed=SEEDS)
def test_no_limit_or_squad_cooldown_is_ever_passed(load, seed):
    rng, brain, world = np.random.default_rng(seed), load(HEAD + LIMITED), tfaai.World()
    squad, throws, most = world.add_squad(brain), [], Counter()
    agents = [squad.add_agent(difficulty=rng.choice([None, "slow", "slower"])) for _ in range(10)]
    for _ in range(60):
        for agent in agents:
            if rng.random() < 0.2:
                agent.update(dict(zip(("A", "B", "Threat.LOS"), rng.random(3), strict=True)))
            agent.alive = rng.random() > 0.03
        if rng.random() < 0.3:
            rng.choice([squad, *agents[:3]]).send(rng.choice(["charge", "lob"]))
        world.step(0.1)
        most |= Counter(agent.tactic for agent in agents)
        throws += [world.time for change in world.changes if (change.kind, change.name) == ("enter", "throw")]
    assert (most["a"], most["b"]) == (2, 3)
    assert len(throws) > 2 and np.diff(throws).min() > 0.5 - 1e-9


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("size", [5, 60])
def test_counts_and_sums_are_those_of_the_others_as_each_chooses(load, version, size):
    rng, world = np.random.default_rng(size), tfaai.World()
    crowd = world.add_crowd(load(HEAD.replace("2", str(version)) + COUNTED), 1, size)
    chosen, pledged = np.full(size, -1), np.zeros(size)
    for _ in range(5):
        good, weights = rng.random((size, 4)), rng.random(size)
        crowd["Weight"] = weights
        crowd.offer("spot", np.tile(np.arange(4), (size, 1)), {"Good": good})
        world.step(0.1)
        for agent in range(size):
            chosen[agent], pledged[agent] = good[agent].argmax(), weights[agent]
            others = [pledged[other] for other in range(size) if other != agent and chosen[other] == chosen[agent]]
            assert crowd["Others"][agent] == len(others)
            in_order = np.add.accumulate([0.0, *others])[-1]
            assert crowd["Load"][agent] == (in_order if version == 1 else pytest.approx(in_order, abs=1e-12))


def test_an_explanation_does_not_say_that_nothing_is_offered_when_all_is_full(load):
    brain, world = load(HEAD + BEDS.replace("SCOPE", "world")), tfaai.World()
    agents = [world.add_agent(brain) for _ in range(2)]
    world.offer(brain, "bed", {1: {"Bed.Comfort": 1, "Bed.Room": 1}})
    for agent in agents:
        agent["Tired"] = 1
    world.step(0.1)
    assert "bed: none, with none on offer that has room" in str(agents[1].explain())
