import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tfaai

PAIR = """
difficulties: {slow: {reaction: 0.5}, loose: {top_k: 2}}
agent:
  cadence: 0
  select: {policy: best}
  states:
    idle: {desire: 0.4}
    fight: {desire: Threat.LOS}
    flee: {desire: Self.HP is low}
"""


def candidates(found):
    return {candidate["state"]: candidate for level in found["levels"] for candidate in level["candidates"]}


def everyone(world):
    return [who for squad in world.squads for who in (squad, *squad.agents)]


def started(brain, **options):
    world = tfaai.World()
    agent = world.add_agent(brain, **options)
    world.step(1)
    return world, agent


def test_chain_runs_from_the_sensed_value_to_the_score(wolves):
    world = tfaai.World()
    pack = world.add_squad(wolves)
    wolf = pack.add_agent("alpha")
    wolf.update({"Prey.Distance": 7.5, "Threat.LOS": 1, "Threat.Focus": 1})
    world.step(0.1)
    bite = candidates(wolf.explain())["bite"]
    (rule,) = [rule for rule in bite["rules"] if rule["wins"] and rule["field"] == "desire"]
    assert rule["text"] == "Prey.Distance is near and Self.HP is not low"
    assert [(term["key"], term["sensed"], term["value"]) for term in rule["terms"]] == [
        ("Prey.Distance", 7.5, 0.5),
        ("Self.HP", 1, 1),
    ]
    order = (0.35 + 0.65 * 0.5) * pack["Intent.PrimaryScore"]
    assert (bite["desire"], bite["gene"]["value"], bite["allowance"], bite["order"]) == (0.5, 0.7, 1, order)
    assert bite["utility"] == pytest.approx((0.05 + 2.2 * 0.7) * (0.5 + 0.55 * order + 0.2 * 0.5) * 0.5)
    assert bite["score"] == wolf.scores["bite"] and candidates(wolf.explain())["wander"]["allowance"] == 0.3
    assert "Prey.Distance = 7.5, near 0.50" in str(wolf.explain())


@pytest.mark.parametrize(
    ("edit", "state", "reason", "kept_out"),
    [
        (("Threat.LOS}", "Threat.LOS, gate: Threat.Focus}"), "idle", "best", "gate"),
        (("Threat.LOS}", "Threat.LOS, enter: 0.8}"), "idle", "best", "enter"),
        (("Threat.LOS}", "Threat.LOS, bias: 0}"), "idle", "best", "bias"),
        (("Threat.LOS}", "Threat.LOS with 0.5}"), "idle", "best", "score"),
        (("0.4}", "0.4, to: [flee]}"), "idle", "best", "to"),
        (("best}", "best, dwell: 5}"), "idle", "dwell", "dwell"),
        (("best}", "best, dwell: 5, interrupt: 0.2}"), "fight", "interrupt", None),
        (("best}", "best, margin: 0.35}"), "idle", "margin", "margin"),
        (("0.4}", "0.4, urgent: Threat.LOS}"), "idle", "urgent", "urgent"),
        (("0.4}", "0.4, final: true}"), "idle", "final", "final"),
        (("0.4}", "0.4, wait: true, do: {wait: 9}}"), "idle", "wait", "wait"),
        (("slow:", "default:"), "idle", "reaction", "reaction"),
        (("  states:", "  edges: [{from: idle, to: flee, when: Threat.LOS}]\n  states:"), "flee", "edge", "edge"),
        (("agent:", "squad: {states: {calm: {allow: {fight: 0}}}}\nagent:"), "idle", "best", "allowance"),
    ],
)
def test_it_names_what_held_the_state_and_kept_the_rival_out(brain, edit, state, reason, kept_out):
    world, agent = started(brain(PAIR, edit))
    agent["Threat.LOS"] = 0.7
    found = agent.explain()
    assert (found["levels"][0]["chosen"], found["levels"][0]["reason"]) == (state, reason)
    assert candidates(found)["fight"]["kept_out"] == kept_out
    world.step(0)
    assert agent.tactic == state


def test_it_names_a_cooldown_a_barred_state_and_a_hole(brain):
    world, agent = started(brain(PAIR, ("Threat.LOS}", "0.9, gate: Threat.LOS, cooldown: 3}"), ("0.4", "0")))
    assert agent.explain()["levels"][0]["reason"] == "initial"
    agent["Threat.LOS"] = 1
    world.step(1)
    agent["Threat.LOS"] = 0
    assert agent.explain()["levels"][0]["reason"] == "barred"
    world.step(1)
    assert candidates(agent.explain())["fight"]["text"] == "cooling down until 6 s"


