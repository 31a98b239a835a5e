"""What says `enabled: false` is as if it were not written."""

import pytest

SQUAD = "\nsquad: {states: {go: {%s}}}"
TREE = "verbs: [x, y]\ntrees: {gone: {subtree: off}, off: {x: null, enabled: false}}\nagent: {states: {a: {%s}}}"


def outline(definition):
    chart = definition.agent
    routes = [(route.source, route.target, route.trigger) for route in chart.routes]
    briefing = (definition.briefing.ordered.tolist(), definition.briefing.allowance.tolist())
    return chart.paths, chart.conducts, routes, chart.events, briefing


@pytest.mark.parametrize(
    ("disabled", "unwritten"),
    [
        ("agent: {states: {a: {enabled: false, use: none.yaml, xyz: 1}, b: {}}}", "agent: {states: {b: {}}}"),
        ("agent: {states: {a: {enabled: true}}}", "agent: {states: {a: {}}}"),
        (
            "agent: {states: {a: {desire: 1, to: [b, c]}, b: {enabled: false, states: {d: {}}}, c: {to: b}}, edges: ["
            "{from: [a, b], to: c}, {from: a, to: b.d, on: x}, {from: b, to: a}, {from: c, to: a, enabled: false}]}",
            "agent: {states: {a: {desire: 1, to: [c]}, c: {to: []}}, edges: [{from: a, to: c}]}",
        ),
        (
            "agent: {states: {b: {enabled: false}, a: {states: {b: {}, c: {}}, edges: [{from: c, to: b}]}}}",
            "agent: {states: {a: {states: {b: {}, c: {}}, edges: [{from: c, to: b}]}}}",
        ),
        (
            "agent: {states: {a: {initial: b, history: true, states: {b: {enabled: false}}}}}",
            "agent: {states: {a: {}}}",
        ),
        (
            "agent: {states: {a: {}, b: {enabled: false}}}" + SQUAD % "orders: [a, b], allow: {b: 0}",
            "agent: {states: {a: {}}}" + SQUAD % "orders: [a]",
        ),
        (
            "agent: {states: {a: {desire: active(b) or score(no) or Intent.Primary is no}, b: {enabled: false}}}"
            "\nsquad: {states: {go: {}, no: {enabled: false}}}",
            "agent: {states: {a: {desire: 0 or 0 or 0}}}" + SQUAD % "",
        ),
        (TREE % "do: {sequence: [x, {y: null, enabled: false}, {subtree: gone}]}", TREE % "do: {sequence: [x]}"),
        (TREE % "do: {timeout: 1, do: {selector: [{invert: none.yaml, enabled: false}]}}", TREE % ""),
        (TREE % "do: {x: null, enabled: true}, on_enter: [{x: null, enabled: false}, y]", TREE % "do: x, on_enter: y"),
        (
            TREE % "do: {random: [x, {subtree: off}, y], weights: [1, 2, 3]}",
            TREE % "do: {random: [x, y], weights: [1, 3]}",
        ),
    ],
)
def test_a_brain_is_the_same_as_one_without_it(disabled, unwritten, define):
    assert outline(define(disabled)) == outline(define(unwritten))


def test_a_parameter_can_switch_a_state_on(define):
    text = "params: {hard: false}\nagent: {states: {a: {}, b: {enabled: $hard}}}"
    assert (define(text).agent.paths, define(text, hard=True).agent.paths) == (("a",), ("a", "b"))


@pytest.mark.parametrize("link", ["use", "extends"])
def test_a_state_that_another_file_disables_can_be_enabled_with_its_own_files(link, write, define):
    write("states: {c: {}}", "inner.graph.yaml")
    write("states: {a: {}, b: {enabled: false, use: inner.graph.yaml}}", "base.graph.yaml")
    assert define(f"agent: {{{link}: base.graph.yaml}}").agent.paths == ("a",)
    enabled = define(f"agent: {{{link}: base.graph.yaml, states: {{b: {{enabled: true}}}}}}")
    assert enabled.agent.paths == ("a", "b", "b.c")


def test_what_cannot_do_without_it_is_reported(finds_the_marks):
    finds_the_marks("""
        squad:
          states: {go: {fallback: a}}  # ! unknown-state 'a' is disabled
        agent:
          initial: a  # ! unknown-state 'a' is disabled
          states:
            a: {enabled: false}
            b: {enabled: no}  # ! bad-value true or false
            c: {do: {wait: 1, enabled: 0}}  # ! bad-value true or false
    """)
    finds_the_marks("agent: {states: {a: {enabled: false}}}  # ! bad-value Add at least one")
