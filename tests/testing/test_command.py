import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import tfaai

TESTS = Path(__file__).parents[1]
FINE = "{run: 0.1, expect: {tactic: idle}}"
WRONG = "{within: 0.5, expect: {tactic: attack}}"
COMPOSE = "services:\n  db: {image: postgres}\n"


def test_a_failure_gives_its_place_what_was_expected_and_found_and_why(suite, cli):
    status, out, _ = cli("test", suite(FINE, WRONG))
    assert status == 1
    assert out.splitlines()[0] == (
        "guard.test.yaml:8:40: error unexpected works: "
        "at 0.6 s, expected the tactic of agent to be attack within 0.5 s, but found idle."
    )
    assert "attack is kept out: its desire is 0. It would be the best choice with Threat.LOS at" in out
    assert out.endswith("0 cases passed, and 1 failed.\n")


def test_a_test_notices_that_shoot_was_changed_to_dance(suite, cli):
    name = suite("{write: {Threat.LOS: 1}, run: 0.1, expect: {requests: shoot}}")
    assert cli("test", name).status == 0
    Path("guard.yaml").write_text(Path("guard.yaml").read_text().replace("do: shoot", "do: dance"))
    status, out, _ = cli("test", name)
    assert (status, "but found dance" in out) == (1, True)


def test_a_failure_after_a_patch_says_what_the_patch_dropped(suite, cli):
    Path("edit.yaml").write_text(Path("guard.yaml").read_text().replace("Armed", "HasGun"))
    steps = ("{write: {Armed: true}}", "{save: s}", "{restore: s, patch: edit.yaml, expect: {keys: {HasGun: true}}}")
    status, out, err = cli("test", suite(*steps))
    assert (status, "Armed" in out.splitlines()[1], err) == (1, True, "")


def test_a_folder_is_searched_and_a_faulty_file_does_not_keep_the_others_from_running(suite, cli):
    suite(FINE)
    suite("{send: bnag}", FINE, name="faulty.test.yml")
    suite(FINE, name="any_name.yaml")
    Path("docker-compose.test.yaml").write_text(COMPOSE)
    Path(".cache").mkdir()
    shutil.copy("guard.test.yaml", ".cache")
    status, out, _ = cli("test", ".", "guard.test.yaml", "--json")
    report = json.loads(out)
    assert (status, report["files"], len(report["problems"])) == (1, 3, 1)
    assert [(case["file"], case["line"], case["passed"]) for case in report["cases"]] == [
        ("any_name.yaml", 5, True),
        ("guard.test.yaml", 5, True),
    ]


@pytest.mark.parametrize(("path", "code"), [(".", "empty"), ("gone.test.yaml", "unreadable"), ("guard.yaml", "header")])
def test_a_path_that_holds_no_test_fails(path, code, suite, cli):
    status, out, _ = cli("test", path)
    assert (status, f" error {code} " in out) == (1, True)


def test_check_takes_a_folder_with_a_test_and_passes_over_another_tools_file(suite, cli):
    suite(WRONG)
    Path("docker-compose.test.yaml").write_text(COMPOSE)
    status, out, _ = cli("check", ".", "--json")
    assert (status, json.loads(out)["files"]) == (0, 2)


def test_cases_are_chosen_by_name_and_a_name_that_matches_none_is_a_wrong_call(suite, cli):
    name = suite(FINE, rest=f"  it breaks: {{steps: [{WRONG}]}}\ndoc: two cases")
    assert cli("test", name, "--case", "work") == (0, "1 case passed.\n", "")
    assert cli("test", name, "--case", "it*s").status == 1
    status, _, err = cli("test", name, "--case", "works", "--case", "wroks")
    assert (status, "Did you mean 'works'?" in err) == (2, True)


def test_only_failures_leave_replays_which_verify_and_have_the_names(suite, cli):
    steps = f"[{{save: s, run: 1}}, {{restore: s}}, {{spawn: [bob]}}, {WRONG}]"
    name = suite(FINE, rest=f"  ../a b: {{steps: {steps}}}\n  ../a/b: {{steps: [{WRONG}]}}\ndoc: alike as files")
    report = json.loads(cli("test", name, "--replays", "out", "--json").out)
    paths = [Path(case["failure"]["replay"]) for case in report["cases"][1:]]
    assert sorted(paths) == sorted(Path("out").iterdir()) and len(paths) == 2
    replay = tfaai.load_replay(paths[0])
    assert (len(replay), replay.complete, replay.verify()) == (16, True, None)
    assert [member.name for member in replay.cast] == ["squad", "agent", "bob"]


