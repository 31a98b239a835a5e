"""Input past a limit is refused before it is written out. Most of these would otherwise take hours or gigabytes."""

import pytest


def names(count, value="{}", prefix="s"):
    return "{" + ", ".join(f"{prefix}{number}: {value}" for number in range(count)) + "}"


def doubling(first, pair, count=40):
    return f"trees:\n  t0: {first}\n" + "".join(f"  t{n + 1}: {pair.format(n=n, m=n + 1)}\n" for n in range(count))


def nested(depth, inner):
    return "{states: {a: " * depth + inner + "}}" * depth


RULE = " or ".join(["Self.HP"] * 180)
CONDUITS = "".join(f", {{from: c{n}, to: c{n + 1}}}" for n in range(17))
BRAINS = {
    "larger than 1 MB": "doc: " + "x" * 2**20,
    "more than 100 deep": "doc: " + "[" * 150 + "]" * 150,
    "more than 100000 values": doubling("&a0 [x, x]", "&a{m} [*a{n}, *a{n}]"),
    "aliases written out": doubling(f"&a0 [{'x' * 100_000}]", "&a{m} [*a{n}, *a{n}]", 12),
    "20000 nodes": doubling("{wait: 1}", "[{{subtree: t{n}}}, {{subtree: t{n}}}]", 16),
    "The trees exceed": doubling(f"{{condition: {RULE}}}", "[{{subtree: t{n}}}, {{subtree: t{n}}}]", 10),
    "40 levels": "trees: {a: " + "{invert: " * 41 + "{wait: 1}" + "}" * 42,
    "more than 2000 states": f"agent: {{states: {names(45, '&s' + ' {}')[:-1]}, b: &b {{states: {names(45)}}}, "
    f"c: {{states: {names(45, '*b')}}}}}}}",
    "more than 2000 keys": "keys: {a: &k {type: flag}, " + names(2000, "*k")[1:],
    "more than 64 roles": f"roles: {names(65)}",
    "more than 256 genes": f"genes: [{', '.join(f'g{n}' for n in range(246))}]",
    "Squad states x (roles + 1) x agent states": f"roles: {names(60)}\nsquad: leader\nagent: {{states: {names(130)}}}",
    "more than 20000 routes": f"agent: {{states: {names(300, '{desire: 1}')}, "
    f"edges: [&e {{from: [{', '.join([repr('*')] * 200)}], to: s0}}{', *e' * 300}]}}",
    "16 conduits in a row": f"agent: {{states: {{a: {{desire: 1}}, {names(18, '{conduit: true}', 'c')[1:]}, "
    f"edges: [{{from: a, to: c0}}, {{from: c17, to: a}}{CONDUITS}]}}",
    "stopped after 200 problems": f"agent: {{states: {names(300, '{gene: x}')}}}",
}
CHAINS = {
    "include each other more than 16 deep": "extends: {next}",
    "more than 100000 values": "states: {{a: &a {{use: {next}}}, b: *a, c: *a, d: *a, e: *a}}",
    "parameters written out": "params: {{x: word}}\nuse: {next}\nwith: {{x: " + "$x " * 50 + "}}",
    "nests more than 200 deep": "states: {{b: "
    + nested(40, "{use: NEXT}").replace("{", "{{").replace("}", "}}")
    + "}}",
}


@pytest.mark.parametrize("words", BRAINS)
def test_a_brain_past_a_limit_is_refused(words, write, refusal):
    (limit,) = (problem for problem in refusal(write(BRAINS[words])) if problem.code == "limit")
    assert words in limit.message


@pytest.mark.parametrize("words", CHAINS)
def test_files_that_multiply_each_other_are_refused(words, write, refusal):
    count = 17 if "16" in words else 14
    for number in range(count):
        write(CHAINS[words].replace("NEXT", "{next}").format(next=f"g{number + 1}.graph.yaml"), f"g{number}.graph.yaml")
    write("params: {x: 1}\nstates: {a: {}}", f"g{count}.graph.yaml")
    (problem,) = refusal(write("agent: g0.graph.yaml"))
    assert (problem.code, words in problem.message) == ("limit", True)


def test_trees_that_nest_through_many_files_are_refused(write, refusal):
    for number in range(15):
        write("do: " + "[" * 95 + f"t{number + 1}.tree.yaml" + "]" * 95, f"t{number}.tree.yaml")
    assert [problem.code for problem in refusal(write("trees: {a: t0.tree.yaml}"))] == ["limit"]


def test_a_file_of_too_many_items_is_refused_before_it_is_parsed(write, refusal):
    (problem,) = refusal(write("events: [" + "a," * 100_001))
    assert (problem.code, "lines and commas" in problem.message) == ("limit", True)


def test_a_brain_just_within_the_limits_builds_its_tables(write, load):
    write("states: {b: " + nested(47, "{}") + "}", "deep.graph.yaml")
    deep = load("agent: " + nested(47, "{use: deep.graph.yaml}"))
    wide = load(f"agent: {{states: {names(2000)}}}")
    assert [len(brain.tactic_paths) for brain in (deep, wide)] == [95, 2000]
