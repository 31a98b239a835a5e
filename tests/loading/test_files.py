"""YAML and JSON, as people and their editors save them."""

import json
import unicodedata
from pathlib import Path

import pytest

import tfaai

TEXT = """kind: brain
version: 1
name: élan
product: game
agent:
  initial: off
  select: {dwell: 1e-3}
  states:
    on: {desire: Self.HP is low}
    off: {desire: 0.5, doc: 2001-01-01}
    no: &dull {desire: 0.1}
    épée: {<<: *dull, dwell: 2}
"""
TWIN = {
    "kind": "brain",
    "version": 1,
    "name": "élan",
    "product": "game",
    "agent": {
        "initial": "off",
        "select": {"dwell": 0.001},
        "states": {
            "on": {"desire": "Self.HP is low"},
            "off": {"desire": 0.5, "doc": "2001-01-01"},
            "no": {"desire": 0.1},
            "épée": {"dwell": 2, "desire": 0.1},
        },
    },
}
SAVED = {
    "bom.yaml": TEXT.encode("utf-8-sig"),
    "crlf.yaml": TEXT.replace("\n", "\r\n").encode(),
    "cr.yaml": TEXT.replace("\n", "\r").encode(),
    "utf16.yaml": TEXT.encode("utf-16"),
    "utf16be.yaml": TEXT.encode("utf-16-be"),
    "utf32.yaml": TEXT.encode("utf-32"),
    "ansi.yaml": TEXT.encode("cp1252"),
    "decomposed.yaml": unicodedata.normalize("NFD", TEXT).encode(),
    "pasted.yaml": TEXT.replace("  ", "\u00a0 ").encode(),
    "trailing.yaml": TEXT.replace("\n", " \t\n").encode(),
    "markers.yml": f"%YAML 1.2\n---\n{TEXT}...\n".encode(),
    "dé jà.YAML": TEXT.encode(),
    "compact.json": json.dumps(TWIN, separators=(",", ":")).encode(),
    "tabs.json": json.dumps({"$schema": "brain.schema.json", **TWIN}, indent="\t").encode("utf-16"),
}
HEADER = "kind: brain\nversion: 1\nname: a\nproduct: game\nagent: {states: {a: {}}}\n"
BROKEN = {
    "": (1, "header", "Add 'kind: brain'"),
    "- a list": (1, "header", "starts with its kind"),
    HEADER.replace("version: 1", "version: 3"): (2, "header", "Upgrade tfaai"),
    HEADER.replace("version: 1\n", ""): (1, "header", "Write 'version: 1'"),
    HEADER.replace("product: game\n", ""): (1, "header", "Add 'product: NAME'"),
    HEADER.replace("name: a\n", ""): (1, "missing-field", "'name' is missing"),
    HEADER.replace("brain", "graph"): (1, "header", "must be 'brain'"),
    HEADER + "keys:\n\tA: 1": (7, "syntax", "Indent with spaces"),
    HEADER + "events: [a, b\ndoc: x": (7, "syntax", "line 6"),
    HEADER + "doc: *\n": (6, "syntax", "needs quotes"),
    HEADER + "doc: note: this": (6, "syntax", "in quotes"),
    HEADER + "doc: !!python/object/apply:os.getcwd []": (6, "syntax", "no tags"),
    HEADER + "doc: &a [*a]": (6, "syntax", "No finished anchor"),
    HEADER + "doc: a\x07": (6, "syntax", "Remove it"),
    HEADER + "---\n" + HEADER: (7, "syntax", "second document"),
    "\x89PNG\0\0": (1, "unreadable", "not a text file"),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", SAVED)
def test_a_file_loads_as_its_json_twin_however_it_was_saved(name):
    Path("twin.json").write_text(json.dumps(TWIN))
    Path(name).write_bytes(SAVED[name])
    brain = tfaai.load_brain(name)
    assert brain == tfaai.load_brain(Path("twin.json"))
    assert brain.tactics == ("on", "off", "no", "épée")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_path_may_have_accents_in_either_form(form, write, load):
    path = write("states: {a: {}}", unicodedata.normalize(form, "forêt/bête.graph.yaml"))
    assert load(f"agent: {path}").tactics == ("a",)


def test_a_state_defined_twice_in_json_gives_both_lines(refusal):
    Path("a.json").write_text(json.dumps(TWIN, indent=1).replace('"no"', '"on"'))
    (problem,) = refusal("a.json")
    assert (problem.line, problem.code, "lines 12 and 19" in problem.message) == (19, "duplicate", True)


def test_a_comment_in_json_is_named(refusal):
    Path("a.json").write_text(json.dumps(TWIN, indent=1).replace('\n "name"', '\n // mine\n "name"'))
    (problem,) = refusal("a.json")
    assert (problem.line, "comment" in problem.message) == (4, True)


@pytest.mark.parametrize("text", BROKEN, ids=[words for *_, words in BROKEN.values()])
def test_a_broken_file_is_refused_with_its_cause(text, refusal):
    Path("a.yaml").write_text(text, "utf-8")
    (problem,) = refusal("a.yaml")
    line, code, words = BROKEN[text]
    assert (problem.line, problem.code, words in problem.message) == (line, code, True), problem


def test_a_whole_number_may_be_written_with_a_point(load):
    brain = load("""
        roles: [a]
        difficulties: {easy: {top_k: 2.0}}
        squad: {log: 3.0, states: {go: {slots: {a: 1.0}}}}
        agent: {states: {a: {do: {repeat: 2.0, do: {parallel: [{wait: 1}], need: 1.0}}}}}
    """)
    world = tfaai.World()
    crowd = world.add_crowd(brain, 1, 3)
    world.step(0.1)
    assert [agent.role for agent in crowd.agents] == ["a", None, None]
