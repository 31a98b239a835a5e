import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tfaai
from tests.exporting.compilers import KITS, constants
from tfaai.brain import loaded_of
from tfaai.exporting.identifiers import identifiers

DOCS = [
    '"a" */ int x; /* <b> & ??/',
    "ends in \\",
    "two\nlines\r\u2028\x85#error",
    "@ts-expect-error",
    "*\\\n/ \u202e\0",
]
WORDS = ["", "1st", "-1", "1", 'say "hi"\\', "a\0b\x7f", "??=", "é1\n\u2028", "🙂", "*/ ${x} `", "x" * 600, "x" * 601]
STATES = ["class", "NULL", "e_o_f", "all", "index", "tactic", "to_string", "__proto__", "_2nd", "élan", "攻撃", "бой"]
AWKWARD = {
    "kind": "brain",
    "version": 1,
    "name": "pack */ 1",
    "product": "3d",
    "doc": DOCS[0],
    "keys": {
        "Self.Ammo": {"type": "number", "min": -0.1, "max": 1e21, "default": 1e-7, "unit": 'in "', "doc": DOCS[1]},
        "Day.Sky": {"type": "tag", "scope": "world", "values": ["value", "true"], "default": "true", "doc": DOCS[2]},
        "type": {"type": "flag", "scope": "squad", "default": True, "doc": DOCS[3]},
        "key": {"type": "time", "doc": DOCS[4]},
    },
    "verbs": {"move_to": ["moveTo", "pace"], "moveTo": [], "say": ["say", "all"], "all": {"all": 1}},
    "events": ["event", "new"],
    "roles": {"int": {"doc": DOCS[1]}},
    "genes": ["luck"],
    "genomes": {"big one": {"luck": 1}},
    "difficulties": {"default": {"doc": DOCS[0]}},
    "targets": {"max": {"max": 3, "keys": {"Foe.Near": {"type": "score"}, "Foe.Seen": {"type": "flag"}}}},
    "squad": {"states": {"hunt": {"desire": 1}}},
    "agent": {
        "states": {name: {"desire": 1, "doc": DOCS[n % len(DOCS)]} for n, name in enumerate(STATES)}
        | {"talk": {"states": {"on": {"do": [{"say": {"say": word, "all": 1}} for word in WORDS]}}}}
    },
}
SPELLINGS = ["Class", "Null", "Eof", "All_", "Index_", "Tactic_", "ToString_", "Proto", "_2nd", "Elan", "攻撃", "Бой"]
EXPECTED = {
    "Name": "pack */ 1",
    "Product": "3d",
    **{f"Tactic.{spelling}": name for spelling, name in zip(SPELLINGS, STATES, strict=True)},
    **{f"Tactic.Index.{spelling}": index for index, spelling in enumerate(SPELLINGS)},
    "TacticPath.TalkOn": "talk.on",
    "Intent.Hunt": "hunt",
    "Key.SelfHP": "Self.HP",
    "Key.Key_": "key",
    "Contract.SelfHP.Default": 1,
    "Contract.SelfAmmo.Type": "number",
    "Contract.SelfAmmo.Min": -0.1,
    "Contract.SelfAmmo.Max": 1e21,
    "Contract.SelfAmmo.Default": 1e-7,
    "Contract.SelfAmmo.Unit": 'in "',
    "Contract.DaySky.Scope": "world",
    "Contract.DaySky.Default": "true",
    "Contract.DaySky.Value.Value_": "value",
    "Contract.DaySky.Value.Index.True": 1,
    "Contract.Type_.Default": True,
    "Contract.DiffReaction.Writer": "profile",
    "Contract.RoleTag.Value.Int": "int",
    "Contract.Max_.Type": "target",
    "Verb.MoveTo_3a3096c5": "move_to",
    "Verb.MoveTo_f5aeceb5": "moveTo",
    "Verb.Index.Say": 2,
    "Param.Index.Pace": 1,
    "VerbParam.MoveTo_3a3096c5.All[1]": "pace",
    "VerbParam.Say.Say_": "say",
    "VerbParam.All_.All__": "all",
    "Word._1st": "1st",
    "Word.SayHi": 'say "hi"\\',
    "Word.Ab": "a\0b\x7f",
    "Event.Event_": "event",
    "Offer.Max_.Max": 3,
    "Offer.Max_.Key.Index.FoeSeen": 1,
    "Gene.Index.Luck": 11,
    "Genome.BigOne": "big one",
    "Difficulty.Default": "default",
}


def lists_of(brain):
    """Each item of each `All`, as the Python API has it."""
    fields = "keys intents intent_paths tactics tactic_paths verbs params words events roles targets genes genomes"
    lists = {field[:-1].title().replace("_", ""): getattr(brain, field) for field in fields.split()}
    return {f"{group}.All[{n}]": name for group, names in lists.items() for n, name in enumerate(names)}


@pytest.mark.parametrize("language", KITS)
def test_awkward_names_and_docs_compile_and_mean_the_same(language, cli, tmp_path):
    (tmp_path / "brain.json").write_text(json.dumps(AWKWARD))
    brain, outcome = tfaai.load_brain("brain.json"), cli("export", "brain.json", "--language", language)
    assert (outcome.status, brain.words) == (0, tuple(WORDS))
    expected = EXPECTED | lists_of(brain)
    assert constants(language, outcome.out, "_3dPack1", list(expected), tmp_path) == expected


