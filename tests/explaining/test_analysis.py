import json
from pathlib import Path

import numpy as np
import pytest

import tfaai

SOUND = """
agent:
  select: {policy: best, margin: 0.3, dwell: 3}
  states:
    idle: {desire: 0.2}
    fight: {desire: Threat.LOS}
    flee: {desire: Self.HP is low}
"""


@pytest.fixture
def analyze(cli, brain_file):
    def run(*edits, text=SOUND, noise=0.02):
        outcome = cli("analyze", brain_file(text, *edits), "--json", "--samples", 2000, "--noise", noise)
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)["findings"]

    return run


def summary(findings):
    return [(found["code"], *found["states"], found["basis"]) for found in findings]


def test_sound_brain_has_no_findings(cli, brain_file):
    outcome = cli("analyze", brain_file(SOUND), "--strict", "--samples", 500)
    assert outcome.status == 0 and outcome.out.startswith("No findings")


def test_hole_comes_with_an_input_that_shows_it(analyze, brain):
    edit = ("0.2", "[Threat.LOS is low and Threat.Focus < 0.9, Self.Armor > 0]")
    (found,) = [found for found in analyze(edit) if found["code"] == "nothing-eligible"]
    world = tfaai.World()
    agent = world.add_agent(brain(SOUND, edit))
    assert list(found["example"]["keys"]) == ["Threat.Focus"]
    agent.update(found["example"]["keys"])
    world.step(1)
    assert not any(agent.scores.values())


def test_hole_in_a_nested_level_is_found(analyze):
    nested = ("Threat.LOS}", "Threat.LOS, select: {dwell: 9}, states: {shoot: {desire: Pressure.Ammo is low}}}")
    (found,) = [found for found in analyze(nested) if found["code"] == "nothing-eligible"]
    assert found["states"] == ["fight.shoot"] and found["example"]["keys"]["Pressure.Ammo"] >= 0.5


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ("{desire: Threat.Focus with 0.15}", [("never-wins", "extra", "idle", "sampling")]),
        ("{desire: 0}", [("unreachable", "extra", "structure")]),
        ("{desire: 0, states: {inner: {}}}", [("unreachable", "extra", "structure")]),
        ("{desire: Self.HP is low and Self.HP > 0.6}", [("unreachable", "extra", "sampling")]),
        ("{desire: Threat.Focus with 0.5, enter: 0.6}", [("unreachable", "extra", "sampling")]),
        ("{desire: Threat.Focus, states: {a: {}, b: {}}}", [("unreachable", "extra.b", "structure")]),
        ("{desire: [Threat.Focus, Threat.Focus and Self.Armor]}", [("idle-rule", "extra", "sampling")]),
        ("{desire: [Threat.Focus, Threat.Focus]}", [("idle-rule", "extra", "sampling")]),
        ("{desire: Threat.Focus, urgent: Self.Armor with 0.2}", [("idle-rule", "extra", "sampling")]),
        (
            "{desire: 0}\n  edges: [{from: idle, to: extra, when: Self.HP with 0.4}]",
            [("unreachable", "extra", "sampling")],
        ),
        ("{desire: 0}\n  edges: [{from: idle, to: extra, on: bang}]", []),
        ("{desire: Threat.Focus with 0.15, gene: greed}", []),
        ("{desire: [Threat.Focus, active(extra)]}", []),
    ],
)
def test_dead_states_and_rules_are_found_and_live_ones_are_not(analyze, state, expected):
    assert summary(analyze(text=f"{SOUND}    extra: {state}")) == expected


def test_search_finds_a_state_that_chance_alone_would_miss(analyze):
    keys = ", ".join(f"X.K{n}: {{type: number, min: 0, max: 100}}" for n in range(10))
    rule = " and ".join(f"X.K{n} > 50 and X.K{n} < 52" for n in range(10))
    assert analyze(text=f"{SOUND}    rare: {{desire: {rule}}}\nkeys: {{{keys}}}") == []


