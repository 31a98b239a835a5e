"""Ids repeat across timelines, but after a restore a handle never comes to name something else."""

import random

import pytest

import tfaai

WALKER = """
    keys:
      Door: {type: number, min: 0, max: 99}
      Gate: {type: number, min: 0, max: 99, scope: squad}
    verbs: {walk: [door], run: [door]}
    genomes: {bold: {aggression: 0.9}}
    squad:
      states: {march: {do: {walk: $Gate}}}
    agent:
      select: {margin: 0.1}
      states:
        stroll: {desire: 0.5, do: {walk: $Door}}
        hurry: {desire: A, do: {run: $Door}}
"""


@pytest.fixture
def walker(brain):
    return brain(WALKER)


@pytest.fixture
def edited(brain):
    """Of the same name, with another gene and other values in its genome."""
    return brain(WALKER.replace("aggression: 0.9", "aggression: 0.7") + "    genes: [thirst]\n")


@pytest.fixture(params=["another name", "the same name"])
def stranger(request, wolves, edited):
    return wolves if request.param == "another name" else edited


def branch(world, first, second):
    """Plays two timelines from here, and goes back to the end of the first. Returns what the second one made."""
    start = world.snapshot()
    first()
    world.step(0.1)
    saved = world.snapshot()
    world.restore(start)
    made = second()
    world.step(0.1)
    world.restore(saved)
    return made


def require_gone(world, *handles):
    before = world.digest()
    for handle in handles:
        for use in (lambda it: it.brain, lambda it: it["Intent.PrimaryScore"], lambda it: it.remove()):
            with pytest.raises(tfaai.TfaaiError):
                use(handle)
    assert world.digest() == before


class Body:
    def __init__(self):
        self.deeds = []

    def walk(self, door):
        self.deeds.append(("start", door))
        try:
            for _ in range(3):
                self.deeds.append(("walk", door))
                yield
        finally:
            self.deeds.append(("stop", door))

    def run(self, door):
        self.deeds.append(("run", door))


def test_an_agent_and_its_squad_do_not_become_those_of_another_brain(walker, stranger):
    world = tfaai.World()

    def spawn():
        agent = world.add_agent(walker)
        return agent, agent.squad

    agent, squad = branch(world, lambda: world.add_agent(stranger), spawn)
    require_gone(world, agent, squad)
    (restored,) = world.squads
    assert (restored.id, restored.brain, restored.agents[0].brain) == (0, stranger, stranger)
    assert restored != squad and restored.agents[0] != agent


def test_an_agent_does_not_become_one_with_another_genome(walker):
    world = tfaai.World()
    squad = world.add_squad(walker)
    agent = branch(world, squad.add_agent, lambda: squad.add_agent("bold"))
    require_gone(world, agent)
    assert [(each.id, each.genome["aggression"]) for each in squad.agents] == [(0, 0.5)]


def test_a_crowd_and_its_members_do_not_become_those_of_another_brain(walker, stranger):
    world = tfaai.World()

    def spawn():
        crowd = world.add_crowd(walker, 2, 2)
        return crowd, *crowd.squads, *crowd.agents

    require_gone(world, *branch(world, lambda: world.add_crowd(stranger, 2, 2), spawn))
    assert [crowd.brain for crowd in world.crowds] == [stranger]


@pytest.mark.parametrize("other", [(3, 2, None), (1, 4, None), (2, 2, [[0.9] * 11] * 4)])
def test_a_crowd_does_not_become_one_of_another_shape_or_with_other_genomes(walker, other):
    world = tfaai.World()
    require_gone(world, branch(world, lambda: world.add_crowd(walker, *other), lambda: world.add_crowd(walker, 2, 2)))
    assert len(world.crowds[0].squads) == other[0]


def test_a_snapshot_of_another_world_takes_no_handles_over(walker, stranger):
    world, other = tfaai.World(), tfaai.World()
    agent = world.add_agent(walker)
    squad = agent.squad
    other.add_agent(stranger)
    world.restore(other.snapshot())
    require_gone(world, agent, squad)


def test_the_handle_of_one_who_was_removed_does_not_come_back_as_another(walker, stranger):
    world = tfaai.World()

    def spawn_and_remove():
        agent = world.add_agent(walker)
        agent.remove()
        return agent

    require_gone(world, branch(world, lambda: world.add_agent(stranger), spawn_and_remove))


