"""An explanation names the edge that fired, and the decision that picked a delayed switch."""

import json

import pytest

import tfaai

SENTRY = """
difficulties: {slow: {reaction: 0.5}}
agent:
  cadence: 0
  select: {policy: best}
  states:
    idle: {desire: 0.4}
    fight: {desire: Threat.LOS}
    flee: {desire: 0, urgent: Self.HP < 0.1}
    dazed: {desire: 0, dwell: 5, states: {blind: {}, deaf: {}}}
  edges:
    - {from: idle, to: dazed.blind, on: flash}
    - {from: idle, to: dazed.deaf, on: bang}
    - {from: idle, to: dazed.deaf, when: Threat.Focus}
"""
STEP = 0.125


@pytest.fixture
def sentry(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(SENTRY), difficulty="slow")
    world.step(STEP)
    return world, agent


def top(found):
    return found["levels"][0]


def test_a_level_that_its_selector_settled_names_no_edge_and_no_pick(sentry):
    level = top(sentry[1].explain())
    assert (level["reason"], level["edge"], level["picked"]) == ("best", None, None)


def test_each_level_that_an_edge_entered_names_that_edge_among_several(sentry):
    _, agent = sentry
    agent.send("bang")
    outer, inner = agent.explain()["levels"]
    fired = {"source": "idle", "target": "dazed.deaf", "after": 0, "fired": True, "text": "fired"}
    assert outer["edge"] == inner["edge"] == fired | {"on": "bang", "condition": None}


def test_an_edge_with_a_condition_is_named_with_it(sentry):
    edge = top(sentry[1].explain(given={"Threat.Focus": 1}))["edge"]
    assert (edge["target"], edge["on"], edge["condition"]) == ("dazed.deaf", None, "Threat.Focus")


@pytest.mark.parametrize(
    ("senses", "state", "reason"), [({"Threat.LOS": 1}, "fight", "best"), ({"Self.HP": 0}, "flee", "urgent")]
)
def test_a_waiting_switch_names_the_decision_that_picked_it_across_a_snapshot(sentry, senses, state, reason):
    world, agent = sentry
    agent.update(senses)
    world.step(STEP)
    world.step(STEP)
    (copy,) = tfaai.World.from_snapshot(world.snapshot()).squads[0].agents
    for who in (agent, copy):
        level = top(who.explain())
        assert (level["reason"], level["pending"]) == ("reaction", state)
        assert level["picked"] == {"time": 2 * STEP, "reason": reason}


@pytest.fixture
def recorded(sentry, tmp_path):
    """It picks `fight` just before the recording, and the enemy is nearly gone when that lands at frame 4."""
    world, agent = sentry
    agent["Threat.LOS"] = 1
    world.step(STEP)
    with world.record(path := tmp_path / "sentry.replay"):
        for frame in range(1, 13):
            agent["Threat.LOS"] = {4: 0.5}.get(frame, frame < 4)
            if frame == 12:
                agent.send("flash")
            world.step(STEP)
    return path


def test_a_replay_names_the_pick_behind_a_landed_switch_and_the_edge_that_fired(recorded):
    replay = tfaai.load_replay(recorded)
    landed = top(replay.explain("agent", 0, 4))
    assert (landed["reason"], landed["chosen"]) == ("landed", "fight")
    assert landed["picked"] == {"time": 2 * STEP, "reason": "best"}
    assert landed["text"].endswith("the decision at 0.25 s picked it because it had the best score")
    assert top(replay.explain("agent", 0, 10))["picked"] is None
    assert top(replay.explain("agent", 0, 12))["edge"]["on"] == "flash"


@pytest.mark.parametrize("when", [("--frame", 3), ("--at", 0.625), ("--at", 0.62), ("--at", "0:00.62"), ("--at", 0.7)])
def test_the_command_takes_a_frame_or_a_time_as_the_inspector_shows_it(cli, recorded, when):
    assert json.loads(cli("explain", recorded, "--agent", 0, *when, "--json").out)["time"] == 0.625


@pytest.mark.parametrize(
    ("when", "words"),
    [(("--frame", 13), "from 0 to 12"), (("--at", "1:x"), "is no time"), (("--at", 1, "--frame", 1), "only one")],
)
def test_the_command_names_a_wrong_frame_or_time(cli, recorded, when, words):
    outcome = cli("explain", recorded, "--agent", 0, *when)
    assert outcome.status == 2 and words in outcome.err
