import numpy as np
import pytest

import tfaai

HUNTER = """
verbs: {shoot: [at]}
targets:
  foe:
    max: 3
    keys: {Near: {type: score}, HP: {type: number, min: 0, max: 100, default: 100}}
    count: Claims
    sums: {Incoming: B}
    OPTIONS
agent:
  cadence: CADENCE
  states: {idle: {desire: 0.01}, fire: {desire: score(foe), do: {shoot: $foe}}}
"""


def hunter(options="desire: Near", cadence=0):
    return HUNTER.replace("OPTIONS", options.replace("; ", "\n    ")).replace("CADENCE", str(cadence))


def choice(ant, dt=0.1, **near):
    ant.agent.offer("foe", {int(name[1:]): {"Near": value} for name, value in near.items()})
    ant.step(dt)
    return ant.agent["foe"]


def test_the_best_candidate_is_chosen_and_its_keys_become_the_agents(solo):
    ant = solo(hunter())
    assert choice(ant, n4=0.3, n9=0.8, n2=0.8) == 9
    assert (ant.agent["Near"], ant.agent["HP"], ant.agent.scores["fire"]) == pytest.approx((0.8, 100, 0.8))
    assert ant.agent.requests[0].params == {"at": 9}
    assert (choice(ant, n4=0), ant.agent["Near"], ant.agent.tactic) == (None, 0, "idle")


def test_a_target_is_kept_within_the_margin_wherever_it_stands_in_the_offer(solo):
    ant = solo(hunter("desire: Near; margin: 0.2"))
    assert [choice(ant, n1=0.5), choice(ant, n2=0.7, n1=0.5), choice(ant, n2=0.71, n1=0.5)] == [1, 1, 2]


def test_a_target_is_kept_through_the_dwell_unless_it_is_gated(solo):
    ant = solo(hunter("desire: Near; dwell: 0.2; gate: Near > 0.1"))
    assert [choice(ant, n1=0.5), choice(ant, n1=0.5, n2=1), choice(ant, n1=0.5, n2=1)] == [1, 1, 2]
    assert choice(ant, n1=0.5, n2=0.1) == 1


def test_between_decisions_keys_stay_fresh_and_a_withdrawn_target_is_replaced(solo):
    ant = solo(hunter(cadence=60))
    choice(ant, n1=0.5)
    assert (choice(ant, n1=0.2, n2=1), ant.agent["Near"]) == (1, 0.2)
    assert choice(ant, n2=1) == 2


def test_an_agent_left_without_a_target_decides_at_once(solo):
    ant = solo(hunter(cadence=60).replace("desire: score(foe)", "gate: foe"))
    assert (choice(ant, n1=0.1), ant.agent.tactic) == (1, "fire")
    assert (choice(ant), ant.agent.tactic) == (None, "idle")


def picks(brain, options, dead=()):
    world = tfaai.World()
    crowd = world.add_crowd(brain(hunter(options)), squads=2, size=4)
    crowd["B"] = 0.4
    near = np.tile([[0.5, 0.9, 0], [0.9, 0.5, 0], [0.9, 0.5, 0], [0.9, 0.5, 0]], (2, 1))
    crowd.offer("foe", np.tile([7, 8, -1], (8, 1)), {"Near": near, "HP": 0.7})
    world.step(0.1)
    crowd.alive = [agent not in dead for agent in range(8)]
    world.step(0.1)
    return crowd["foe"].tolist()


def test_focus_fire_is_authored_with_a_count_of_claims(brain):
    assert picks(brain, "desire: [Near with 0.9, Claims >= 1]") == [8] * 8


def test_overkill_is_avoided_with_a_sum_over_claims(brain):
    assert picks(brain, "desire: Near; gate: Incoming < HP") == [8, 7, 7, 8] * 2
    assert picks(brain, "desire: Near; gate: Incoming < HP", dead=[1]) == [8, -1, 7, 7, 8, 7, 7, 8]


@pytest.mark.parametrize(
    ("candidates", "cause"),
    [
        ({1: {"Near": 2}}, "a score from 0 to 1"),
        ({1: {"near": 1}}, "Did you mean 'Near'"),
        ({-1: {}}, "whole number"),
        (dict.fromkeys(range(4), {}), "at most 3"),  # noqa: RUF024
        ([1, 2], "mapping"),
    ],
)
def test_a_bad_offer_changes_nothing(solo, candidates, cause):
    ant = solo(hunter())
    choice(ant, n5=1)
    before = ant.world.digest()
    with pytest.raises(tfaai.ContractError, match=cause):
        ant.agent.offer("foe", candidates)
    assert ant.world.digest() == before


@pytest.mark.parametrize(
    ("ids", "near", "cause"),
    [
        ([[1], [2]], [[0.5], [np.nan]], "index 1, 0"),
        ([[1, 2], [3, 3]], 1, "twice"),
        ([[1], [-2]], 1, "not -2"),
        ([[1]], 1, "each of the 2 agents"),
        ([[1.5], [2]], 1, "whole numbers"),
    ],
)
def test_a_crowds_bad_offer_changes_nothing(brain, ids, near, cause):
    world = tfaai.World()
    crowd, before = world.add_crowd(brain(hunter()), squads=1, size=2), world.digest()
    with pytest.raises(tfaai.ContractError, match=cause):
        crowd.offer("foe", ids, {"Near": near})
    assert world.digest() == before
