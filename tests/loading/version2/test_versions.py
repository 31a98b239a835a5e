"""A file's own version decides how its text is read."""

import json
from pathlib import Path

import pytest

import tfaai
from tfaai.cli.checking import check_all
from tfaai.fuzzy.rules import describe
from tfaai.loading.brains import brain_from_source, read_brain
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.models import MODELS

SAMPLES = Path(__file__).parents[2] / "samples" / "assets-v2"
POINTLESS = "verbs: {go: [to]}\nagent: {states: {a: {}, b: %s}}"
NEW = [
    "params: {a: 1}",
    "keys: {K: {type: point}}",
    "keys: {K: {type: score, writer: brain}}",
    "keys: {K: {type: score, value: Self.HP}}",
    "keys: {K: {type: score, was: J}}",
    "signals: {K: {input: Self.HP, tau: 1, rise: 2}}",
    "targets: {bed: {capacity: 1}}",
    "targets: {bed: {scope: world}}",
    "roles: {a: {was: b}}",
    "agent: {states: {a: {desire: 1}}, edges: [{from: a, to: a, on: x, delay: 1}]}",
    *(
        POINTLESS % state
        for state in (
            "{limit: 1}",
            "{uses: bed}",
            "{enabled: false}",
            "{was: c}",
            "{gate: {enter: 1, exit: 0}}",
            "{cooldown: {seconds: 1}}",
            "{desire: 1 - Self.HP}",
            "{desire: since(Self.HP) < 2}",
            "{do: {wait: [1, 2]}}",
            "{do: {wait: 1, enabled: false}}",
            "{do: {go: 1, enabled: false}}",
            "{do: {go: [1, 2]}}",
            "{do: {set: {K: 1}}}",
            "{on_enter: {send: x, to: squad}}",
            "{do: {while: Self.HP, do: {wait: 1}}}",
            "{do: {random: [{wait: 1}]}}",
        )
    ),
]


@pytest.mark.parametrize("text", NEW)
def test_a_brain_of_version_1_is_told_to_upgrade_for_what_is_new(text, write, refusal):
    (problem,) = refusal(write(text, version=1))
    assert "'version: 2'" in problem.message and "tfaai upgrade" in problem.message


@pytest.mark.parametrize("text", [text for text in NEW if "agent:" in text])
def test_a_part_of_version_1_is_told_the_same_within_a_newer_brain(text, write, refusal):
    graph = text.partition("agent: ")[2][1:-1].replace(", edges:", "\nedges:")
    write(graph, "old.graph.yaml", version=1)
    (problem,) = refusal(write("verbs: {go: [to]}\nagent: old.graph.yaml"))
    assert (problem.file, "tfaai upgrade" in problem.message) == ("old.graph.yaml", True)


@pytest.mark.parametrize(
    "text", ["keys: {K: {type: xyz}}", "keys: {K: {type: flag, writer: xyz}}", "keys: {K: {type: flag, xyz: 1}}"]
)
def test_version_1_is_offered_nothing_that_it_lacks(text, write, refusal):
    (problem,) = refusal(write(text, version=1))
    assert "Choose from" in problem.message
    assert not any(word in problem.message for word in ("point", "brain", "rate"))


@pytest.mark.parametrize("version", [1, 2])
def test_names_that_version_2_uses_stay_free(load):
    brain = load("""
        keys: {since: {type: score, default: 1}, abs: {type: score, default: 1}, distance: {type: flag, default: true}}
        verbs: {set: [place], random: [of], send: [], add: [], while: [], enabled: [how]}
        agent:
          states:
            a: {desire: since * abs and distance, do: [{set: {place: 2}}, {random: north/gate}, send, {enabled: false}]}
    """)
    world = tfaai.World()
    agent = world.add_agent(brain)
    world.step(0.1)
    made = [(request.verb, request.params) for request in agent.requests]
    assert made == [("set", {"place": 2}), ("random", {"of": "north/gate"}), ("send", {}), ("enabled", {"how": False})]


@pytest.mark.parametrize("agent", ["old.graph.yaml", "{extends: old.graph.yaml}", "{use: old.graph.yaml}", "PASTED"])
def test_a_part_of_version_1_keeps_its_meaning(agent, write, define):
    states = "states: {a: {desire: not Self.HP * Threat.LOS < 0.5 * 0.2}}"
    write(states, "old.graph.yaml", version=1)
    agent = agent.replace("PASTED", f"{{kind: graph, version: 1, product: game, {states}}}")
    definition = define(f"agent: {agent}")
    assert describe(definition.agent.conducts[0].desire) == "(not Self.HP) * (Threat.LOS < 0.5) * 0.2"
    assert brain_from_source(definition.source).agent.conducts == definition.agent.conducts


