"""The rule language, read through the score of a state with a neutral genome."""

import json

import pytest

import tfaai

KEYS = """
keys:
  A: {type: score, default: 0.3}
  B: {type: score, default: 0.6}
  C: {type: score, default: 0.9}
  Far: {type: number, min: -20, max: 20, default: 12}
  Limit: {type: number, min: 0, max: 20, default: 15}
  Lit: {type: flag, default: true}
  Sky: {type: tag, values: [day, night], default: night}
terms: {C: {high: {ramp: [0.8, 1]}}}
"""
LOW = 2 / 3  # A is low
VALUES = {
    "0.25": 0.25,
    "Lit": 1,
    "A or B and C": 0.6,
    "C or A and B": 0.9,
    "(C or A) and B": 0.6,
    "C * B and A": 0.3,
    "C * (B and A)": 0.27,
    "not A * B": 0.42,
    "not (A * B)": 0.82,
    "not not A": 0.3,
    "C or A with 0.5": 0.45,
    "(C with 0.5) or B": 0.6,
    "A is low": LOW,
    "A is not very low": 1 - LOW**2,
    "A is very not low": (1 - LOW) ** 2,
    "A is somewhat low": LOW**0.5,
    "not A is very low": 1 - LOW**2,
    "A Is NOT low AND B Or 0.1 WITH .5": (1 - LOW) / 2,
    "C is high": 0.5,
    "Far < 12": 0,
    "Far<=12": 1,
    "Far > -1.5e1": 1,
    "Far >= Limit": 0,
    "not Far > 12": 1,
    "Sky is night": 1,
    "Sky is not night": 0,
    "MEAN(A) * gene(greed)": 0.15,
}
MISTAKES = {
    "": "Expected a key, a number or '(' but found the end",
    "A and": "but found the end",
    "(A or B": "Expected ')'",
    "A low": "Expected 'is'",
    "A is": "Expected a term",
    "Sky == day": "Use 'is'",
    "Sky != day": "Use 'is not'",
    "A && B": "Use 'and'",
    "A + B": "Use 'or'",
    "A with 0,5": "decimals with a point",
    "A with 2": "from 0 to 1",
    "A with 0.5 or B": "Bracket a weighted part",
    "very A": "A hedge goes before a term",
    "12 > Far": "starts with its key",
    "Far < 1e999": "a finite number",
    "if A is low then flee": "only the condition",
    "meen(A)": "Did you mean 'mean'?",
    "Far": "Write 'Far is TERM' or compare it",
    "Sky": "Test it with 'Sky is VALUE'",
    "Sky < 1": "not a quantity",
    "Lit is true": "Write it alone",
    "Sky is nite": "is not a value of 'Sky'",
    "Far is low": "None are declared",
    "$x": "'params'",
    "(" * 40 + "A" + ")" * 40: "more than 32 deep",
    "A or " * 400 + "A": "longer than 2000",
}


def test_rules_bind_and_evaluate_as_the_manual_says(load):
    states = {f"s{number}": {"desire": rule} for number, rule in enumerate(VALUES)}
    states["list"] = {"desire": ["A", "C with 0.5", 0.1]}
    world = tfaai.World()
    agent = world.add_agent(load(f"{KEYS}agent: {json.dumps({'states': states})}"))
    world.step(0.1)
    assert dict(zip([*VALUES, "list"], agent.scores.values(), strict=True)) == pytest.approx(VALUES | {"list": 0.45})


@pytest.mark.parametrize("rule", MISTAKES, ids=lambda rule: rule[:30])
def test_a_faulty_rule_gets_advice(rule, write, refusal):
    (problem,) = refusal(write(f"{KEYS}agent: {json.dumps({'states': {'a': {'desire': rule}}})}"))
    assert MISTAKES[rule] in problem.message