def test_a_handle_that_was_rolled_away_does_not_name_the_next_to_get_its_id(walker):
    world = tfaai.World()
    start = world.snapshot()
    crowd = world.add_crowd(walker, 1, 1)
    handles = (crowd, *crowd.squads, *crowd.agents)
    world.restore(start)
    assert world.add_crowd(walker, 1, 2, [[0.9] * 11] * 2).agents[0].id == 0
    require_gone(world, *handles)


@pytest.mark.parametrize("meanwhile", ["steps", "a death", "a removal", "a reload", "a reload and a removal"])
def test_a_rollback_keeps_handles_valid(walker, edited, meanwhile):
    world = tfaai.World()
    squad, crowd = world.add_squad(walker), world.add_crowd(walker, 1, 2)
    agent, member = squad.add_agent("bold"), crowd.agents[1]
    world.step(0.1)
    saved = world.snapshot()
    if "death" in meanwhile:
        agent.alive = member.alive = False
    if "reload" in meanwhile:
        world.reload(edited)
        assert agent.genome["aggression"] == 0.7
    if "removal" in meanwhile:
        squad.remove()
        crowd.remove()
    world.step(1)
    world.restore(saved)
    assert (agent.brain, squad.brain, crowd.brain, agent.genome["aggression"]) == (walker, walker, walker, 0.9)
    assert (world.squads[0], squad.agents, world.crowds, crowd.agents[1]) == (squad, [agent], [crowd], member)
    agent["A"] = member["A"] = 1
    world.step(1)
    assert (agent.tactic, crowd.tactics.tolist()) == ("hurry", [0, 1])


def test_rolling_forward_across_a_reload_keeps_handles_valid(walker, edited):
    world = tfaai.World()
    agent = world.add_agent(walker, "bold")
    before = world.snapshot()
    world.reload(edited)
    after = world.snapshot()
    for saved, brain in ((before, walker), (after, edited), (before, walker)):
        world.restore(saved)
        assert (agent.brain, agent.squad.brain) == (brain, brain)


def is_valid(handle):
    try:
        return bool(handle.brain)
    except tfaai.TfaaiError:
        return False


def test_a_restore_brings_back_every_handle_of_its_snapshot_whatever_was_reloaded_or_removed(brain):
    texts = [WALKER.replace("aggression: 0.9", f"aggression: {bold}") for bold in (0.9, 0.7, 0.5)]
    versions = [brain(text + genes) for text in texts for genes in ("", "    genes: [thirst]\n")]
    checked = 0
    for dice in map(random.Random, range(400)):
        world, handles, saves = tfaai.World(), {}, []
        for _ in range(14):
            valid, version, act = list(filter(is_valid, handles.values())), dice.choice(versions), dice.randrange(5)
            if act == 0 or not valid:
                genome = dice.choice([None, "bold", {"aggression": 0.7}, {version.genes[-1]: 0.1}])
                agent = world.add_agent(version, genome)
                handles |= {("agent", agent.id): agent, ("squad", agent.squad.id): agent.squad}
            elif act == 1:
                world.reload(version, dice.choice(valid).brain)
            elif act == 2:
                saves.append((world.snapshot(), valid))
            elif act == 3:
                dice.choice(valid).remove()
            elif saves:
                data, saved = dice.choice(saves)
                world.restore(data)
                kept = [handle for handle in saved if handle in handles.values()]  # its id has not been given again
                assert all(map(is_valid, kept))
                checked += len(kept)
    assert checked > 1000


def test_restores_leave_no_trace_in_a_snapshot(walker, stranger):
    world, straight = tfaai.World(), tfaai.World()
    branch(world, lambda: world.add_agent(stranger), lambda: world.add_agent(walker))
    straight.add_agent(stranger)
    straight.step(0.1)
    assert world.snapshot() == straight.snapshot()


