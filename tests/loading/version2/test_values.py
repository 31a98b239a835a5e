"""What is written is what runs: expressions against Python's arithmetic, and brains at the loader's limits."""

import random

import pytest

import tfaai
from tests.loading.version2.test_misuse import chain

NUMBER = "{type: number, min: -1e300, max: 1e300%s}"


def stepped(brain, **keys):
    world = tfaai.World()
    agent = world.add_agent(brain)
    agent.update(keys)
    world.step(0.1)
    return agent


def arithmetic(rng, depth=0):
    """Text that is also Python, with brackets only by chance."""
    if depth > 3 or rng.random() < 0.2:
        return rng.choice(["X", "Y", "Share", "0.25", "3.0", "-2.0", "-X"])
    form = rng.choice(["{} + {}", "{} - {}", "{} * {}", "{} / Y", "({} + {})", "({} < {})", "abs({})", "min({}, {})"])
    return form.format(arithmetic(rng, depth + 1), arithmetic(rng, depth + 1))


def test_arithmetic_binds_and_rounds_as_pythons_does(load):
    rng, inputs = random.Random(2), {"X": 1.7, "Y": -0.3, "Share": 0.6}
    texts = {f"K{number}": arithmetic(rng) for number in range(150)}
    keys = "".join(f"  {name}: {NUMBER % f', value: {text!r}'}\n" for name, text in texts.items())
    agent = stepped(load(f"keys:\n  X: {NUMBER % ''}\n  Y: {NUMBER % ''}\n  Share: {{type: score}}\n{keys}"), **inputs)
    assert {name: agent[name] for name in texts} == {name: eval(text, dict(inputs)) for name, text in texts.items()}


@pytest.mark.parametrize(
    ("text", "value"),
    [("X with 0.5", 0.5), ("not X - 2.75", 0.75), ("X and 7", 1), ("X / 0", 0), ("$foe", -1), ("min(-X)", -3)],
)
def test_a_value_is_clamped_only_where_a_degree_is_needed(text, value, load):
    brain = load(f"keys: {{X: {NUMBER % ''}, K: {NUMBER % f', value: {text}'}}}\ntargets: {{foe: {{}}}}")
    assert stepped(brain, X=3)["K"] == value


def test_the_deepest_rule_over_the_longest_chain_runs_in_the_deepest_tree(load):
    rule = "A or A and A < 1 + 2 * (" * 19 + "K49" + ")" * 19
    tree = "{invert: " * 38 + f"{{condition: {rule}}}" + "}" * 38
    state = f"{{desire: {rule}, do: {tree}}}"
    agent = stepped(load(f"{chain(49, '{0} + 1')}  A: {{type: score, default: 1}}\nagent: {{states: {{a: {state}}}}}"))
    assert (agent["K49"], agent.scores) == (49, {"a": 1})
    assert "K49" in str(agent.explain())


def test_keys_that_double_each_other_are_worked_out_once(load):
    assert stepped(load(chain(15, "{0} + {0}")), K0=1)["K15"] == 2**15
