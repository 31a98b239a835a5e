"""A reload keeps the state of version 2, and tells of all that it cannot keep."""

import warnings

import pytest

import tfaai
from tfaai.api.patches import foresee_losses

SENTRY = """
genes: [luck]
difficulties: {hard: {steepness: 2}}
keys:
  Load: {type: number, min: 0, max: 9}
  Post: {type: point}
  Mood: {type: tag, values: [calm, cross]}
  Tide: {type: number, min: 0, max: 8, scope: world}
roles: {scout: {}}
targets:
  foe: {max: 3, keys: {Foe.Size: {type: score}}, desire: Foe.Size}
verbs: {go: [to], wave: [], bow: []}
agent:
  select: {dwell: 99}
  states:
    stand: {desire: 0}
    nap: {desire: 0.5, cooldown: 50}
    watch:
      desire: 0
      cooldown: {seconds: 60, scope: squad}
      on_enter: wave
      do: {sequence: [{condition: since(Threat.LOS) > 1}, {go: 1}]}
    flee: {desire: 0}
  edges:
    - {from: nap, to: watch, on: wake}
    - {from: watch, to: flee, on: alarm, delay: 5}
    - {from: flee, to: nap, on: hush}
"""


@pytest.fixture
def sentry(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(SENTRY), difficulty="hard", role="scout")
    agent.update({"Load": 8, "Mood": "cross"})
    agent.offer("foe", {1: {"Foe.Size": 0.5}, 2: {}})
    world["Tide"] = 8
    for event in ("wake", "alarm"):
        agent.send(event)
        world.step(1)
    agent.send("hush")
    return world, agent


def reloaded(world, edit):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        world.reload(edit)
    assert len(caught) == bool(world.losses) and all(str(loss) in str(caught[0].message) for loss in world.losses)
    return [(loss.kind, loss.name, loss.members) for loss in world.losses]


@pytest.mark.parametrize(
    ("edits", "losses"),
    [
        ([("flee: {", "flee: {doc: Run., ")], []),
        ([("watch", "guard")], [("state", "watch", 1)]),
        ([("Load", "Cargo")], [("key", "Load", 1)]),
        ([("Post", "Spot")], [("key", "Post", 1)]),
        ([("max: 9", "max: 7")], [("values", "Load", 1)]),
        ([("max: 9", "max: 9, scope: squad")], [("values", "Load", 1)]),
        ([("max: 9", "max: 9, writer: brain")], []),
        ([("[calm, cross]", "[calm]")], [("values", "Mood", 1)]),
        ([("max: 8", "max: 7")], [("values", "Tide", 0)]),
        ([("scout", "spy")], [("role", "scout", 1)]),
        ([("foe:", "enemy:")], [("target", "foe", 1)]),
        ([("max: 3", "max: 1")], [("candidates", "foe", 1)]),
        ([("hard", "harsh")], [("difficulty", "hard", 1)]),
        ([("luck", "fate")], [("gene", "luck", 1)]),
        ([("hush", "quiet")], [("event", "hush", 1)]),
        ([("since(Threat.LOS)", "since(Self.HP)")], [("memory", "since(Threat.LOS)", 1)]),
        ([("go: 1", "go: 2")], [("tree", "watch", 1)]),
        ([("on_enter: wave", "on_enter: bow")], [("request", "watch", 1)]),
        ([(", cooldown: 50", "")], [("timer", "nap", 1)]),
        ([("scope: squad}", "scope: agent}")], [("timer", "watch", 0)]),
        ([(", delay: 5", "")], [("timer", "watch", 1)]),
    ],
)
def test_each_loss_is_told_and_foreseen(sentry, brain, edits, losses):
    world, agent = sentry
    foreseen = {(loss.kind, loss.name) for loss in foresee_losses(agent.brain, brain(SENTRY, *edits))}
    found = reloaded(world, brain(SENTRY, *edits))
    assert list(dict.fromkeys(found)) == losses
    assert foreseen == {loss[:2] for loss in losses}


def test_losses_are_those_of_the_latest_reload_that_was_made(sentry, brain):
    world, _ = sentry
    edit = brain(SENTRY, ("watch", "guard"))
    reloaded(world, edit)
    with pytest.raises(tfaai.ContractError):
        world.reload(brain(SENTRY + "name: other"))
    assert [str(loss) for loss in world.losses] == ["The state 'watch' is gone (1 agent)."]
    assert reloaded(world, edit) == []


