import json
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from tfaai.cli.kinds import KINDS
from tfaai.cli.schema import schema_text
from tfaai.trees.forms import FORMS, RESERVED_WORDS

ROOT = Path(__file__).parents[2]
FOLDERS = ("assets", "contracts", "examples", "tests/cases", "tests/samples/assets", "tests/samples/assets-v2")
HEADER = "kind: brain\nversion: 1\nname: a\nproduct: game\n"


@cache
def validator(kind, version=None):
    return Draft202012Validator(json.loads(schema_text(kind, version)))


def complaints(text):
    document = YAML(typ="safe").load(text)
    return [f"{error.json_path}: {error.message}" for error in validator(document["kind"]).iter_errors(document)]


def test_every_kind_has_a_valid_schema(cli):
    for kind in KINDS:
        schema = json.loads(cli("schema", kind).out)
        Draft202012Validator.check_schema(schema)
        assert schema["properties"]["kind"] == {"const": kind}


def test_every_shipped_asset_and_every_example_of_the_manual_fits_its_schema():
    texts = {str(file): file.read_text("utf-8") for folder in FOLDERS for file in (ROOT / folder).rglob("*.yaml")}
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        blocks = re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text("utf-8"))
        texts |= {f"{page.name} {number}": block for number, block in enumerate(blocks)}
    assert len(texts) > 50
    assert {name: found for name, text in texts.items() if (found := complaints(text))} == {}


def test_the_schema_takes_parameters_removals_and_short_forms():
    text = """
verbs: [a]
roles: {a: null}
difficulties: {hard: {kind: difficulty, version: 1, product: game, top_k: 2}}
squad:
  extends: base.yaml
  assign: {margin: $m}
  states: {a: {allow: {x: $w, y: null}, slots: {a: $n}, orders: a}, b: null, c: {parallel: {r: null}}}
agent: {use: base.yaml, states: {a: {desire: true, do: {sequence: $steps}}}, edges: [$edge]}
"""
    assert complaints(HEADER + text) == []


@pytest.mark.parametrize(
    "state", ["{dwel: 1}", "{dwell: soon}", "{enter: 2}", "{do: {sequence: 3}}", "{states: {b: {final: maybe}}}"]
)
def test_the_schema_refuses_a_wrong_field_or_type(state):
    assert len(complaints(f"{HEADER}agent: {{states: {{a: {state}}}}}")) == 1


def test_the_schema_offers_every_word_of_the_tree_language():
    words = RESERVED_WORDS.union(["enabled"], *(form.slots for form in FORMS.values()))
    assert validator("tree").schema["$defs"]["Tree"]["properties"].keys() == words


@pytest.mark.parametrize(("version", "folder"), [(1, "assets"), (2, "assets-v2")])
def test_the_schema_of_one_version_takes_the_samples_of_that_version_only(version, folder, cli):
    for path in (ROOT / "tests" / "samples" / folder).glob("*.yaml"):
        document = YAML(typ="safe").load(path)
        schema = json.loads(cli("schema", document["kind"], "--format-version", str(version)).out)
        assert Draft202012Validator(schema).is_valid(document), path
        assert not validator(document["kind"], 3 - version).is_valid(document), path


@pytest.mark.parametrize(
    "text",
    [
        "params: {a: 1, b: [1, 2], c: {value: x}}",
        "keys: {K: {type: point, default: [1, 2]}}",
        "keys: {K: {type: number, min: 0, max: $most}}",
        "signals: {S: {input: 1, rise: 1, fall: 2}}",
        "agent: {states: {a: {gate: {enter: 1, exit: 0}}}}",
        "agent: {states: {a: {cooldown: {seconds: Rest, scope: squad}, limit: 2}}}",
        "agent: {states: {a: {do: {wait: [1, 2]}}}}",
    ],
)
def test_only_the_schema_of_version_2_takes_what_is_new(text):
    document = {"agent": {}} | YAML(typ="safe").load(HEADER + text)
    assert [validator("brain", version).is_valid(document | {"version": version}) for version in (1, 2)] == [
        False,
        True,
    ]


def test_the_schema_lets_a_verb_have_the_word_of_a_new_node():
    trees = ["{random: north}", "{send: 3}", "{set: [1, 2]}", "{random: 3, weights: [1]}"]
    assert [len(complaints(f"{HEADER}agent: {{}}\ntrees: {{a: {tree}}}")) for tree in trees] == [0, 0, 0, 1]
