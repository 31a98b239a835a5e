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
FOLDERS = ("assets", "contracts", "examples", "tests/cases", "tests/samples/assets")
HEADER = "kind: brain\nversion: 1\nname: a\nproduct: game\n"


@cache
def validator(kind):
    return Draft202012Validator(json.loads(schema_text(kind)))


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
