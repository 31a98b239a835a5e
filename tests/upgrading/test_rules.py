"""A rule means the same after the upgrade, wherever it stands."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

import tfaai
from tfaai.loading.upgrading import bracketed

KEYS = "keys: {A: {type: score}, B: {type: score}, C: {type: score}}\n"
OLD, NEW = "not A * B", "(not A) * B"


def header(kind, version=1):
    return f"kind: {kind}\nversion: {version}\nproduct: test\n" + ("name: test\n" if kind == "brain" else "")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A < 0.5 * B", "(A < 0.5) * B"),
        ("A*B>=C*NOT  C", "A*(B>=C)*(NOT  C)"),
        ("not A < -1e-3 * B with 0.5", "(not A < -1e-3) * B with 0.5"),
        ("mean(A > B * not (C * not A)) or B", "mean((A > B) * (not (C * (not A)))) or B"),
        ("0.5*A<0.5and B", "0.5*(A<0.5)and B"),
        ("A < $near * not $danger * A $sign 1", "(A < $near) * (not $danger) * (A $sign 1)"),
        ("A is not very low * B is $term * $rule * score($aim)", None),
        ("not A and B * C or A < 0.5", None),
        ("(A < 0.5) * (not B)", None),
        ("*", None),
        ("not A * (", None),
    ],
)
def test_brackets_go_only_where_they_are_needed(old, new):
    assert bracketed(old) == (new or old)


def random_rule(dice, depth=3):
    def factor():
        key, other = dice.choice("ABC"), dice.choice(["A", "B", "0.5", ".25", "+0.75", "-1", "6e-1"])
        forms = [key, "0.5", "gene(greed)", f"{key} is {dice.choice(['', 'not ', 'very ', 'not somewhat '])}low"]
        forms += [f"{key}{space()}{dice.choice(['<', '<=', '>', '>='])}{space()}{other}"] * 3
        if depth and dice.random() < 0.3:
            forms = [f"{dice.choice(['', '', 'mean', 'max', 'min'])}({random_rule(dice, depth - 1)})"]
        return dice.choice(["", "", "", "not ", "NOT not "]) + dice.choice(forms)

    def space():
        return dice.choice(["", " "])

    rule = factor()
    for _ in range(dice.randrange(4)):
        rule += dice.choice([" and ", " or ", " * ", " * ", "*"]) + factor()
    return rule + dice.choice(["", "", " with 0.8"])


def scores_of(path):
    world, dice = tfaai.World(), np.random.default_rng(0)
    crowd = world.add_crowd(tfaai.load_brain(path), squads=20, size=3)
    crowd.write(("A", "B", "C"), dice.integers(0, 9, (3, 60)) / 8)
    world.step(0.1)
    return crowd.scores


@pytest.mark.parametrize("seed", range(3))
def test_random_rules_give_the_same_values_alone_and_through_parameters(cli, seed):
    dice = random.Random(seed)
    params = {f"p{n}": random_rule(dice, 1) for n in range(20)} | {"tight": "A<0.5", "negated": "not B"}
    rules = [random_rule(dice) for _ in range(80)]
    rules += [form.replace("X", name) for name in params for form in ("$X * A", "B > C * not $X")]
    graph = {"params": params, "states": {f"s{n}": {"desire": rule} for n, rule in enumerate(rules)}}
    Path("b.yaml").write_text(f"{header('brain')}{KEYS}agent: {json.dumps(graph)}\n")
    before = scores_of("b.yaml")
    assert cli("upgrade", "b.yaml").status == 0
    assert Path("b.yaml").read_text().startswith(header("brain", 2))
    assert (scores_of("b.yaml") == before).all() and len(np.unique(before)) > 20


EVERYWHERE = {
    "all.brain.yaml": KEYS
    + """doc: not A * B
verbs: {say: [condition, desire], rest: []}
roles: {scout: {fitness: RULE}}
signals: {Fear: {input: [RULE, A], tau: 1}, Rage: rage.yaml}
broadcasts: {Call: {send: RULE}}
systems: {Pace: {rules: {low: RULE, high: [A, RULE]}}, Mood: mood.yaml}
targets: {foe: {desire: RULE, gate: RULE}}
trees: {look: [{condition: RULE}, {timeout: 1, do: {invert: {condition: [RULE]}}}]}
squad: {states: {hold: {desire: mean(RULE)}}}
agent:
  states:
    idle: {desire: 0.1}
    desire: {desire: RULE, smell: RULE, demand: RULE, gate: RULE, urgent: RULE, doc: not A * B}
    talk: {do: {selector: [{say: {condition: not A * B, desire: not A * B}}, {subtree: look}, tree.yaml]}}
    both: {parallel: {legs: {states: {walk: {desire: RULE}}}}}
    used: {use: graph.yaml, with: {fear: RULE, plan: {sequence: [{condition: RULE}]}, more: {x: {desire: RULE}}}}
  edges:
    - {from: "*", to: talk, when: RULE}
""",
    "graph.yaml": """params: {fear: null, hope: [RULE, C], plan: null, more: null, words: not A * B}
states:
  a: {desire: $fear, do: $plan}
  b: {desire: $hope, do: {say: {condition: $words, desire: 1}}}
  c: {desire: 1, states: $more}
""",
    "tree.yaml": "do: {parallel: [{condition: RULE}, rest]}\n",
    "rage.yaml": "input: RULE\ntau: 1\n",
    "mood.yaml": "rules: {low: RULE}\n",
}
KINDS = dict(zip(EVERYWHERE, ("brain", "graph", "tree", "signal", "system"), strict=True))


def test_rules_are_upgraded_in_every_place_and_other_text_in_none(cli):
    for name, body in EVERYWHERE.items():
        Path(name).write_text(header(KINDS[name]) + body.replace("RULE", OLD))
    assert cli("upgrade", ".").status == 0
    for name, body in EVERYWHERE.items():
        assert Path(name).read_text() == header(KINDS[name], 2) + body.replace("RULE", NEW)


def test_a_new_brain_reads_its_old_parts_as_they_were_meant(cli):
    for name, body in EVERYWHERE.items():
        Path(name).write_text(header(KINDS[name]) + body.replace("RULE", OLD))
    before = scores_of("all.brain.yaml")
    assert cli("upgrade", "all.brain.yaml").status == 0
    assert Path("graph.yaml").read_text().startswith(header("graph", 1))
    assert (scores_of("all.brain.yaml") == before).all()
