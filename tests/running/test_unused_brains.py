"""A brain leaves the world with its last member. The world keys that it declared stay."""

import pytest

import tfaai

WORLD_KEYS = """keys:
  Moon: {type: score, scope: world}
  Sky: {type: tag, values: [clear, cloudy], scope: world}
"""
BODY = """
verbs: [wail]
agent:
  select: {margin: 0.1}
  states:
    fade: {desire: 0.3, do: wail}
    haunt: {desire: %s}
"""
SPAWNS = {
    "agent": lambda world, brain: world.add_agent(brain),
    "squad": lambda world, brain: world.add_squad(brain).add_agent().squad,
    "crowd": lambda world, brain: world.add_crowd(brain, 1, 1),
}


@pytest.fixture
def named(tmp_path):
    def load(name, keys="", desire="Threat.LOS"):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"kind: brain\nversion: 1\nname: {name}\nproduct: test\n{keys}{BODY % desire}", "utf-8")
        return tfaai.load_brain(path)

    return load


@pytest.fixture
def ghost(named):
    return named("ghost", WORLD_KEYS, "Moon")


@pytest.fixture
def haunted(ghost):
    """A world whose only brain has come and gone."""
    world = tfaai.World()
    agent = world.add_agent(ghost)
    world["Moon"] = 0.9
    world["Sky"] = "cloudy"
    agent.remove()
    world.step(0.1)
    return world


def visit(world, *brains):
    for brain in brains:
        agent = world.add_agent(brain)
        world.step(0.1)
        agent.remove()


@pytest.mark.parametrize("form", SPAWNS)
def test_snapshots_do_not_grow_with_the_brains_that_have_come_and_gone(named, form):
    world, sizes = tfaai.World(), []
    for number in range(8):
        members = SPAWNS[form](world, named(f"passer{number}"))
        world.step(0.25)
        members.remove()
        sizes.append(len(world.snapshot()))
    assert max(sizes) < sizes[0] + 50  # a brain takes hundreds of bytes


def test_a_brain_stays_while_it_has_an_empty_squad_or_a_dead_agent(named):
    world, first, second = tfaai.World(), named("first"), named("second")
    world.add_squad(first).add_agent().remove()
    world.add_agent(second).alive = False
    world.step(0.1)
    copy = tfaai.World.from_snapshot(world.snapshot())
    empty, bereaved = copy.squads
    agents = [empty.add_agent(), bereaved.agents[0]]
    agents[1].alive = True
    copy.step(0.1)
    assert [(agent.brain, agent.tactic) for agent in agents] == [(first, "fade"), (second, "fade")]


def test_equal_states_give_equal_digests_whichever_brains_came_and_went(named):
    one, other = tfaai.World(), tfaai.World()
    visit(one, named("first"))
    visit(other, named("second"))
    assert one.digest() == other.digest()


def test_equal_states_give_equal_digests_in_whichever_order_brains_came(named, ghost):
    sun = named("sun", "keys: {Heat: {type: score, scope: world}}")
    one, other = tfaai.World(), tfaai.World()
    visit(one, ghost, sun)
    visit(other, sun, ghost)
    assert one.digest() == other.digest()
    for world in (one, other):
        world.add_agent(sun)
        world.add_agent(ghost)
        world.step(0.1)
    assert one.digest() == other.digest()


def test_equal_states_give_equal_digests_whether_or_not_a_brain_left_in_between(named):
    first, second = named("first"), named("second")
    stayed, left = tfaai.World(), tfaai.World()
    for world in (stayed, left):
        elder = world.add_agent(first)
        world.add_agent(second)
        if world is left:
            elder.remove()
        world.step(0.1)
        world.add_agent(first)
        if world is stayed:
            elder.remove()
        world.step(0.1)
    assert stayed.digest() == left.digest()


def test_world_keys_outlive_their_brain_and_are_still_checked(haunted):
    assert (haunted["Moon"], haunted["Sky"]) == (0.9, "cloudy")
    before = haunted.digest()
    for key, value in (("Moon", 2), ("Sky", "green"), ("Sun", 1)):
        with pytest.raises(tfaai.ContractError):
            haunted[key] = value
    assert haunted.digest() == before
    haunted["Moon"] = 0.2
    assert haunted["Moon"] == 0.2
    assert haunted.digest() != before


