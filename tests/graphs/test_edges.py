import pytest

import tfaai


def machine(edges, states="", cadence=0):
    """A crisp level below `m`, so that only edges move it."""
    return f"""
        verbs: [go, hello, bye]
        agent:
          cadence: {cadence}
          states:
            m: {{states: {{a: , b: , c: , {states}}}, edges: {edges}}}
    """


def leaf(ant, dt=0.1, **keys):
    ant.step(dt, **keys)
    return ant.agent.active[-1].removeprefix("m.")


def test_an_edge_fires_when_its_rule_reaches_its_threshold(solo):
    ant = solo(machine("[{from: a, to: b, when: A, threshold: 0.7}]"))
    assert [leaf(ant, A=0.69), leaf(ant, A=0.7)] == list("ab")


def test_a_rule_edge_is_tested_at_decisions_only(solo):
    ant = solo(machine("[{from: a, to: b, when: A}]", cadence=0.3))
    ant.step()
    assert [leaf(ant, A=1) for _ in range(3)] == list("aab")


def test_a_timed_edge_fires_on_its_step_whatever_the_cadence(solo):
    ant = solo(machine("[{from: a, to: b, after: 0.3}, {from: b, to: c, after: 0.1}]", cadence=60))
    assert [leaf(ant) for _ in range(5)] == list("aaabc")


def test_events_act_on_the_next_step_in_the_order_sent(solo):
    ant = solo(machine("[{from: a, to: b, on: x}, {from: b, to: c, on: y}]", cadence=60))
    ant.steps(3)
    for event in "yx":
        ant.agent.send(event)
    assert [leaf(ant), leaf(ant)] == list("bb")  # y came too early, and was dropped
    ant = solo(machine("[{from: a, to: b, on: x}, {from: b, to: c, on: x}]", cadence=60))
    ant.agent.send("x")
    ant.agent.send("x")
    assert leaf(ant) == "c"


def test_an_unknown_event_or_too_many_are_refused(solo):
    ant = solo(machine("[{from: a, to: a, on: flash}]"))
    with pytest.raises(tfaai.ContractError, match="Did you mean 'flash'"):
        ant.agent.send("flsh")
    for _ in range(32):
        ant.agent.send("flash")
    with pytest.raises(tfaai.ContractError, match="At most 32"):
        ant.agent.send("flash")
    ant.step()
    assert ant.changes.count("exit m.a") == 32


def test_priority_comes_first_then_depth_then_the_file(solo):
    def winner(priority):
        edges = f"[{{from: a, to: d, on: s}}, {{from: d, to: b, on: x, priority: {priority}}}, "
        ant = solo(machine(edges + "{from: d.p, to: c, on: x}, {from: d.p, to: a, on: x}]", "d: {states: {p: }}"))
        ant.agent.send("s")
        ant.agent.send("x")
        return leaf(ant)

    assert [winner(0), winner(1)] == list("cb")


@pytest.mark.parametrize(("succeeded", "state"), [(True, "b"), (False, "c")])
def test_an_edge_follows_the_result_of_a_tree(solo, succeeded, state):
    edges = "[{from: a, to: d}, {from: d, to: b, on: success}, {from: d, to: c, on: failure}]"
    ant = solo(machine(edges, "d: {do: go}", cadence=60))
    assert [leaf(ant) for _ in range(3)] == list("ddd")
    ant.answer("go", succeeded)
    assert leaf(ant) == state


def test_an_any_state_edge_on_a_rule_does_not_reenter_its_target(solo):
    ant = solo(machine("[{from: '*', to: c, when: A}]"))
    assert leaf(ant, A=1) == "c"
    ant.step()
    assert ant.changes == []


def test_a_self_edge_restarts_the_state_and_makes_its_requests(solo):
    edges = "[{from: a, to: d}, {from: d, to: d, on: x}]"
    ant = solo(machine(edges, "d: {do: go, on_enter: hello, on_exit: bye, cooldown: 5}"))
    ant.step()
    ant.answer("hello")
    ant.agent.send("x")
    ant.step()
    assert ant.changes == ["cancel go", "exit m.d", "request bye", "enter m.d", "request hello", "request go"]
    assert (ant.verbs, leaf(ant)) == (["bye", "hello", "go"], "d")


def test_an_edge_crosses_levels(solo):
    ant = solo(machine("[{from: a, to: d.q, on: x}]", "d: {states: {p: , q: }, edges: [{from: q, to: b, on: x}]}"))
    ant.step()
    ant.agent.send("x")
    ant.agent.send("x")
    ant.step()
    assert ant.changes == ["exit m.a", "enter m.d", "enter m.d.q", "exit m.d.q", "exit m.d", "enter m.b"]


def test_an_edge_does_not_enter_a_barred_state(solo):
    ant = solo(machine("[{from: a, to: d.p, when: A}]", "d: {gate: B, states: {p: }}"))
    assert [leaf(ant, A=1), leaf(ant, B=1)] == ["a", "d.p"]


@pytest.mark.parametrize(
    ("keys", "state"), [({"A": 1, "B": 1}, "b"), ({"A": 1, "C": 1}, "c"), ({"A": 1}, "a"), ({"B": 1}, "a")]
)
def test_a_conduit_passes_whole_or_not_at_all(solo, keys, state):
    edges = "[{from: a, to: j, on: x}, {from: j, to: b, when: B}, {from: j, to: k}, {from: k, to: c, when: C}]"
    ant = solo(machine(edges, "j: {conduit: true, gate: A}, k: {conduit: true}"))
    ant.step()
    ant.agent.send("x")
    ant.step(**keys)
    assert ant.changes == ([] if state == "a" else ["exit m.a", f"enter m.{state}"])


def test_edges_that_always_lead_to_each_other_move_once_a_step(solo):
    ant = solo(machine("[{from: a, to: b}, {from: b, to: a}]"))
    assert [leaf(ant) for _ in range(4)] == list("baba")


def test_a_state_entered_by_an_edge_keeps_its_dwell_against_interrupt_and_urgent(solo):
    ant = solo(
        """
        difficulties: {slow: {reaction: 0.2}}
        squad: {states: {leash: {orders: [fight], allowance: 0}}}
        agent:
          cadence: 0
          select: {interrupt: 0.1}
          states: {fight: {urgent: 1}, stunned: {desire: 0, dwell: 0.4}}
          edges: [{from: "*", to: stunned, on: flashbang}]
    """,
        difficulty="slow",
    )
    ant.step()
    ant.agent.send("flashbang")
    assert ant.steps(7) == ["stunned"] * 6 + ["fight"]


def test_one_event_moves_every_region_that_listens(solo):
    region = "{states: {p: , q: }, edges: [{from: p, to: q, on: x}]}"
    ant = solo(f"agent: {{states: {{m: {{parallel: {{l: {region}, r: {region}}}}}}}}}")
    ant.agent.send("x")
    ant.step()
    assert ant.agent.active[-2:] == ["m.l.q", "m.r.q"]


def test_a_squads_event_reaches_its_graph_and_its_agents(solo):
    graph = "{cadence: 60, states: {a: {desire: 1}, b: {desire: 0}}, edges: [{from: a, to: b, on: alarm}]}"
    ant = solo(f"squad: {graph}\nagent: {graph}")
    ant.step()
    ant.squad.send("alarm")
    assert (ant.step(), ant.squad.intent) == ("b", "b")
