"""A brain's own parameters."""

import numpy as np
import pytest

from tfaai import AssetError, ContractError
from tfaai.fuzzy.rules import describe
from tfaai.loading.brains import brain_from_source

BRAIN = """
params:
  low: {value: 0.3, tune: [0.1, 0.6]}
  home: [1, 2]
  loud: true
  word: halt
  danger: Threat.LOS+Threat.Focus
  hurt: not high
keys:
  At: {type: point, default: $home}
terms: {Self.HP: {weak: {ramp: [1, $low]}}}
verbs: {say: {text: $word, loud: $loud, at: $home}}
agent:
  select: {margin: $low}
  states:
    a:
      desire: $danger * 2 > $home.y and distance(At, $home) < -$low and Self.HP is $hurt with $low
      do: {sequence: [say, {wait: $low}]}
"""


def test_a_parameter_stands_wherever_a_value_is_taken(define):
    definition = define(BRAIN)
    assert describe(definition.agent.conducts[0].desire) == (
        "((Threat.LOS + Threat.Focus) * 2 > 2 and distance(At, [1, 2, 0]) < -0.3 and Self.HP is not high) * 0.3"
    )
    assert list(map(str, definition.agent.nodes()))[1:] == ["say(text=halt, loud=True, at=[1, 2])", "wait 0.3 s"]
    assert (definition.agent.selectors[0].select.margin, definition.terms["Self.HP"]["weak"].ramp) == (0.3, [1, 0.3])
    assert [column.default for column in definition.contract.points["At"]] == [1, 2, 0]


def test_other_values_can_be_given_and_the_source_can_take_others_again(define):
    changed = define(BRAIN, low=np.float32(0.75), home=np.array([3, 4, 5]), loud=False)
    assert [changed.settings[name] for name in ("low", "home", "loud", "word")] == [0.75, (3, 4, 5), False, "halt"]
    assert brain_from_source(changed.source).agent.selectors[0].select.margin == 0.75
    assert brain_from_source(changed.source, params={"low": 0.3, "home": (1, 2), "loud": True}).source == (
        define(BRAIN).source
    )


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"lov": 1}, "Did you mean 'low'?"),
        ({"low": "0.3"}, "takes a number"),
        ({"low": True}, "takes a number"),
        ({"low": np.nan}, "takes a number"),
        ({"low": 10**5000}, "takes a number"),
        ({"loud": 1}, "true or false"),
        ({"home": [1]}, "two or three"),
        ({"home": [1, np.inf]}, "two or three"),
        ({"word": "$Self.HP"}, "takes text"),
        ({"word": "\ud800"}, "takes text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_value_that_does_not_fit_is_refused(params, words, define):
    with pytest.raises(ContractError, match=words.replace("?", r"\?")):
        define(BRAIN, **params)


def test_a_value_that_breaks_the_brain_is_reported_at_its_parameter(define):
    with pytest.raises(AssetError, match=r"brain.yaml:6:\d+: error bad-value 'margin' cannot be -1"):
        define(BRAIN, low=-1)


@pytest.mark.parametrize("version", [1])
def test_a_brain_of_version_1_has_no_parameters(define):
    with pytest.raises(ContractError, match="None are declared"):
        define("doc: x", low=1)


def test_a_graphs_parameter_shadows_the_brains_and_may_be_given_it(write, texts_of):
    write("params: {a: 1, b: 2}\nstates: {s: {do: [{wait: $a}, {wait: $b}, {wait: $c}]}}", "g.graph.yaml")
    text = "params: {a: 10, c: 30}\nagent: {use: g.graph.yaml, with: {b: $a}}"
    assert texts_of(text) == ["together", "wait 1 s", "wait 10 s", "wait 30 s"]


def test_a_key_may_be_written_with_a_dollar_wherever_one_is_named(define):
    definition = define("""
        keys: {N: {type: number, min: 1, max: 4, scope: squad}, Cell: {type: number, min: 0, max: 4}}
        broadcasts: {Near: {send: $Self.HP, within: $Cell}}
        targets: {foe: {sums: {Total: $N}}}
        agent:
          lod: $N
          states: {a: {bias: $N}, b: {cooldown: $N, limit: $N, uses: $foe}}
          edges: [{from: a, to: b, on: x, delay: $N}]
    """)
    (a, b), (route,) = definition.agent.conducts, definition.agent.routes
    assert {describe(rule) for rule in (definition.agent.lod, a.bias, b.cooldown, b.limit, route.delay)} == {"N"}
    assert (definition.model.broadcasts["Near"].within, definition.model.targets["foe"].sums) == (
        "Cell",
        {"Total": "N"},
    )


def test_each_misuse_is_reported_once(finds_the_marks):
    finds_the_marks("""
        params:
          a: null  # ! bad-value needs a value
          b: {value: 1, tune: [2, 3]}  # ! bad-value outside its 'tune'
          c: {value: 1, tune: [3, 0]}  # ! bad-value lower one first
          d: {value: x, tune: [0, 1]}  # ! bad-value Only a number
          e: {vaule: 1}  # ! unknown-field Did you mean 'value'?
          f: $b  # ! bad-value no $name
          pause: 1
          home: [0, 1]
          Range: 1  # ! duplicate both a parameter and a key
        keys: {Range: {type: score}, Rest: {type: time}}
        agent:
          params: {Rest: 1}  # ! duplicate both a parameter and a key
          states:
            s: {desire: $a + $c, dwell: $d, do: {wait: $e}}
            t: {dwell: $paus}  # ! unknown-parameter Did you mean '$pause'?
            u: {dwell: $Self.HP}  # ! unknown-parameter no key can stand here
            w: {desire: $home + 1}  # ! rule-syntax only in distance()
            v: {do: {wait: $paus}}  # ! unknown-key Did you mean '$pause'?
    """)


def test_parameters_that_multiply_a_brain_are_refused(write, refusal):
    (problem,) = refusal(write(f"params: {{a: {'x' * 2000}}}\ndoc: {'$a ' * 2000}"))
    assert (problem.code, "parameters written out" in problem.message) == ("limit", True)


def asked(define, value):
    agent = f'agent: {{states: {{a: {{do: {{say: "{value}"}}}}}}}}'
    return define(f"params: {{n: 3, half: 0.5}}\nverbs: {{say: [what]}}\n{agent}").agent.conducts[0].tree.params[0][1]


@pytest.mark.parametrize(
    ("written", "value"),
    [("-$n", -3), ("$n * 2", 6), ("($n + 1) / 8", 0.5), ("$half*4", 2.0), ("$n / 0", 0), ("$n-1", "3-1")],
)
def test_arithmetic_over_parameters_gives_a_request_a_number_and_a_label_stays_text(define, written, value):
    assert repr(asked(define, written)) == repr(value)


def test_arithmetic_over_parameters_stands_in_a_field_that_is_fixed_at_load(define):
    definition = define("params: {n: 3}\nagent: {select: {dwell: $n / 2}, states: {a: {doc: $n * 2}}}")
    assert definition.agent.selectors[0].select.dwell == 1.5


@pytest.mark.parametrize("written", ["-$Self.HP", "$Self.HP + 1", "$n * $Self.HP"])
def test_arithmetic_over_a_key_in_a_request_is_refused_and_not_passed_as_text(define, written):
    with pytest.raises(AssetError, match="A request cannot work out"):
        asked(define, written)