@pytest.mark.parametrize("through", ["the world", "a snapshot", "a rollback"])
@pytest.mark.parametrize("name", ["ghost", "another"])
def test_a_brain_that_comes_later_sees_the_world_keys(haunted, named, name, through):
    saved = haunted.snapshot()
    if through == "a rollback":
        haunted["Moon"] = 0
        haunted.restore(saved)
    world = tfaai.World.from_snapshot(saved) if through == "a snapshot" else haunted
    agent = world.add_agent(named(name, WORLD_KEYS, "Moon"))
    world.step(0.1)
    assert (agent.tactic, agent["Moon"], agent["Sky"]) == ("haunt", 0.9, "cloudy")


def test_a_rollback_to_before_a_brain_came_takes_its_world_keys_away(ghost):
    world = tfaai.World()
    start = world.snapshot()
    visit(world, ghost)
    world["Moon"] = 0.9
    world.restore(start)
    assert world.snapshot() == start
    assert world.add_agent(ghost)["Moon"] == 0


def test_a_replay_holds_the_world_keys_of_a_brain_that_is_away(haunted, ghost, tmp_path):
    with haunted.record(tmp_path / "it.replay"):
        for moon in (0.8, 0.1):
            haunted["Moon"] = moon
            haunted.step(0.1)
            visit(haunted, ghost)
        haunted.step(0.1)
    replay = tfaai.load_replay(tmp_path / "it.replay")
    assert replay.verify() is None
    assert [world["Moon"] for _, world in replay.play()] == [0.9, 0.8, 0.8, 0.1, 0.1, 0.1]
    assert [switch.active for switch in replay.switches if switch.active] == [("haunt",), ("fade",)]
    assert replay.world(5).digest() == haunted.digest()


@pytest.mark.parametrize("form", SPAWNS)
@pytest.mark.parametrize("then", ["nothing", "another brain comes", "it comes back"])
def test_the_cancels_of_a_brains_last_members_lead_the_next_steps_changes(named, wolves, form, then):
    world, brain = tfaai.World(), named("passer")
    elder = world.add_agent(named("elder"))
    members = SPAWNS[form](world, brain)
    world.step(0.1)
    (agent,) = world.squads[1].agents
    (request,) = agent.requests
    members.remove()
    if then != "nothing":
        world.add_agent(brain if then == "it comes back" else wolves)
    elder["Threat.LOS"] = 1
    world.step(1)
    first, *others = world.changes
    assert (first.kind, first.who.id, first.name, first.request) == ("cancel", 1, "wail", request.id)
    assert request.status == "cancelled"
    assert ("enter", elder, "haunt", None) in others
    world.step(0)
    assert request.id not in [change.request for change in world.changes]


@pytest.mark.parametrize("replacing", [False, True])
def test_reloading_a_brain_that_has_no_members_left_is_no_error(haunted, ghost, named, replacing):
    edit = named("ghost", WORLD_KEYS, "not Moon")
    assert haunted.reload(edit, ghost if replacing else None) == edit
    agent = haunted.add_agent(edit)
    haunted.step(0.1)
    assert (agent.tactic, agent["Moon"]) == ("fade", 0.9)


def test_reloading_a_brain_that_has_left_does_not_bring_it_back(named):
    world = tfaai.World()
    visit(world, named("passer"))
    before = world.digest()
    world.reload(named("passer", desire="Self.HP"))
    assert world.digest() == before


def test_reloading_a_brain_that_has_left_brings_the_edits_new_world_keys(haunted, named):
    haunted.reload(named("ghost", WORLD_KEYS + "  Fog: {type: score, scope: world, default: 0.25}\n"))
    assert (haunted["Moon"], haunted["Fog"], haunted.squads) == (0.9, 0.25, [])


def test_a_brain_that_left_before_a_save_may_be_reloaded_in_the_world_that_opens_it(haunted, named):
    edit, opened = named("ghost", WORLD_KEYS, "not Moon"), tfaai.World.from_snapshot(haunted.snapshot())
    assert opened.reload(edit) == haunted.reload(edit)
    assert opened.digest() == haunted.digest()


def test_a_world_that_never_had_the_brain_refuses_its_reload(named):
    with pytest.raises(tfaai.ContractError, match=r"no brain 'test/ghost'.*'replacing'\.$"):
        tfaai.World().reload(named("ghost"))
