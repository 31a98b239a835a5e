"""Users' brains and programs name bundled assets, so every released name goes on loading."""

import json

import pytest

import tfaai
from tests.release1.commands import printed_by
from tests.release1.histories import BUNDLED
from tests.release1.pins import SAMPLES
from tfaai.sandbox import load_scenario

NAMES = json.loads((SAMPLES / "bundled.json").read_text("utf-8"))
# How a brain names each kind of part.
FIELDS = {
    "contract": lambda name: {"contract": name},
    "difficulty": lambda name: {"difficulties": {"it": name}},
    "genome": lambda name: {"genomes": {"it": name}},
    "graph": lambda name: {"agent": name},
    "signal": lambda name: {"signals": {"It": name}},
    "system": lambda name: {"systems": {"It": name}},
    "tree": lambda name: {"trees": {"it": name}},
}


def unreadable(load, *arguments):
    """Out of its own setting an asset may lack keys, verbs or marks. Only a failure to find and read it counts."""
    try:
        load(*arguments)
    except tfaai.AssetError as error:
        return [problem.message for problem in error.problems if problem.code == "unreadable"]
    return []


def test_every_bundled_brain_has_a_history():
    assert sorted(BUNDLED) == sorted(NAMES["brain"])


def test_every_name_is_checked_without_an_error():
    names = [name for kind, names in NAMES.items() if kind != "map" for name in names]
    report = json.loads(printed_by("check", *names, "--json"))
    assert [problem for problem in report["problems"] if problem["severity"] == "error"] == []


@pytest.mark.parametrize("kind", FIELDS)
def test_a_brain_finds_every_bundled_part(kind, tmp_path):
    def problems(name):
        product = name.removeprefix("contracts/").partition("/")[0]
        brain = {"kind": "brain", "version": 1, "name": "user", "product": product, "agent": {"states": {"idle": {}}}}
        (tmp_path / "user.json").write_text(json.dumps(brain | FIELDS[kind](name)), "utf-8")
        return unreadable(tfaai.load_brain, tmp_path / "user.json")

    assert problems("mp/no_such_part")
    assert [problem for name in NAMES[kind] for problem in problems(name)] == []


def test_every_scenario_loads():
    assert [load_scenario(name).name for name in NAMES["scenario"]] == NAMES["scenario"]


def test_a_scenario_finds_every_bundled_map():
    scenario = SAMPLES.parent / "experiment-v1" / "pit.scenario.yaml"
    assert unreadable(load_scenario, scenario, "mp/no_such_map")
    assert [problem for name in NAMES["map"] for problem in unreadable(load_scenario, scenario, name)] == []
