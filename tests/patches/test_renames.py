"""`was` carries things over to their new names."""

import pytest

import tfaai

pytestmark = pytest.mark.filterwarnings("error")
BOSS = """
keys:
  Ammo: {type: number, min: 0, max: 9, default: 9, writer: brain}
  Lair: {type: point}
  Tide: {type: score, scope: world}
signals:
  Rage: {input: Threat.LOS, tau: 2}
roles: {tank: {}, healer: {}}
targets:
  prey: {keys: {Prey.Size: {type: score}}, desire: Prey.Size}
verbs: {fire: [at, shots], roar: []}
agent:
  select: {dwell: 99}
  states:
    one: {desire: 0.5}
    two:
      desire: 0
      states:
        aim: {}
        shoot: {do: {sequence: [{add: {Ammo: -2}}, {fire: {at: $prey, shots: $Ammo}}]}}
      edges: [{from: aim, to: shoot, on: hurt}]
  edges: [{from: one, to: two, on: hurt}]
"""
TWO = [("    two:\n", "    later:\n      was: two\n"), ("to: two", "to: later")]
AMMO = [("Ammo", "Shells"), ("default: 9,", "default: 9, was: Ammo,")]


@pytest.fixture
def boss(brain):
    """In `two.shoot` with a request open."""
    world = tfaai.World()
    agent = world.add_agent(brain(BOSS), role="healer")
    agent.update({"Lair": (1, 2, 3), "Threat.LOS": 1})
    agent.offer("prey", {7: {"Prey.Size": 0.6}})
    world["Tide"] = 0.25
    for _ in range(2):
        agent.send("hurt")
        world.step(1)
    return world, agent


def test_children_follow_a_renamed_parent_and_a_request_follows_a_renamed_key(boss, brain):
    world, agent = boss
    (request,) = agent.requests
    world.reload(brain(BOSS, *TWO, *AMMO))
    world.step(1)
    assert (agent.active, agent["Shells"], agent.requests) == (["later", "later.shoot"], 7, [request])
    assert world.changes == [] and agent.log[-1] == (2, "later.shoot")


def test_points_signals_roles_targets_and_world_keys_are_kept(boss, brain):
    world, agent = boss
    rage, requests = agent["Rage"], agent.requests
    edits = [
        ("Lair: {", "Den: {was: [Nest, Lair], "),
        ("Tide: {", "Sea: {was: Tide, "),
        ("Rage: {", "Ire: {was: Rage, "),
    ]
    edits += [("tank: {}, healer: {}", "medic: {was: healer}, tank: {}"), ("$prey", "$quarry")]
    edits += [("Prey.Size", "Bulk"), ("Bulk: {", "Bulk: {was: Prey.Size, "), ("prey: {", "quarry: {was: prey, ")]
    world.reload(brain(BOSS, *edits))
    assert (agent["Den"], world["Sea"], agent["Ire"], agent.role) == ((1, 2, 3), 0.25, rage, "medic")
    world.step(1)
    assert (agent["quarry"], agent["Bulk"], agent.requests) == (7, 0.6, requests)
    with pytest.raises(tfaai.ContractError, match="not a world key"):
        world["Tide"]


def test_a_state_that_moves_under_another_parent_stays_active(boss, brain):
    world, agent = boss
    requests = agent.requests
    keys = BOSS[: BOSS.index("agent:")]
    shoot = "{was: two.shoot, do: {sequence: [{add: {Ammo: -2}}, {fire: {at: $prey, shots: $Ammo}}]}}"
    moved = f"""agent:
  select: {{dwell: 99}}
  states:
    one: {{desire: 0.5}}
    two: {{states: {{aim: {{}}}}}}
    three: {{states: {{x: {{}}, y: {shoot}}}}}
"""
    with pytest.warns(UserWarning, match="'two' is left"):
        world.reload(brain(keys + moved))
    world.step(0)
    assert (agent.active, agent.requests) == (["three", "three.y"], requests)
    assert [f"{change.kind} {change.name}" for change in world.changes] == ["exit two", "enter three"]