def test_states_that_need_squadmates_or_targets_are_not_called_dead(analyze):
    text = f"""{SOUND}
roles: [boss, aide]
targets: {{foe: {{keys: {{Foe.Near: {{type: flag}}}}}}}}
squad:
  select: {{dwell: 5}}
  states:
    rest: {{desire: 0.2}}
    rush: {{desire: max(Foe.Near) and not min(Foe.Near)}}
    rout: {{desire: min(active(flee))}}
    court: {{desire: max(Role.Tag is boss) and max(Role.Tag is aide)}}
"""
    assert analyze(text=text) == []


def test_defeated_order_comes_with_an_allowance_that_cures_it(analyze):
    text = f"{SOUND}    dig: {{desire: 0.05}}\nsquad: {{states: {{siege: {{orders: [dig], allow: {{}}}}}}}}"
    (found,) = [found for found in analyze(text=text) if found["code"] == "defeated-order"]
    assert found["states"] == ["siege", "dig", "idle"]
    cure = found["message"].rpartition("Try ")[2].rstrip(".")
    assert "defeated-order" not in [found["code"] for found in analyze(("allow: {}", cure), text=text)]


def test_allowance_of_an_ordered_tactic_is_reported_as_ignored(analyze):
    text = SOUND + "squad: {states: {siege: {orders: [fight], allow: {fight: 0}}}}"
    assert summary(analyze(text=text)) == [("ignored-allowance", "siege", "fight", "structure")]


def test_chatter_comes_with_an_input_that_shows_it(analyze, brain):
    edit = (", margin: 0.3, dwell: 3", "")
    findings = {tuple(found["states"]): found for found in analyze(edit) if found["code"] == "chatter"}
    assert findings.keys() == {("idle", "fight"), ("idle", "flee"), ("fight", "flee")}
    world, dice, tactics = tfaai.World(), np.random.default_rng(0), []
    agent = world.add_agent(brain(SOUND, edit))
    for _ in range(1800):
        for key, value in findings["idle", "fight"]["example"]["keys"].items():
            agent[key] = np.clip(value + 0.02 * dice.standard_normal(), 0, 1)
        world.step(1 / 30)
        tactics.append(agent.tactic)
    assert sum(map(str.__ne__, tactics, tactics[1:])) > 100


def test_text_gives_the_place_and_the_basis_and_strict_fails(cli, tmp_path):
    header = "kind: brain\nversion: 1\nname: a\nproduct: b"
    (tmp_path / "a.yaml").write_text(f"{header}{SOUND}    weak: {{desire: 0.1}}\n")
    outcome = cli("analyze", "a.yaml", "--strict", "--samples", 500)
    assert outcome.status == 1 and outcome.out.startswith("a.yaml:11:")
    assert "'idle' leads it by 50%" in outcome.out and "rests on sampling" in outcome.out
    assert cli("analyze", "a.yaml", "--noise", "nan").status == 2


def test_a_state_never_chatters_with_itself(cli):
    soldier = Path(__file__).parents[1] / "inspector" / "soldier.yaml"  # its squad's whims differ between samples
    findings = json.loads(cli("analyze", soldier, "--json").out)["findings"]
    pairs = [found["states"] for found in findings if found["code"] == "chatter"]
    assert pairs and all(one != other for one, other in pairs)


POINTS = "Here: {type: point}, There: {type: point}"
RANGE = f"{POINTS}, Range: {{type: number, min: 0, max: 50, value: 'distance(Here, There)'}}"
NUMBER = "type: number, min: 0, max: 1000"
BED = "\ntargets: {bed: {keys: {Bed.At: {type: point}, Bed.Room: {type: number, min: 0, max: 4}}, %s}}"
TEAM = "\nsquad: {states: {all: {desire: mean(Self.HP) or 0.1}}}"


def version2(states, keys="", rest=""):
    return f"version: 2{SOUND}    {states}\nkeys: {{{keys}}}{rest}"