@pytest.mark.parametrize(("policy", "difficulty"), [("softmax", None), ("best", "loose")])
def test_probabilities_are_the_shares_of_real_picks(brain, policy, difficulty):
    world = tfaai.World()
    crowd = world.add_crowd(brain(PAIR, ("best", policy)), 4000, 1, difficulty=difficulty)
    crowd["Threat.LOS"], crowd["Self.HP"] = 0.6, 0.35
    told = candidates(crowd.agents[0].explain())
    world.step(0.1)
    for place, state in enumerate(crowd.brain.tactics):
        assert told[state]["probability"] == pytest.approx((crowd.tactics == place).mean(), abs=0.025)
    lucky = next(agent for agent in crowd.agents if agent.tactic == "flee").explain()
    assert (lucky["levels"][0]["reason"], candidates(lucky)["fight"]["kept_out"]) == ("whim", "whim")
    assert (told["idle"]["kept_out"] == "top_k") == (difficulty == "loose")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(2))
def test_live_explanation_foretells_a_decision_made_now_and_changes_nothing(troop, host, seed):
    world = tfaai.World(seed)
    game = host(
        world, troop(("squad:\n", "squad:\n  cadence: 0\n"), ("agent:\n", "agent:\n  cadence: 0\n")), seed, True
    )
    for _ in game.play(25):
        game.feed()
        digest, changes = world.digest(), world.changes
        told = {who: json.loads(json.dumps(who.explain(), allow_nan=False)) for who in everyone(world)[:4]}
        assert (world.digest(), world.changes) == (digest, changes)
        world.step(0)
        for who, found in told.items():
            assert found["moment"] == "now" and (found["after"] == who.active or found["note"])
            assert all(target["chosen"] == who[target["kind"]] for target in found["targets"])
            for level in (level for level in found["levels"] if level["reason"] not in ("edge", "cadence")):
                assert all(c["score"] == pytest.approx(who.scores[c["state"]]) for c in level["candidates"])


def test_recorded_explanation_is_the_decision_that_was_made(troop, host, tmp_path):
    world, reasons = tfaai.World(), set()
    with world.record(tmp_path / "game"):
        states = [None] + [everyone(world)[2].active for _ in host(world, troop()).play(40)]
    replay = tfaai.load_replay(tmp_path / "game")
    for frame in range(1, 41):
        found = replay.explain("agent", 1, frame)
        assert (found["moment"], found["after"]) == ("recorded", states[frame])
        assert replay.times[frame] - 0.3 < found["time"] <= replay.times[frame]
        if states[frame] != states[frame - 1]:
            assert (found["time"], found["before"]) == (replay.times[frame], states[frame - 1] or [])
        reasons |= {level["reason"] for level in found["levels"]}
    assert {"reaction", "landed"} <= reasons
    assert replay.explain("squad", 0, 40)["after"] == world.squads[0].active


def test_nested_levels_edges_trees_targets_and_roles_are_told(troop):
    world = tfaai.World()
    squad = world.add_squad(troop())
    first, second = squad.add_agent("bold"), squad.add_agent()
    second["Self.HP"] = 0.8
    for agent in (first, second):
        agent.offer("enemy", {7: {"Enemy.HP": 20, "Enemy.Near": 1}, 8: {"Enemy.HP": 90, "Enemy.Near": 0.9}})
    first["Self.Loaded"] = False
    found = first.explain()
    assert [(level["owner"], level["chosen"], level["reason"]) for level in found["levels"]] == [
        (None, "combat", "best"),
        ("combat.legs", "combat.legs.push", "best"),
        ("combat.gun", "combat.gun.load", "edge"),
    ]
    assert (found["intent"], found["role"], candidates(found)["combat"]["ordered"]) == (["assault"], "point", True)
    assert {edge["target"]: edge["text"] for edge in found["edges"]} == {
        "combat.gun.load": "fired",
        "combat.gun.fire": "waits for success",
        "stunned": "waits for flash",
    }
    assert found["trees"][0] == {
        "state": "combat.legs.push",
        "nodes": [{"text": "walk(pace=3)", "depth": 0, "status": "running"}],
    }
    (target,) = second.explain()["targets"]
    assert target["chosen"] == 8 and [(c["id"], c["gate"]) for c in target["candidates"]] == [(7, 0), (8, 1)]
    assert [(role["role"], role["weights"]["point"]) for role in squad.explain()["roles"]] == [
        ("point", 1),
        ("support", 0.8),
    ]
    assert "mean(Self.HP) 0.90" in str(squad.explain())


def test_those_who_do_not_decide_say_so(brain):
    _, agent = started(brain(PAIR))
    assert "no squad graph" in str(agent.squad.explain())
    agent.alive = False
    assert agent.explain()["levels"] == [] and "dead" in str(agent.explain("flee"))


