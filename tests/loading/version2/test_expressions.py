"""The grammar of version 2, and which of its values are degrees."""

import json
import random

import pytest

from tests.fuzzing.mutating import random_expression
from tfaai import AssetError
from tfaai.fuzzy.rules import Degree, Since, describe, walk
from tfaai.loading.brains import brain_from_source

KEYS = {name: {"type": "score"} for name in "ABC"} | {name: {"type": "point"} for name in "PQ"}
KEYS |= {name: {"type": "number", "min": -9, "max": 9} for name in "NM"}
KEYS |= {name: {"type": "tag", "values": ["day", "night"]} for name in ("Sky", "Was")}


def desire(rule, graph="agent", keys=KEYS):
    brain = {"version": 2, "name": "a", "product": "a", "keys": keys, "params": {"most": 2}, "targets": {"foe": {}}}
    brain |= {"agent": {"states": {"a": {}}}} | {graph: {"states": {"a": {"desire": rule}}}}
    return getattr(brain_from_source(json.dumps(brain)), graph).conducts[0].desire


def clamped_in(rule):
    return [describe(part) for part, _ in walk(rule) if isinstance(part, Degree)]


@pytest.mark.parametrize(
    ("rule", "bracketed"),
    [
        ("A + B * C", "A + (B * C)"),
        ("N - M - 1", "(N - M) - 1"),
        ("N / M * 2", "(N / M) * 2"),
        ("N-1", "N - (1)"),
        ("-N * -2", "(0 - N) * (-2)"),
        ("A is very low * 2", "(A is very low) * 2"),
        ("N < M * 2", "N < (M * 2)"),
        ("N + 1 != M", "(N + 1) != M"),
        ("not A * B", "not (A * B)"),
        ("not N < 1 and A", "(not (N < 1)) and A"),
        ("A or B and C with 0.5", "(A or (B and C)) * 0.5"),
        ("A with $B", "A * B"),
        ("$N < $most", "N < 2"),
        ("ABS(N) > +.5AND A", "(abs(N) > 0.5) and A"),
        ("distance($P, [1, N]) < 2", "distance(P, [1, N, 0]) < 2"),
        ("$foe", "foe"),
        ("5", "1"),
    ],
)
def test_a_rule_means_what_its_bracketed_form_does(rule, bracketed):
    assert desire(rule) == desire(bracketed)


@pytest.mark.parametrize(
    ("rule", "clamped"),
    [
        ("A * B * 0.5", []),
        ("min(A, B) or max(A) or score(foe) or Sky == Was or $foe == 3", []),
        ("N", ["N"]),
        ("A * 2", ["A * 2"]),
        ("N and not A + B", ["N", "A + B"]),
        ("mean(N) or min(A, N)", ["mean(N)", "min(A, N)"]),
        ("since(N) > 1", ["N"]),
        ("N with 0.5", ["N"]),
    ],
)
def test_a_quantity_is_clamped_where_a_degree_is_needed(rule, clamped):
    assert clamped_in(desire(rule)) == clamped


def test_a_squad_remembers_for_itself_and_its_agents_within_an_aggregate():
    memories = [part for part, _ in walk(desire("since(max(A)) < min(since(A))", "squad")) if isinstance(part, Since)]
    assert [memory.scope for memory in memories] == ["squad", "agent"]


@pytest.mark.parametrize(
    ("rule", "code", "advice"),
    [
        ("1 < N < 3", "rule-syntax", "do not chain"),
        ("A * not B", "rule-syntax", "Bracket it"),
        ("N = 1", "rule-syntax", "Use '=='"),
        ("(A + B) is low", "rule-syntax", "a key of its own"),
        ("N ^ 2", "rule-syntax", "no powers"),
        ("clamp(N, 1)", "rule-syntax", "clamp(value, low, high)"),
        ("mean(A, B)", "rule-syntax", "takes 1 argument"),
        ("sinse(A)", "rule-syntax", "Did you mean 'since'?"),
        ("distance(P)", "rule-syntax", "two points"),
        ("distance(P, [1])", "rule-syntax", "two or three"),
        ("A with 2", "rule-syntax", "from 0 to 1"),
        ("A with 0.5 + B", "rule-syntax", "whole rule"),
        ("N < 1e999", "rule-syntax", "finite"),
        (" + ".join(["A"] * 66), "rule-syntax", "more than 64"),
        ("-" * 33 + "A", "rule-syntax", "more than 32 deep"),
        ("A or A and A < 1 + 2 * (" * 26 + "A" + ")" * 26, "rule-syntax", "more than 100 deep"),
        ("clamp(N, 2, 1)", "bad-value", "above its high end"),
        ("P < 3", "key-type", "P.x"),
        ("P is near", "key-type", "is a point"),
        ("distance(P, N)", "key-type", "not a point"),
        ("Sky == nigt", "key-type", "'Sky is night'"),
        ("Sky + 1", "key-type", "is a tag"),
        ("foe > 0", "key-type", "score(foe)"),
        ("P.w", "unknown-key", "Did you mean 'P."),
        ("N < most", "unknown-key", "Did you mean '$most'?"),
        ("N < $mots", "unknown-key", "Did you mean '$most'?"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_rule_is_refused_with_advice(rule, code, advice):
    with pytest.raises(AssetError) as caught:
        desire(rule)
    assert [(problem.code, advice in problem.message) for problem in caught.value.problems] == [(code, True)]


def test_a_squad_reads_an_agents_point_only_in_an_aggregate():
    assert describe(desire("min(distance(P, Q)) < 3", "squad")) == "min(distance(P, Q)) < 3"
    with pytest.raises(AssetError, match="'P' belongs to an agent"):
        desire("distance(P, [0, 0]) < 3", "squad")


def test_the_text_of_any_rule_reads_back_as_that_rule():
    rng = random.Random(1)
    for _ in range(300):
        text = describe(rule := desire(random_expression(rng, ["A", "N", "A is not low", "distance(P, [N, 1])"])))
        again = desire(text)
        assert describe(again) == text
        assert clamped_in(again) == clamped_in(rule), text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Mood == calm", "Mood is calm"),
        ("calm != $Mood", "not Mood is calm"),
        ("Armed == true", "Armed == 1"),
        ("Armed != False", "Armed != 0"),
    ],
)
def test_a_tag_is_compared_with_its_value_and_a_flag_with_true_or_false(define, written, meant):
    keys = "keys: {Mood: {type: tag, values: [calm, mad]}, Armed: {type: flag}}"
    one, other = define(
        f"{keys}\nagent: {{states: {{a: {{desire: {written}}}, b: {{desire: {meant}}}}}}}"
    ).agent.conducts
    assert one.desire == other.desire