def test_a_top_level_state_can_move_into_a_new_group(brain):
    world = tfaai.World()
    agent = world.add_agent(brain("agent: {states: {a: {desire: 0.1}, b: {desire: 0.9}}}"))
    world.step(1)
    world.reload(brain("agent: {states: {a: {desire: 0.1}, group: {desire: 0.9, states: {c: {}, b: {was: b}}}}}"))
    assert agent.active == ["group", "group.b"]


def keys(*declarations):
    lines = "".join(
        f"  {name}: {{type: score, was: [{was}]}}\n" for name, _, was in map(str.partition, declarations, " " * 9)
    )
    return f"keys:\n{lines}agent: {{states: {{a: {{}}}}}}".replace(", was: []", "")


def test_a_name_may_pass_along_a_chain_once(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(keys("A", "B")))
    agent.update({"A": 0.1, "B": 0.2})
    for doc in ("", "\ndoc: Again."):
        world.reload(brain(keys("B A", "C B") + doc))
        assert (agent["B"], agent["C"]) == (0.1, 0.2)


def test_two_names_may_be_swapped_once(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(keys("A", "B")))
    agent.update({"A": 0.1, "B": 0.2})
    for doc in ("", "\ndoc: Again."):
        world.reload(brain(keys("A B", "B A") + doc))
        assert (agent["A"], agent["B"]) == (0.2, 0.1)


def test_a_present_name_wins_over_an_earlier_one(brain):
    world = tfaai.World()
    agent = world.add_agent(brain(keys("A", "B")))
    agent.update({"A": 0.1, "B": 0.2})
    with pytest.warns(UserWarning, match="'A' is gone"):
        world.reload(brain(keys("B A")))
    assert agent["B"] == 0.2


@pytest.mark.parametrize("squad", ["leader", "{states: {calm: {desire: 0.1}, hunt: {desire: 0.9}}}"])
def test_the_intent_follows_a_renamed_state(brain, squad):
    text = f"squad: {squad}\nagent: {{states: {{calm: {{desire: 0.1}}, hunt: {{desire: 0.9}}}}}}"
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    world.step(1)
    world.reload(brain(text, ("hunt: {", "chase: {was: hunt, ")))
    assert agent["Intent.Primary"] == agent.squad.intent == agent.tactic == "chase"


def test_since_remembers_a_rule_whose_keys_are_renamed(brain):
    text = """
keys:
  At: {type: point}
  Noise: {type: score}
  Age: {type: number, min: 0, max: 99, value: "since(Noise and distance(At, [0, 0]) < 1)"}
agent: {states: {a: {}}}
"""
    world = tfaai.World()
    agent = world.add_agent(brain(text))
    for agent["Noise"] in (1, 0, 0):
        world.step(1)
    world.reload(
        brain(
            text,
            ("Noise", "Din"),
            ("At", "Place"),
            ("Din: {", "Din: {was: Noise, "),
            ("e: {type: p", "e: {was: At, type: p"),
        )
    )
    world.step(1)
    assert agent["Age"] == 3


def test_a_controller_is_not_told_of_a_rename(boss, brain):
    class Body:
        log = ()

        def fire(self, at, shots):
            self.log += ("fire",)
            while True:
                yield

        def on_exit_two(self):
            self.log += ("exit",)

    (world, agent), body = boss, Body()
    tfaai.Controller(agent, body)
    world.step(1)
    world.reload(brain(BOSS, *TWO, *AMMO))
    world.step(1)
    assert body.log == ("fire",)


def test_a_stripped_brain_keeps_its_earlier_names(boss, brain_file, cli):
    world, agent = boss
    assert cli("build", brain_file(BOSS, *TWO, *AMMO), "--out", "patch.tfb", "--strip").status == 0
    world.reload("patch.tfb")
    assert (agent.tactic, agent["Shells"]) == ("later", 7)