@pytest.mark.parametrize(
    "text",
    [
        version2("extra: {desire: since(Threat.LOS) > 17 and since(Threat.LOS) < 17.2}"),
        version2("extra: {desire: Seen > 900}", f"Seen: {{{NUMBER}, value: Self.HP * 1000, while: Threat.Focus}}"),
        version2("extra: {desire: Rage > 990}", f"Rage: {{{NUMBER}, writer: brain, rate: 1}}"),
        version2("extra: {desire: Range > 20 and Range < 20.1}", RANGE),
        version2("extra: {desire: 'distance(Here, [5000, -70, 3]) < 2'}", "Here: {type: point}"),
        version2("extra: {desire: 'distance(Here, There) > Reach + 5000'}", f"{POINTS}, Reach: {{{NUMBER}}}"),
        version2("extra: {desire: Rich}", f"Gold: {{{NUMBER}}}, Rich: {{type: flag, value: 4 * Gold - 1 == 1000.5}}"),
        version2("extra: {desire: Gold - 998}", f"Gold: {{{NUMBER}}}"),
        version2("extra: {uses: bed}", POINTS, BED % "capacity: Bed.Room, gate: 'distance(Here, Bed.At) > 80'"),
        version2("extra: {uses: bed}", rest=BED % "capacity: 1, scope: world" + TEAM),
        version2("extra: {limit: 1}\n    second: {desire: 0.9}", rest=TEAM),
        version2("extra: {limit: 30}\n    second: {desire: 0.9}"),
        version2("extra: {limit: Places}", f"Places: {{{NUMBER}, scope: squad}}"),
        version2("extra: {cooldown: {seconds: 5, scope: squad}}\n    second: {desire: 0.9}", rest=TEAM),
        version2("extra: {cooldown: 5}\n    second: {desire: 0.9}"),
        version2(
            "caller: {desire: Threat.Focus, on_enter: {send: help, to: squad}}\n    extra: {desire: 0}"
            "\n  edges: [{from: idle, to: extra, on: help, delay: 2}]"
        ),
    ],
)
def test_what_hangs_on_memory_distance_offers_or_places_is_not_called_dead(analyze, text):
    assert [each for each in summary(analyze(text=text, noise=0)) if each[1] in ("extra", "second")] == []


@pytest.mark.parametrize(
    ("state", "keys"),
    [
        ("{gate: {enter: Range < 3, exit: Range > 4}}", RANGE),
        ("{gate: {enter: Gap < 300, exit: Gap > 305}}", f"Gap: {{{NUMBER}}}"),
        ("{limit: Places}", f"Places: {{{NUMBER}, scope: squad}}"),
    ],
)
def test_gate_with_hysteresis_and_a_limit_are_not_called_chatter(analyze, state, keys):
    assert analyze(text=version2(f"extra: {state}", keys)) == []


@pytest.mark.parametrize(
    ("state", "code"),
    [
        ("{desire: Range > 60}", "unreachable"),
        ("{desire: since(Threat.Focus) > 5 and Threat.Focus > 0.6}", "unreachable"),
        ("{gate: {enter: Range < 3, exit: Range < 4}}", "unreachable"),
        ("{desire: Threat.Focus, gate: {enter: Range < 3, exit: Range > 60}}", "idle-rule"),
        ("{desire: [Range < 3, Range < 2]}", "idle-rule"),
        ("{desire: 0.1 - Range, cooldown: 2}", "never-wins"),
    ],
)
def test_what_is_dead_in_version_2_is_still_found(analyze, state, code):
    assert (code, "extra") in [each[:2] for each in summary(analyze(text=version2(f"extra: {state}", RANGE), noise=0))]


def test_plain_gate_on_a_distance_chatters_and_its_example_names_whole_points(analyze):
    findings = analyze(text=version2("extra: {gate: Range < 3}", RANGE).replace("dwell: 3", "dwell: 0"))
    (found,) = [found for found in findings if found["states"] == ["idle", "extra"]]
    keys = {"Here": [0, 0, 0], "There": [0, 0, 0]} | found["example"]["keys"]
    assert found["code"] == "chatter" and "gate: {enter" in found["message"]
    assert np.linalg.norm(np.subtract(keys["Here"], keys["There"])) == pytest.approx(3, abs=0.1)