def test_led_squad_is_explained_by_its_leader(brain):
    squad = tfaai.World().add_squad(brain(PAIR + "squad: leader"))
    follower, leader = squad.add_agent(), squad.add_agent({"leadership": 1})
    leader["Threat.LOS"], follower["Threat.LOS"] = 1, 0.3
    assert squad.explain()["after"] == ["fight"] and "agent 1" in squad.explain()["note"]
    assert candidates(follower.explain())["fight"]["ordered"] and follower.explain()["after"] == ["fight"]


def test_given_supposes_inputs_and_refuses_what_is_none(troop):
    _, agent = started(troop())
    assert agent.explain(given={"Self.HP": 0})["after"] == ["flee"] and agent["Self.HP"] == 1
    assert agent.explain(given={"Day.Light": 1, "Self.Fear": 0.5})["keys"]["Day.Light"] == 1
    for wrong in ({"why_not": "fly"}, {"given": {"Role.Weight": 1}}, {"given": {"Self.HP": 2}}, {"given": 3}):
        with pytest.raises(tfaai.ContractError):
            agent.explain(**wrong)


def test_why_not_gives_the_smallest_change(brain):
    _, agent = started(brain(PAIR, ("best}", "best, dwell: 5}")))
    assert "Self.HP at 0.37 or below" in agent.explain(why_not="flee")["why_not"]["text"]
    agent["Self.HP"] = 0.37
    held = agent.explain(why_not="flee")["why_not"]
    assert (held["obstacle"], held["changes"]) == ("dwell", [])
    assert agent.explain(why_not="idle")["why_not"]["text"] == "idle is chosen."


@pytest.mark.parametrize(
    ("key", "rule", "advice"),
    [
        ("{type: flag}", "X.K", "X.K true"),
        ("{type: tag, values: [day, night]}", "X.K is night", "X.K as night"),
        ("{type: score, scope: world}", "X.K", "X.K at 0.41 or above"),
        ("{type: score, scope: squad}", "X.K is med", "X.K from 0.33 to 0.67"),
        ("{type: number, min: 0, max: 1000000}", "X.K > 12 and X.K < 13", "X.K from 12.2 to 12.8"),
        ("{type: time}", "X.K >= 40", "X.K at 40 or above"),
        ("{type: score}", "X.K and Threat.Focus", "No one input"),
    ],
)
def test_why_not_tries_every_type_and_scope_of_key(brain, key, rule, advice):
    _, agent = started(brain(PAIR + f"keys: {{X.K: {key}}}", ("Threat.LOS", rule)))
    assert advice in agent.explain(why_not="fight")["why_not"]["text"]


def test_why_not_of_a_squad_changes_every_agent(troop):
    _, agent = started(troop())
    assert agent.squad.explain("regroup")["why_not"]["changes"][0]["text"] == "Self.HP at 0.49 or below for every agent"


UNHESITATING = [
    ("select: {margin: 0.1, dwell: 0.5}", "cadence: 0"),
    ("select: {margin: 0.1, dwell: 0.4, interrupt: 0.5, hold: 1}", "cadence: 0\n  select: {policy: best}"),
    ("select: {margin: 0.1}", "select: {}"),
    ("history: true", "history: false"),
]
SHARE = st.integers(0, 100).map(lambda value: value / 100)


@settings(max_examples=30)
@given(
    senses=st.fixed_dictionaries(dict.fromkeys(["Self.HP", "Threat.LOS", "Pressure.Suppression"], SHARE)),
    near=SHARE,
    genome=st.dictionaries(st.sampled_from(["aggression", "curiosity", "teamwork"]), SHARE),
)
def test_each_suggested_change_makes_the_state_the_choice(troop, senses, near, genome):
    world = tfaai.World()
    squad = world.add_squad(troop(*UNHESITATING))
    squad.add_agent()
    agent, enemy = squad.add_agent(genome), {"Enemy.HP": 80, "Enemy.Near": near}
    agent.update(senses)
    agent.offer("enemy", {4: enemy})
    world.step(1)
    saved, tried = world.snapshot(), 0

    def takes(state, change, value):
        key, scope = change["key"], agent.brain.keys[change["key"]].scope
        if change["of"] == "target":
            agent.offer("enemy", {4: enemy | {key: value}})
        elif change["of"] == "signal":
            return state in agent.explain(given={key: value})["after"]
        else:
            {"agent": agent, "squad": squad, "world": world}[scope][key] = value
        world.step(0)
        taken = state in agent.active
        world.restore(saved)
        return taken

    for state in ("patrol", "combat", "flee", "combat.legs.cover", "combat.gun.load"):
        for change in agent.explain(why_not=state)["why_not"]["changes"]:
            assert all(takes(state, change, change[end]) for end in ("value", "low", "high"))
            if agent.brain.keys[change["key"]].type == "score" and abs(change["value"] - change["now"]) > 0.011:
                nearer = change["value"] + (0.01 if change["now"] > change["value"] else -0.01)
                assert not takes(state, change, round(nearer, 2))
            tried += 1
    assert tried
