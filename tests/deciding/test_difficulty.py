import pytest

import tfaai

SLOW = """
keys: {Run: {type: number, min: 0, max: 9, default: 1, writer: profile}}
difficulties:
  slow: {reaction: 0.5, accuracy: 0.2, aim_cone: 11, set: {Run: 4}}
  loose: {top_k: 2}
agent:
  cadence: 0.1
  select: {hold: 0}
  states: {a: {desire: A}, b: {desire: B, gate: not D}, c: {desire: C}}
"""


@pytest.fixture
def wolf(solo):
    wolf = solo(SLOW, difficulty="slow")
    assert wolf.step(C=0.5) == "c"  # a first decision is not delayed
    return wolf


def test_a_reaction_longer_than_the_cadence_still_switches(wolf):
    assert wolf.steps(6, B=1) == list("cccccb")


def test_a_reaction_lands_between_decisions(solo):
    wolf = solo(SLOW.replace("cadence: 0.1", "cadence: 2"), difficulty="slow")
    wolf.step(A=0.5)
    assert [wolf.step(2, B=1), *wolf.steps(2, 0.25)] == list("aab")


def test_a_reaction_reaches_the_initial_state_when_nothing_is_eligible(wolf):
    assert wolf.steps(6, C=0) == list("ccccca")


def test_a_blip_shorter_than_the_reaction_is_ignored(wolf):
    assert {*wolf.steps(3, B=1), *wolf.steps(9, B=0)} == {"c"}


def test_another_pick_starts_the_reaction_again(wolf):
    wolf.steps(3, B=0.8)
    assert wolf.steps(6, A=1) == list("ccccca")


def test_leaving_a_barred_state_is_not_delayed(wolf):
    wolf.steps(6, B=1)
    assert wolf.step(D=1) == "c"


def test_a_pick_that_is_barred_before_it_lands_is_dropped(wolf):
    wolf.steps(5, B=1)
    assert (wolf.step(D=1), wolf.changes) == ("c", [])


def test_squads_are_not_delayed(solo):
    wolf = solo(SLOW + "squad: {cadence: 0, states: {x: {desire: 0.5}, y: {desire: S}}}", difficulty="slow")
    wolf.step()
    wolf.step(S=1)
    assert wolf.squad.intent == "y"


def test_top_k_makes_best_selectors_pick_among_the_k_best(solo):
    assert set(solo(SLOW, difficulty="loose").steps(100, A=0.5, B=0.6, C=0.7)) == {"b", "c"}
    assert set(solo(SLOW).steps(100, A=0.5, B=0.6, C=0.7)) == {"c"}


def test_a_profile_belongs_to_the_squad_unless_the_agent_overrides_it(brain):
    squad = tfaai.World().add_squad(brain(SLOW), "slow")
    follower, rebel = squad.add_agent(), squad.add_agent(difficulty="loose")

    def profile(agent):
        return [agent.difficulty, *(agent[key] for key in ("Diff.Reaction", "Diff.Accuracy", "Diff.AimCone", "Run"))]

    assert (profile(follower), profile(rebel)) == (["slow", 0.5, 0.2, 11, 4], ["loose", 0, 0.5, 5, 1])
    squad.difficulty = None
    rebel.difficulty = "slow"
    assert (profile(follower), profile(rebel)) == ([None, 0, 0.5, 5, 1], ["slow", 0.5, 0.2, 11, 4])
    with pytest.raises(tfaai.ContractError, match="Did you mean 'slow'"):
        squad.difficulty = "slwo"
