"""`tfaai upgrade` changes what it must, and no other byte."""

import json
import os
import random
from pathlib import Path

import pytest

import tfaai
from tests.fuzzing.mutating import mutate_text
from tfaai.files import BUNDLE

# Each mark stands for what the upgrade puts there: a bracket, the version, or the roles.
STYLES = """\
# The cook's brain, café
kind: brain
version: §  # of the format
name: cook
product: test  # ours¶
keys: {A: {type: score}, B: {type: score}, Café: {type: score}}

agent:
    states:
        plain: {desire: «Café < 0.5» * B}   # not A * B
        single: {desire: '«not A»  *  B'}
        double: {desire: "«A \\u003c\\t0.5» * \\
            «not\\x20B»"}
        folded:
            desire: «A <
                0.5» * B
        block:
            desire: >-  # not A * B
                «not A»
                * «not B»
        anchored: {desire: &rule !!str «not B» * A}
        aliased: {desire: *rule, gate: Role.Tag is chef or Role.Tag is not null}
        first: &state {desire: «not A» * A}
        second: {<<: *state}
"""
JSON = """{
\t"kind": "brain",
\t"version": §,
\t"product": "test"¶,
\t"name": "cook",
\t"keys": {"A": {"type": "score"}},
\t"agent": {"states": {"a": {"doc": "\\ud83d\\ude42", "desire": "«A \\u003C 0.5» * Role.Tag is chef"}}}
}"""
SMALL = "kind: brain\nversion: 1\nname: cook\nproduct: test\nkeys: {A: {type: score}}\n"


def old(text):
    return text.translate(str.maketrans({"«": "", "»": "", "§": "1", "¶": ""}))


def new(text, roles='\nroles: [chef, "null"]'):
    return text.translate(str.maketrans({"«": "(", "»": ")", "§": "2", "¶": roles}))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252") + b"\x1a",
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.rstrip().encode("utf-32"),
        lambda text: text.replace("é", "e\u0301").replace("desire: ", "des\u200bire:\u00a0").encode(),
        lambda text: text.replace("cook\n", "cook\t\n").replace("* B}\n", "* B}\t \n").encode(),
    ],
    ids=["utf-8", "windows", "ansi", "utf-16", "no-mark", "utf-32", "pasted", "tabs"],
)
def test_comments_quotes_line_ends_and_encoding_stay_and_a_second_upgrade_does_nothing(cli, saved):
    (path := Path("cook.yaml")).write_bytes(saved(old(STYLES)))
    assert cli("upgrade", path).status == 0
    assert path.read_bytes() == saved(new(STYLES))
    stamp = path.stat().st_mtime_ns
    assert cli("upgrade", path) == (0, "cook.yaml is of version 2 already.\n", "")
    assert path.stat().st_mtime_ns == stamp and tfaai.load_brain(path).roles == ("chef", "null")


@pytest.mark.parametrize("is_flat", [False, True])
def test_json_stays_json(cli, is_flat):
    text = JSON.replace("\n\t", " ") if is_flat else JSON
    Path("cook.json").write_text(old(text))
    assert cli("upgrade", "cook.json").status == 0
    assert Path("cook.json").read_text() == new(text, ', "roles": ["chef"]' if is_flat else ',\n\t"roles": ["chef"]')


@pytest.mark.parametrize("empty", ["", " []", " {}", " ~"])
def test_an_empty_list_of_roles_is_filled(cli, empty):
    text = SMALL + "roles:%s  # later\nagent: {states: {a: {desire: Role.Tag is chef}}}\n"
    Path("cook.yaml").write_text(text % empty)
    assert cli("upgrade", "cook.yaml").status == 0
    assert Path("cook.yaml").read_text() == (text % " [chef]").replace("version: 1", "version: 2")


def test_a_part_that_was_pasted_in_with_its_header_is_upgraded_once(cli):
    text = SMALL.replace("1", "§") + "agent: {kind: graph, version: §, states: {a: {desire: «not A» * A}}}\n"
    Path("cook.yaml").write_text(old(text))
    assert cli("upgrade", "cook.yaml").status == 0 and Path("cook.yaml").read_text() == new(text)


def test_a_link_stays_a_link_and_permissions_stay(cli):
    (real := Path("real.yaml")).write_text(old(STYLES))
    real.chmod(0o640)
    Path("link.yaml").symlink_to(real)
    assert cli("upgrade", "link.yaml", "real.yaml").out.count("Upgraded") == 1
    assert Path("link.yaml").is_symlink() and real.read_text() == new(STYLES) and real.stat().st_mode & 0o777 == 0o640


