import numpy as np
import pytest

import tfaai
from tfaai.cli.checking import check_all
from tfaai.trees.forms import FORMS

MOVER = """
verbs: {move: {to: home, speed: $B}, rest: , wave: }
agent:
  cadence: 0
  states:
    a: {desire: 0.5, do: move}
    b: {desire: A, do: [{sequence: [{wait: 0.1}, rest]}, wave]}
"""


def test_a_request_stays_open_with_one_id_until_it_is_answered(solo):
    ant = solo(MOVER)
    ant.step()
    (request,) = ant.agent.requests
    ant.steps(3)
    assert ([r.id for r in ant.agent.requests], request.status) == ([request.id], "open")
    request.fail()
    request.succeed()
    assert (ant.agent.requests, request.status) == ([], "failed")


def test_a_change_of_tactic_cancels_once_and_before_the_next_request(solo):
    ant = solo(MOVER)
    ant.step()
    (request,) = ant.agent.requests
    ant.step(A=1)
    assert ant.changes == ["cancel move", "exit a", "enter b", "request wave"]
    assert ant.world.changes[0].request == request.id
    request.succeed()  # too late
    assert (request.status, ant.verbs) == ("cancelled", ["wave"])


def test_an_answered_request_is_never_cancelled(solo):
    ant = solo(MOVER)
    ant.step()
    (request,) = ant.agent.requests
    request.succeed()
    ant.step(A=1)
    assert (ant.changes, request.status) == (["exit a", "enter b", "request wave"], "succeeded")


@pytest.mark.parametrize("end", ["remove", "kill", "both"])
def test_death_or_removal_during_a_move_cancels_it_once(solo, end):
    ant = solo(MOVER)
    ant.step()
    (request,) = ant.agent.requests
    if end != "remove":
        ant.agent.alive = False
    if end != "kill":
        ant.agent.remove()
    assert request.status == "cancelled"
    ant.world.step(0.1)
    assert ant.changes == ["cancel move", "exit a"]
    ant.world.step(0.1)
    assert ant.changes == []


def test_request_ids_are_unique_across_agents_squads_and_lives(brain):
    world = tfaai.World()
    squad = world.add_squad(brain(MOVER + "squad: {states: {x: {do: wave}}}"))
    agents, ids = [squad.add_agent(), squad.add_agent()], []
    for _ in range(3):
        world.step(0.1)
        ids += [change.request for change in world.changes if change.kind == "request"]
        for agent in agents:
            agent.alive = False
            agent.alive = True
    assert len(set(ids)) == len(ids) == 7
    assert [request.verb for request in squad.requests] == ["wave"]


def test_a_crowd_gets_requests_and_answers_them_as_arrays(brain):
    world, mover = tfaai.World(), brain(MOVER)
    world.add_agent(mover)
    crowd = world.add_crowd(mover, squads=1, size=3)
    crowd.write(["A", "B"], [[0, 1, 0], [0.1, 0.2, 0.3]])
    world.step(0.1)
    world.step(0.1)
    found = crowd.requests
    assert found.agent.tolist() == [0, 1, 1, 2]
    assert [mover.verbs[verb] for verb in found.verb] == ["move", "wave", "rest", "move"]
    assert found.id.tolist() == [request.id for agent in crowd.agents for request in agent.requests]
    home = mover.words.index("home")
    np.testing.assert_equal(found.params, [[home, 0.1], [np.nan] * 2, [np.nan] * 2, [home, 0.3]])
    first = crowd.agents[0].requests[0]
    crowd.answer(found.id[:2], [False, True])
    assert (first.status, crowd.requests.id.tolist()) == ("failed", found.id[2:].tolist())
    with pytest.raises(tfaai.ContractError, match="not the id of a request"):
        crowd.answer([found.id[2], 2], True)
    assert len(crowd.requests.id) == 2


def test_a_verb_wins_over_a_node_that_a_later_release_adds(solo, monkeypatch, tmp_path):
    slots = {"optional": FORMS["invert"].slots["invert"]}
    monkeypatch.setitem(FORMS, "optional", FORMS["invert"]._replace(word="optional", slots=slots))
    part = tmp_path / "errand.yaml"
    part.write_text("{kind: tree, version: 1, product: test, do: {optional: north/gate}}")
    ant = solo("verbs: {optional: [place]}\nagent: {states: {only: {do: errand.yaml}}}")
    ant.step()
    assert [(request.verb, request.params) for request in ant.agent.requests] == [("optional", {"place": "north/gate"})]
    assert check_all([str(part)], pin=False) == (1, [])
