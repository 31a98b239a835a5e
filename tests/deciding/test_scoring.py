import pytest

import tfaai

ORDERED = """
difficulties: {fierce: {aggression: 0.9}}
squad:
  cadence: 0
  states:
    calm: {desire: 0.1}
    storm: {desire: S, orders: [charge], allowance: 0.5, allow: {loot: 0}}
agent:
  cadence: 0
  select: {policy: best}
  states:
    idle: {desire: 0.2}
    charge: {gene: aggression, desire: A, smell: B, demand: C, bias: 0.5}
    loot: {desire: D}
"""


def test_with_a_neutral_genome_and_no_order_the_score_is_the_desire(solo):
    wolf = solo("agent: {states: {a: {desire: A, gene: greed}, b: {desire: B}}}")
    wolf.step(A=0.3, B=0.9)
    assert wolf.agent.scores == pytest.approx({"a": 0.3, "b": 0.9})


def test_utility_has_every_term_of_the_formula(solo):
    wolf = solo(ORDERED, genome={"aggression": 0.7, "teamwork": 0.2}, difficulty="fierce")
    wolf.step(S=0.8, A=0.3, B=0.5, C=0.25, D=1)
    pull = 0.5 + 0.55 * (0.35 + 0.65 * 0.2) * 0.8 + 0.4 * 0.5 + 0.2 * 0.25
    charge = (0.05 + 2.2 * 0.7) * pull * 0.3 * 0.5 * (0.5 + 0.9)
    assert wolf.agent.scores == pytest.approx({"idle": 0.2 * 0.5, "charge": charge / 0.575, "loot": 0})
    assert (wolf.agent["Intent.Primary"], wolf.squad["Intent.PrimaryScore"]) == ("storm", pytest.approx(0.8))
    assert wolf.squad["Intent.SecondaryScore"] == pytest.approx(0.1)


def test_only_eligible_states_set_the_divisor(solo):
    text = "agent: {states: {a: {desire: 0.4}, b: {desire: A, enter: 0.9, bias: 2}}}"
    wolf = solo(text)
    assert (wolf.step(1, A=0.8), wolf.agent.scores) == ("a", pytest.approx({"a": 0.4, "b": 1}))
    assert (wolf.step(1, A=1), wolf.agent.scores) == ("b", pytest.approx({"a": 0.2, "b": 1}))


def test_a_bias_may_be_a_key(solo):
    wolf = solo("agent: {states: {a: {desire: 0.8, bias: A}}}")
    wolf.step(A=0.5)
    assert wolf.agent.scores["a"] == pytest.approx(0.4)


def test_an_order_is_a_bias_and_not_a_leash(solo):
    wolf = solo(ORDERED)
    assert [wolf.step(S=1, A=0.4), wolf.step(A=0.05)] == ["charge", "idle"]


def test_an_intent_that_bars_the_initial_state_has_its_own_fallback(solo):
    wolf = solo("""
        squad: {states: {leash: {orders: [b, c], allowance: 0, fallback: c}}}
        agent: {states: {a: , b: {desire: A}, c: {desire: B}}}
    """)
    assert wolf.step() == "c"


def test_agent_rules_read_the_squads_scores_and_orders(solo):
    wolf = solo("""
        squad: {states: {x: {desire: 0.9, orders: [b]}, y: {desire: S}}}
        agent: {states: {a: {desire: score(y)}, b: {gate: not ordered}, c: {gate: ordered}}}
    """)
    wolf.step(S=0.4)
    assert wolf.agent.scores == pytest.approx({"a": 0.4, "b": 0, "c": 0})


def test_aggregates_cover_the_living_and_may_nest(brain):
    world = tfaai.World()
    squad = world.add_squad(
        brain("""
        squad:
          cadence: 0
          states: {m: {desire: mean(A)}, x: {desire: max(A)}, n: {desire: min(A)}, d: {desire: mean(A * max(A))}}
        agent: {cadence: 0, states: {a: {desire: mean(A)}}}
    """)
    )
    agents = [squad.add_agent() for _ in range(4)]
    for agent, value in zip(agents, (0.2, 0.3, 0.7, 1.0), strict=True):
        agent["A"] = value
    agents[3].alive = False
    world.step(0.1)
    assert squad.scores == pytest.approx({"m": 0.4, "x": 0.7, "n": 0.2, "d": 0.28})
    assert agents[0].scores == pytest.approx({"a": 0.4})


def test_the_squad_scores_with_its_own_difficulty_and_its_leaders_genome(brain):
    world = tfaai.World()
    squad = world.add_squad(
        brain("""
        difficulties: {soft: {aggression: 0}, sharp: {steepness: 4, aggression: 1}}
        squad: {states: {x: {gene: aggression, desire: mean(A is high)}}}
        agent: {states: {a: }}
    """),
        "soft",
    )
    for genes in ({"aggression": 1}, {"leadership": 0.9, "aggression": 0.25}, {"leadership": 0.9}):
        squad.add_agent(genes, difficulty="sharp")["A"] = 0.575
    world.step(0.1)
    assert squad.leader is squad.agents[1]
    assert squad.scores["x"] == pytest.approx(0.6 * 0.5 * 0.25 * 0.5 / 0.575)