def test_a_dry_run_says_the_same_and_writes_nothing(cli):
    Path("cook.yaml").write_text(old(STYLES))
    looked = json.loads(cli("upgrade", ".", "--dry-run", "--json").out)
    assert Path("cook.yaml").read_text() == old(STYLES)
    assert cli("upgrade", ".", "--dry-run").out.startswith("Would upgrade cook.yaml\n")
    done = json.loads(cli("upgrade", ".", "--json").out)
    assert looked["ok"] and looked["upgraded"] == done["upgraded"] == ["cook.yaml"]
    assert [note["message"] for note in looked["problems"]] == [note["message"] for note in done["problems"]] != []


def test_other_kinds_of_file_are_left_alone(cli):
    others = {
        "duel.yaml": "kind: scenario\nversion: 1\n",
        "pods.yaml": "kind: Pod\n---\nkind: Service\n",
        "notes.json": "{",
        "bold.json": tfaai.Genome({"greed": 1}).to_json(),
        ".old/cook.yaml": old(STYLES),
    }
    Path(".old").mkdir()
    for name, text in {**others, "cook.yaml": old(STYLES)}.items():
        Path(name).write_text(text)
    outcome = json.loads(cli("upgrade", ".", "duel.yaml", "--json").out)
    assert (outcome["ok"], outcome["upgraded"], outcome["ignored"]) == (True, ["cook.yaml"], ["bold.json", "duel.yaml"])
    assert {name: Path(name).read_text() for name in others} == others


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SMALL + "agent: {states: {a: {desire: A < 0.5 * 2}}}", "rule-syntax"),
        (SMALL + "agent: {states: {a: {desire: Z}}}", "'Z' is not in the contract"),
        (SMALL + "agent: {states: [", "syntax"),
        (SMALL + "doc: &rule not A * A\nagent: {states: {a: {desire: *rule}}}", "YAML alias"),
        (SMALL + "agent: {params: {A: 1}, states: {a: {desire: $A}}}", "clash"),
        (SMALL + "agent: {states: {a: {desire: A" + "*A<1" * 450 + "}}}", "longer than 2000"),
        (
            SMALL
            + "verbs: {say: [it]}\nagent: {with: {x: not * so}, use: {params: {x: 1}, states: {a: {do: {say: $x}}}}}",
            "would change 'say(it=not * so)'",
        ),
        (SMALL.replace("brain", "Brain"), "must be 'brain'"),
        (SMALL.replace("version: 1", "version: 9"), "newer"),
        ("kind: signal\nversion: 1\nproduct: test\ninput: A +\ntau: 1\n", "rule-syntax"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_file_that_cannot_be_upgraded_is_untouched_and_the_others_go_ahead(cli, text, cause):
    Path("bad.yaml").write_text(text)
    Path("cook.yaml").write_text(old(STYLES))
    status, out, _ = cli("upgrade", ".")
    assert status == 1 and "bad.yaml cannot be upgraded" in out and cause in out
    assert Path("bad.yaml").read_text() == text and Path("cook.yaml").read_text() == new(STYLES)


def test_the_bundled_assets_are_left_alone(cli):
    outcome = json.loads(cli("upgrade", BUNDLE / "assets" / "gai", "--dry-run", "--json").out)
    assert outcome["ignored"] and not outcome["upgraded"]


def test_a_file_that_is_missing_read_only_or_on_a_full_disk_is_named(cli, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    Path("empty").mkdir()
    for name in ("locked.yaml", "cook.yaml"):
        Path(name).write_text(old(STYLES))
    Path("locked.yaml").chmod(0o444)
    monkeypatch.setattr(os, "fsync", fail)
    status, out, _ = cli("upgrade", "locked.yaml", "cook.yaml", "cok.yaml", "empty")
    assert status == 1
    assert all(words in out for words in ("read-only", "No space left", "Did you mean 'cook.yaml'", "No file in this"))
    assert {path.name: path.read_text() for path in Path().glob("*.yaml*")} == dict.fromkeys(
        ("locked.yaml", "cook.yaml"), old(STYLES)
    )


def test_a_damaged_file_is_upgraded_to_a_sound_one_or_is_untouched(cli):
    dice, outcomes = random.Random(1), set()
    for number in range(40 * int(os.environ.get("FUZZ_ROUNDS", 1))):
        path, text = (Path("cook.json"), JSON) if number % 3 == 0 else (Path("cook.yaml"), STYLES)
        path.write_bytes(data := mutate_text(old(text), dice).encode("utf-8", "replace"))
        outcome = json.loads(cli("upgrade", path, "--json").out)
        outcomes.add(bool(outcome["upgraded"]))
        assert tfaai.load_brain(path) if outcome["upgraded"] else path.read_bytes() == data
    assert outcomes == {False, True}