def test_a_delayed_edge_and_a_squad_cooldown_run_on(sentry, brain):
    world, agent = sentry
    mate = agent.squad.add_agent()
    assert (
        reloaded(
            world,
            brain(SENTRY, ("    - {from: nap", "    - {from: nap, to: flee, on: alarm, delay: 1}\n    - {from: nap")),
        )
        == []
    )
    mate.send("wake")
    world.step(4.9)
    assert (agent.tactic, mate.tactic) == ("watch", "nap")
    world.step(0.1)
    assert agent.tactic == "flee"


@pytest.mark.parametrize("writers", [("host", "brain"), ("brain", "host")])
def test_a_key_passes_between_host_and_brain_also_in_a_replay(brain, tmp_path, writers):
    before, after = (brain(SENTRY, ("max: 9", f"max: 9, writer: {writer}")) for writer in writers)
    world = tfaai.World()
    agent = world.add_agent(before)
    with world.record(tmp_path / "game.replay"):
        agent["Load"] = 4
        assert reloaded(world, after) == [] and agent["Load"] == 4
        world.step(1)
    assert tfaai.load_replay(tmp_path / "game.replay").verify() is None


def test_a_state_that_a_reload_enters_runs_its_whole_entry(brain):
    text = """
keys:
  Count: {type: number, min: 0, max: 9, writer: brain}
  Twice: {type: number, min: 0, max: 99, value: 2 * Count}
verbs: {say: [what]}
agent:
  states:
    a: {desire: 0.5, states: {old: {}}}
    b: {desire: 0, dwell: 9}
  edges: [{from: a, to: b, on: go, delay: 1}]
"""
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    world.step(1)
    entry = "new: {on_enter: [{add: {Count: 3}}, {say: $Twice}, {send: go, to: squad}]}"
    reloaded(world, brain(text, ("old: {}", entry)))
    assert (agent["Count"], agent.requests[0].params) == (3, {"what": 6})
    for _ in range(2):
        world.step(1)
    assert agent.tactic == "b"


BEDS = """
targets:
  bed: {keys: {Bed.Size: {type: score}}, desire: Bed.Size, capacity: 1, scope: world}
verbs: {lie_on: [bed]}
agent: {select: {margin: 0}, states: {idle: {desire: 0.1}, sleep: {desire: 0.9, uses: bed, do: {lie_on: $bed}}}}
"""


def test_a_request_of_version_1_does_not_outlive_its_target_after_an_upgrade(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(BEDS + "version: 1", (", capacity: 1, scope: world", ""), (" uses: bed,", "")))
    for bed in (1, 2):
        agent.offer("bed", {bed: {"Bed.Size": 1}})
        world.step(1)
    assert agent.requests[0].params == {"bed": 1}
    world.reload(brain(BEDS))
    world.step(1)
    assert agent.requests[0].params == {"bed": 2}


def test_members_of_two_namesakes_share_claims_once_they_have_one_brain(brain):
    old, new, world = brain(BEDS), brain(BEDS + "doc: New."), tfaai.World()
    first = world.add_agent(old)
    with pytest.warns(UserWarning, match="already has a different brain named 'test/test'"):
        crowd = world.add_crowd(new, 1, 2)
    last = world.add_agent(old)
    world.offer(old, "bed", {4: {"Bed.Size": 1}, 5: {"Bed.Size": 0.5}})
    world.reload(new, replacing=old)
    world.step(1)
    assert [agent.tactic for agent in (first, *crowd.agents, last)] == ["sleep", "sleep", "idle", "idle"]
    last.squad = first.squad
    assert tfaai.World.from_snapshot(world.snapshot()).digest() == world.digest()


def test_a_brain_that_only_has_an_offer_is_reloaded_and_leaves_with_its_target(brain):
    world = tfaai.World()
    world.offer(brain(BEDS), "bed", {4: {"Bed.Size": 1}})
    edit = world.reload(brain(BEDS + "doc: New."))
    twin = tfaai.World.from_snapshot(world.snapshot())
    agent = twin.add_agent(edit)
    twin.step(1)
    assert agent["bed"] == 4
    assert ("target", "bed", 0) in reloaded(world, brain("agent: {states: {idle: {}, sleep: {}}}"))
    assert world.digest() == tfaai.World().digest()