@pytest.mark.parametrize("answer", ["succeed", "fail"])
@pytest.mark.parametrize(("scope", "keys"), [("agent", {"Door": 2}), ("agent", {"A": 1}), ("squad", {"Gate": 2})])
def test_a_request_does_not_become_one_with_another_verb_or_other_parameters(walker, scope, keys, answer):
    world = tfaai.World()
    agent = world.add_agent(walker)
    who = agent if scope == "agent" else agent.squad

    def ask_otherwise():
        who.update(keys)
        world.step(0.1)
        return who.requests[0]

    abandoned = branch(world, lambda: None, ask_otherwise)
    (restored,) = who.requests
    assert (restored.id, restored.verb, restored.params) == (abandoned.id, "walk", {"door": 0})
    assert abandoned.status == "cancelled"
    getattr(abandoned, answer)()
    assert (restored.status, abandoned.status) == ("open", "cancelled")
    assert abandoned != restored


def test_a_request_that_was_rolled_away_does_not_answer_the_next_to_get_its_id(walker):
    world = tfaai.World()
    agent = world.add_agent(walker)
    start = world.snapshot()
    world.step(0.1)
    (abandoned,) = agent.requests
    world.restore(start)
    agent["Door"] = 2
    world.step(0.1)
    abandoned.succeed()
    assert [(request.id, request.params) for request in agent.requests] == [(abandoned.id, {"door": 2})]
    assert (abandoned.status, abandoned.params) == ("cancelled", {"door": 0})


def test_a_request_does_not_pass_to_another_agent_who_asks_the_same(walker):
    world = tfaai.World()

    def ask():
        agent = world.add_agent(walker, "bold")
        world.step(0.1)
        return agent.requests[0]

    branch(world, lambda: world.add_agent(walker), ask).succeed()
    assert [request.verb for request in world.squads[0].agents[0].requests] == ["walk"]


@pytest.mark.parametrize("meanwhile", ["steps", "its answer", "its cancel", "a reload", "a removal"])
def test_a_rollback_keeps_a_request_that_was_open(walker, edited, meanwhile):
    world = tfaai.World()
    agent = world.add_agent(walker)
    world.step(0.1)
    (request,), saved = agent.requests, world.snapshot()
    acts = {
        "steps": lambda: world.step(1),
        "its answer": request.fail,
        "its cancel": lambda: agent.update({"A": 1}),
        "a reload": lambda: world.reload(edited),
        "a removal": agent.remove,
    }
    acts[meanwhile]()
    world.step(1)
    world.restore(saved)
    assert (request.status, agent.requests) == ("open", [request])
    request.succeed()
    assert (request.status, agent.requests) == ("succeeded", [])


@pytest.mark.parametrize(("scope", "key"), [("agent", "Door"), ("squad", "Gate")])
def test_an_action_of_an_abandoned_timeline_is_closed_and_the_restored_one_starts(walker, scope, key):
    world, body = tfaai.World(), Body()
    agent = world.add_agent(walker)
    who = agent if scope == "agent" else agent.squad
    tfaai.Controller(who, body)
    branch(world, lambda: who.update({key: 1}), lambda: who.update({key: 2}))
    assert body.deeds[-3:] == [("start", 2), ("walk", 2), ("stop", 2)]
    body.deeds.clear()
    for _ in range(5):
        world.step(0.1)
    assert body.deeds == [("start", 1), *[("walk", 1)] * 3, ("stop", 1)]
    assert who.requests == []


@pytest.mark.parametrize("reloading", [False, True])
def test_an_action_goes_on_through_a_rollback_in_which_its_request_stays_open(walker, edited, reloading):
    world, body = tfaai.World(), Body()
    tfaai.Controller(world.add_agent(walker), body)
    world.step(0.1)
    saved = world.snapshot()
    if reloading:
        world.reload(edited)
    world.step(0.1)
    world.restore(saved)
    world.step(0.1)
    assert body.deeds == [("start", 0), *[("walk", 0)] * 3]


def test_a_controller_does_not_drive_whoever_has_its_agents_id(walker, stranger):
    world, body = tfaai.World(), Body()

    def spawn():
        tfaai.Controller(world.add_agent(walker), body, perceive=lambda: {"Threat.LOS": 1})

    branch(world, lambda: world.add_agent(stranger), spawn)
    world.step(0.1)
    (restored,) = world.squads[0].agents
    assert (body.deeds, restored["Threat.LOS"]) == ([("start", 0), ("walk", 0), ("stop", 0)], 0)
    handlers = {verb: lambda **_: None for verb in stranger.verbs}
    tfaai.Controller(restored, perceive=lambda: {"Threat.LOS": 0.5}, handlers=handlers)
    world.step(0.1)
    assert restored["Threat.LOS"] == 0.5