@pytest.mark.parametrize("language", KITS)
def test_a_brain_with_nothing_to_list_compiles(language, cli, brain, tmp_path):
    expected = lists_of(brain("agent: {states: {idle: {}}}")) | {"Tactic.Idle": "idle"}
    code = cli("export", "brain0.yaml", "--language", language).out
    assert constants(language, code, "TestTest", list(expected), tmp_path) == expected


GODOTS_WORDS = ["func", "self", "pi", "nan", "timer", "json", "connect_deferred", "ok", "FoeHP", "foe_hp"]
AWKWARD_FOR_GODOT = AWKWARD | {
    "doc": "@deprecated [url=x]a[/url]\nfunc _init(): pass",
    "verbs": AWKWARD["verbs"] | {word: [word] for word in GODOTS_WORDS},
}


def test_gdscript_has_capitals_that_godot_does_not_use_and_keeps_text_as_text(cli, tmp_path):
    """tests/engines compiles such a file in Godot."""
    (tmp_path / "brain.json").write_text(json.dumps(AWKWARD_FOR_GODOT))
    for _ in range(2):  # the second finds an earlier export
        assert cli("export", "brain.json", "--language", "gdscript", "--out", "pack.gd").status == 0
    code = Path("pack.gd").read_text("utf-8")
    lines = [line.lstrip("\t") for line in code.splitlines() if line]
    assert {line.split()[0] for line in lines} == {"#", "##", "extends", "class", "const", "enum"}
    assert all(line.isprintable() for line in lines)
    assert "## \\@deprecated [lb]url=x]a[lb]/url] func _init(): pass" in lines
    verbs = code.partition("\nclass VERB:\n")[2].partition("\tconst ALL:")[0]
    spelled = {json.loads(name): word for word, name in re.findall(r"const (\w+): String = (.*)", verbs)}
    *plain, one, other = (spelled[word] for word in GODOTS_WORDS)
    assert plain == ["FUNC", "SELF", "PI_", "NAN_", "TIMER", "JSON_", "CONNECT_DEFERRED_", "OK"]
    assert one != other and one[:7] == other[:7] == "FOE_HP_"
    assert {'const SAY_HI: String = "say \\"hi\\"\\\\"', "const MAX: float = 1e+21"} < set(lines)


@given(st.lists(st.text("aAbß_ .1é\u0301攻🙂ǆ²", max_size=4), unique=True))
def test_identifiers_are_valid_distinct_and_the_same_in_any_order(names):
    spelled = identifiers(names, ["A"])
    assert all(identifier.isidentifier() and identifier != "A" for identifier in spelled.values())
    assert len(set(spelled.values())) == len(names)
    assert identifiers(reversed(names), ["A"]) == spelled


def test_out_replaces_an_earlier_export_and_leaves_an_equal_one_untouched(cli, tmp_path):
    out = tmp_path / "generated" / "Brain.cs"
    assert cli("export", "mp/bot", "--language", "csharp", "--out", out) == (0, "", "")
    assert cli("export", "monster/pack", "--language", "csharp", "--out", out).status == 0
    assert out.read_text("utf-8") == cli("export", "monster/pack", "--language", "csharp").out
    written = out.stat()
    cli("export", "monster/pack", "--language", "csharp", "--out", out)
    assert (out.stat().st_ino, out.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)


def test_out_replaces_another_file_only_when_forced(cli, tmp_path):
    (out := tmp_path / "Player.cs").write_text("class Player {}")
    refused = cli("export", "monster/pack", "--language", "csharp", "--out", out)
    assert (refused.status, "--force" in refused.err, out.read_text()) == (1, True, "class Player {}")
    assert cli("export", "monster/pack", "--language", "csharp", "--out", out, "--force").status == 0
    assert "class MonsterPack" in out.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("monster/pack --language typescrip", 2, "Did you mean 'typescript'?"),
        ("monster/pack", 2, "--language"),
        ("missing.yaml --language cpp", 1, "unreadable"),
        ("monster/pack --language cpp --out .", 1, "not a file"),
    ],
)
def test_a_mistake_is_named(cli, words, status, cause):
    outcome = cli("export", *words.split())
    assert (outcome.status, outcome.out, cause in outcome.err) == (status, "", True)


@pytest.mark.parametrize("language", KITS)
def test_points_and_settings_compile_and_a_keys_index_stays_the_cores(language, cli, tmp_path):
    path = Path(__file__).parents[1] / "server" / "hamlet.yaml"
    brain = tfaai.load_brain(path)
    numbers = {name: column.number for name, column in loaded_of(brain).contract.items()}
    expected = {
        "Key.Well": "Well",
        "Key.WellZ": "Well.z",
        "Key.Index.WellZ": numbers["Well.z"],
        "Key.Index.Far": numbers["Far"],
        f"Key.All[{numbers['Far']}]": "Far",
        f"Key.All[{len(numbers)}]": "At",
        "Contract.Well.Type": "point",
        "Contract.Well.Default.Y": 2,
        "Contract.Tired.Writer": "brain",
        "Contract.Far.Writer": "runtime",
        "Param.Index.ToY": brain.params.index("to.y"),
        "VerbParam.Walk.To": "to",
        "Offer.Bed.Key.Index.BedSoft": 3,
        "Setting.Sleepy": "sleepy",
    }
    code = cli("export", path, "--language", language).out
    assert constants(language, code, "TestHamlet", list(expected), tmp_path) == expected