def test_a_newer_file_may_give_what_is_new_to_an_older_graph(write, define):
    old = "params: {want: 1, place: 0}\nstates: {a: {}, b: {desire: $want * 0.5, do: {go: $place}}}"
    write(old, "old.graph.yaml", version=1)
    chart = define("""
        verbs: {go: [to]}
        agent: {use: old.graph.yaml, with: {want: 1-Self.HP, place: [1, 2]}, states: {b: {limit: 1}}}
    """).agent
    assert describe(chart.conducts[1].desire) == "(1 - Self.HP) * 0.5"
    assert (str(chart.conducts[1].tree), describe(chart.conducts[1].limit)) == ("go(to=[1, 2])", "1")


@pytest.mark.parametrize(
    "text", ["agent: new.graph.yaml", "agent: {kind: graph, version: 2, product: game, states: {a: {}}}"]
)
def test_a_brain_of_version_1_cannot_use_a_newer_part(text, write, refusal):
    write("states: {a: {limit: 1}}", "new.graph.yaml")
    (problem,) = refusal(write(text, version=1))
    assert (problem.file, problem.code, "tfaai upgrade" in problem.message) == ("brain.yaml", "header", True)


def test_pasted_text_of_an_unknown_version_is_refused(finds_the_marks):
    finds_the_marks("agent: {kind: graph, version: 3, product: game, states: {a: {}}}  # ! header upgrade tfaai")


def test_roles_must_be_declared(finds_the_marks):
    finds_the_marks("""
        roles: [boss]
        agent: {states: {a: {desire: Role.Tag is bos}}}  # ! unknown-role Did you mean 'boss'?
    """)
    finds_the_marks("agent: {states: {a: {desire: Role.Tag is boss}}}  # ! unknown-role declared under 'roles'")


def test_a_source_of_an_unknown_version_is_refused(define):
    source = json.dumps(json.loads(define("doc: x").source) | {"version": 3})
    with pytest.raises(tfaai.AssetError, match="Upgrade tfaai"):
        brain_from_source(source)


def test_there_is_a_sound_sample_of_every_kind():
    assert check_all([str(SAMPLES / f"v2.{kind}.yaml") for kind in MODELS], pin=False) == (len(MODELS), [])


def test_the_source_of_the_sample_loads_alone_to_the_same_brain():
    first = read_brain(SAMPLES / "v2.brain.yaml", Diagnostics())
    second = brain_from_source(first.source)
    assert (first.source, first.settings, first.computed) == (second.source, second.settings, second.computed)
    assert (first.agent.conducts, first.targets) == (second.agent.conducts, second.targets)


def test_a_part_alone_leaves_to_the_brain_what_only_that_can_know(finds_the_marks):
    finds_the_marks(
        """
        select: {margin: $margin}
        initial: $first
        states:
          a: {desire: Mode is $mode and $Key + 1 > $limit, do: {set: {Spot: "[1, X]", N: N + 1}}}
          b: {uses: bed, limit: $most, enabled: $hard, on_enter: {send: alarm}, do: {random: north/gate}}
          c: {desire: 1 +}  # ! rule-syntax found the end
          d: {do: {add: {N: 2 *}}}  # ! rule-syntax found the end
          e: {was: a}  # ! duplicate still declared
          f: {enabled: false, desire: 1 +}
        """,
        "alone.graph.yaml",
    )


def test_a_contract_alone_has_the_syntax_of_its_formulas_checked(finds_the_marks):
    text = "keys:\n  A: {type: score, value: Other + $p}\n  B: {type: score, value: (1}  # ! rule-syntax ')'"
    finds_the_marks(text, "alone.contract.yaml")


@pytest.mark.parametrize(
    ("old", "new", "codes"),
    [
        ("1 - Self.HP", "Self.HP / 2", []),
        ("Hour: {", "Hour: {was: Clock, ", []),
        (", value: 1 - Self.HP", "", ["locked-key"]),
        (", writer: brain", "", ["locked-key"]),
        ("[40, 0]", "[40, 0, 0]", []),
        ("[40, 0]", "[40, 1]", ["locked-key"]),
    ],
)
def test_a_lock_pins_what_a_host_can_tell_of_a_key(old, new, codes, tmp_path):
    (tmp_path / "c.lock").write_bytes((SAMPLES / "v2.contract.lock").read_bytes())
    (tmp_path / "c.yaml").write_text((SAMPLES / "v2.contract.yaml").read_text().replace(old, new))
    assert [problem.code for problem in check_all([str(tmp_path / "c.yaml")], pin=False)[1]] == codes


def test_a_lock_of_version_1_keys_has_the_bytes_that_it_had(tmp_path):
    old = SAMPLES.with_name("assets") / "v1.contract.yaml"
    (tmp_path / "c.yaml").write_bytes(old.read_bytes())
    assert check_all([str(tmp_path / "c.yaml")], pin=True)[1] == []
    assert (tmp_path / "c.lock").read_text() == old.with_suffix(".lock").read_text()


def test_a_key_that_takes_a_parameter_is_not_pinned(write):
    (problem,) = check_all([write("keys: {A: {type: score, default: $a}}", "c.contract.yaml")], pin=True)[1]
    assert ("cannot be pinned" in problem.message, Path("c.contract.lock").exists()) == (True, False)
