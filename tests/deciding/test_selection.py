import pytest


def two(select="", a="", b="", c="desire: C"):
    states = f"{{a: {{desire: A, {a}}}, b: {{desire: B, {b}}}, c: {{{c}}}}}"
    return f"agent: {{cadence: 0, select: {{{select}}}, states: {states}}}"


def test_the_first_in_the_file_wins_a_tie(solo):
    assert solo(two()).step(B=0.5, C=0.5) == "b"


@pytest.mark.parametrize("select", ["policy: best", "policy: softmax, hold: 0", "policy: top_k, k: 3, hold: 0"])
def test_gated_tactic_is_never_drawn(solo, select):
    wolf = solo(two(f"{select}, temperature: 9", b="gate: D"))
    assert "b" not in wolf.steps(200, A=0.1, B=1, C=0.1, D=0.49)
    assert wolf.agent.scores["b"] == 0


@pytest.mark.parametrize("policy", ["best", "softmax"])
def test_with_nothing_eligible_the_initial_state_is_taken(solo, policy):
    wolf = solo(two(f"policy: {policy}", b="gate: D"))
    assert [wolf.step(B=1, D=1), wolf.step(D=0), wolf.step(B=0, D=1)] == ["b", "a", "a"]
    assert wolf.agent.scores == {"a": 0, "b": 0, "c": 0}


def test_scores_that_swap_within_the_margin_never_switch(solo):
    wolf = solo(two("margin: 0.1, dwell: 0.5"))
    assert {wolf.step(A=a, B=1 - a) for a in (0.51, 0.49) * 30} == {"a"}


def test_a_lead_of_exactly_the_margin_is_not_enough(solo):
    wolf = solo(two("margin: 0.1"))
    assert [wolf.step(A=0.7), wolf.step(B=0.8), wolf.step(B=0.801)] == ["a", "a", "b"]


def test_enter_and_exit_thresholds_differ(solo):
    wolf = solo(two(b="enter: 0.6, exit: 0.3"))
    assert [wolf.step(A=0.1, B=b) for b in (0.59, 0.6, 0.3, 0.29, 0.5)] == list("abbaa")


def test_a_dwell_holds_even_a_state_that_is_no_longer_eligible(solo):
    wolf = solo(two("dwell: 0.3"))
    wolf.step(A=1)
    assert wolf.agent["Lock.TacticUntil"] == pytest.approx(0.4)
    assert wolf.steps(3, A=0, B=1) == list("aab")


def test_a_large_lead_interrupts_a_dwell(solo):
    wolf = solo(two("dwell: 9, interrupt: 0.3"))
    assert [wolf.step(A=0.5), wolf.step(B=0.8), wolf.step(B=0.81)] == list("aab")


def test_a_state_sets_its_own_dwell_and_interrupt(solo):
    wolf = solo(two("dwell: 9, interrupt: 0", a="dwell: 0.2, interrupt: 2"))
    wolf.step(A=0.1)
    assert [*wolf.steps(2, B=0.5), wolf.step(A=0.6)] == list("aba")


def test_a_gate_ends_a_dwell(solo):
    wolf = solo(two("dwell: 9", b="gate: D"))
    assert [wolf.step(A=0.1, B=1, D=1), wolf.step(D=0)] == list("ba")


def test_an_urgent_rule_beats_scores_and_dwell_and_has_its_own_hysteresis(solo):
    wolf = solo(two("", a="dwell: 9", c="desire: 0, urgent: C"))
    assert [wolf.step(A=1, C=c) for c in (0.49, 0.5, 0.25, 0.24)] == list("acca")


def test_the_first_unbarred_urgent_state_is_taken(solo):
    wolf = solo(two(b="urgent: C, gate: D", c="urgent: C"))
    assert [wolf.step(C=1), wolf.step(D=1)] == list("cb")


def test_picking_the_current_state_changes_nothing(solo):
    wolf = solo(two())
    wolf.steps(2)
    assert (wolf.changes, len(wolf.agent.log)) == ([], 1)


@pytest.mark.parametrize(("patience", "steps"), [(0, 26), (0.5, 17), (1, 8)])
def test_the_cadence_comes_from_patience(solo, patience, steps):
    wolf = solo("agent: {states: {a: {desire: A}, b: {desire: B}}}", genome={"patience": patience})
    wolf.step(0.01, A=0.5)
    assert wolf.steps(30, 0.01, B=1).index("b") + 1 == steps


def test_a_change_of_intent_does_not_wake_agents_early(solo):
    wolf = solo("""
        squad: {cadence: 0, states: {x: {desire: 0.5}, y: {desire: S, allow: {b: 0}}}}
        agent: {cadence: 0.3, states: {a: {desire: 0.1}, b: }}
    """)
    wolf.step()
    assert wolf.steps(3, S=1) == list("bba")


def test_a_to_list_limits_the_selector(solo):
    wolf = solo(two(a="to: [b]", b="to: c", c="desire: C, urgent: D"))
    wolf.step(A=0.1)
    assert [wolf.step(C=1, D=1), wolf.step(B=0.2), wolf.step()] == list("abc")


def test_a_to_list_without_the_initial_state_holds_when_nothing_is_eligible(solo):
    wolf = solo(two(b="to: [c]"))
    assert [wolf.step(B=1), wolf.step(B=0)] == list("bb")


@pytest.mark.parametrize("dt", [0.01, 0.5])
def test_a_states_cooldown_holds_when_it_is_wanted_back_at_once(solo, dt):
    wolf = solo(two(b="cooldown: 2, urgent: D"))
    wolf.step(A=0.5, B=1)
    wolf.step(B=0)
    assert wolf.steps(round(2 / dt), dt, B=1, D=1) == ["a"] * (round(2 / dt) - 1) + ["b"]