def test_the_replay_of_a_patched_save_starts_at_the_patch(suite, cli):
    cli("test", suite("{save: s, run: 3}", "{restore: s, patch: guard.yaml}", WRONG), "--replays", "out")
    replay = tfaai.load_replay("out/guard.works.replay")
    assert (len(replay), replay.verify()) == (6, None)


def unreached(report):
    return [(part["line"], part["graph"], part["name"]) for part in report["unreached"]]


def test_what_no_case_reached_is_listed_with_its_line(outcome):
    assert unreached(
        outcome("{write: {Threat.LOS: 1}, run: 0.1}", "{send: clear, run: 0.1, expect: {alive: true}}")
    ) == [
        (22, "squad", "engage"),
        (27, "agent", "idle"),
        (31, "agent", "attack.duck"),
        (33, "agent", "attack.aim -> attack.duck on bang"),
    ]


def test_reach_adds_up_over_files_params_spawns_and_states_that_last_no_time(suite, cli):
    suite(FINE, rest="params: {calm: 0.5}")
    assert cli("test", ".", "--strict").status == 1
    steps = ("{spawn: [bob]}", "{who: bob, write: {Threat.LOS: 1, Alarm: 1}, run: 0.1}", "{send: [bang, clear]}")
    suite(*steps, "{who: bob, run: 0.1, expect: {active: attack.rise}}", name="more.test.yaml")
    assert cli("test", ".", "--strict") == (0, "Reached 7 of 7 states and 2 of 2 edges.\n2 cases passed.\n", "")


@pytest.mark.parametrize("flags", [[], ["--strip"]])
def test_a_built_brain_is_tested_and_explained_if_it_has_its_source(flags, suite, cli):
    cli("build", "guard.yaml", "--out", "guard.tfb", *flags)
    path = Path(suite("{run: 0.1, expect: {active: idle, requests: {walk: post}}}", WRONG))
    path.write_text(path.read_text().replace("guard.yaml", "guard.tfb"))
    report = json.loads(cli("test", path, "--json").out)
    failure = report["cases"][0]["failure"]
    assert (failure["line"], bool(failure["explanation"]), len(report["unreached"])) == (
        8,
        not flags,
        0 if flags else 7,
    )


def test_names_cannot_write_to_the_terminal(suite, cli):
    out = cli("test", suite(FINE, rest=f'  "\\e[2J\\nx": {{steps: [{WRONG}]}}\ndoc: x'), "--replays", "out").out
    assert "\x1b" not in out and "\\x1b[2J\\nx" in out


def test_the_conformance_cases_pass_when_traced_too_and_fit_the_schema(cli):
    report = json.loads(cli("test", TESTS / "conformance", "--json").out)
    assert (report["problems"], [case["name"] for case in report["cases"] if not case["passed"]]) == ([], [])
    validator, files = Draft202012Validator(json.loads(cli("schema", "test").out)), {c["file"] for c in report["cases"]}
    assert len(files) == len(list(TESTS.glob("conformance/**/*.test.yaml"))) > 20
    for file in files:
        document = json.loads(json.dumps(YAML(typ="safe").load(Path(file))))
        assert [error.message for error in validator.iter_errors(document)] == [], file


@pytest.mark.parametrize(
    "step", ["{rnu: 1}", "{run: soon}", "{expect: {keys: {A: {naer: 1}}}}", "{never: [{tactics: a}]}"]
)
def test_the_schema_refuses_a_wrong_field_or_type(step, suite, cli):
    validator = Draft202012Validator(json.loads(cli("schema", "test").out))
    assert not validator.is_valid(YAML(typ="safe").load(Path(suite(step))))


def test_the_sample_of_version_2_still_passes(cli):
    assert cli("test", TESTS / "samples" / "test-v2") == (
        0,
        "Reached 3 of 3 states and 1 of 1 edge.\n2 cases passed.\n",
        "",
    )
