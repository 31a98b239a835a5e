import pytest

import tfaai

LED = "squad: leader\nagent: {cadence: 0, states: {rest: {desire: 0.5}, hunt: {desire: A}}}"


def test_the_leader_thinks_first_and_its_choice_is_the_order(brain):
    world = tfaai.World()
    squad = world.add_squad(brain(LED))
    follower, leader, loner = (squad.add_agent(genes) for genes in ({}, {"leadership": 0.9}, {"teamwork": 0}))
    follower["A"], leader["A"], loner["A"] = 0.35, 0.8, 0.35
    world.step(0.1)
    assert (squad.intent, follower.tactic, loner.tactic) == ("hunt", "hunt", "rest")
    assert leader.scores["hunt"] == squad["Intent.PrimaryScore"] == pytest.approx(0.8)  # the leader gets no order
    assert follower.scores["hunt"] == pytest.approx(0.35 * (0.5 + 0.55 * 0.675 * 0.8) / 0.5)
    leader.alive = False
    world.step(0.1)
    assert (squad.leader, squad.intent) == (follower, "rest")


def test_an_agent_needs_no_squad_graph(solo):
    ant = solo("agent: {states: {a: {desire: 0.1}, b: {desire: A}}}")
    assert (ant.step(A=1), ant.squad.intent, ant.squad.scores, ant.squad.active) == ("b", None, {}, [])


@pytest.mark.parametrize(
    ("options", "heard"),
    [
        ("combine: mean", [0.45, 0.4, 0.15, 0]),
        ("combine: max", [0.7, 0.7, 0.2, 0]),
        ("combine: sum", [0.9, 0.8, 0.3, 0]),
        ("combine: max, within: Cell", [0.2, 0.1, 0, 0]),
    ],
)
def test_peers_hear_what_the_living_others_of_their_squad_broadcast(brain, options, heard):
    ants = brain(f"""
        keys: {{Cell: {{type: number, min: -5.5, max: 5}}}}
        broadcasts: {{Buzz: {{send: A, {options}}}}}
        agent: {{states: {{a: {{desire: Buzz}}}}}}
    """)
    world = tfaai.World()
    crowd = world.add_crowd(ants, squads=2, size=4)
    crowd.write(["A", "Cell"], [[0.1, 0.2, 0.7, 1, 0, 0, 0, 0], [3.1, 3.9, -5.5, 3, 3, 3, 3, 3]])
    crowd.agents[3].alive = False
    world.step(0.1)
    assert crowd["Buzz"] == pytest.approx([*heard, 0, 0, 0, 0])
    assert crowd.scores[:, 0] == pytest.approx(crowd["Buzz"])
