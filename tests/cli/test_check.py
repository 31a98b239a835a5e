import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WOLVES = ROOT / "tests/cases/wolves.yaml"
HEADER = "kind: brain\nversion: 1\nname: a\nproduct: game\n"
IDLE = "agent: {states: {a: {}}}\n"


def test_the_bundled_assets_are_sound(cli):
    status, out, _ = cli("check", "--strict", ROOT / "assets", ROOT / "contracts", WOLVES, "monster/pack")
    assert (status, out.endswith(" files are sound.\n")) == (0, True), out


def test_errors_exit_with_1_and_print_one_line_each(cli):
    Path("a.yaml").write_text(HEADER + "agent: {states: {a: {gene: gred, dwel: 1}}}")
    assert cli("check", "a.yaml", "none.yaml") == (
        1,
        "a.yaml:5:28: error unknown-gene 'gred' is not a known gene. Did you mean 'greed'?\n"
        "a.yaml:5:34: error unknown-field 'dwel' is not a field here. Did you mean 'dwell'?\n"
        "none.yaml:1:1: error unreadable 'none.yaml' cannot be read: No such file or directory. Check the path.\n",
        "",
    )


def test_a_missing_part_is_reported_with_the_folder_that_was_searched(cli):
    Path("game").mkdir()
    Path("game/a.yaml").write_text(HEADER + "contract: ../rules/keys.yaml\nagent: {states: {a: {}}}")
    assert cli("check", "game/a.yaml").out.endswith("It was looked for in 'rules'.\n")


def test_a_fresh_process_suggests_the_fields_of_a_state(tmp_path):
    (tmp_path / "a.yaml").write_text(HEADER + "agent: {states: {a: {dwel: 1}}}")
    command = [sys.executable, "-m", "tfaai", "check", tmp_path / "a.yaml"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.endswith("Did you mean 'dwell'?\n")) == (1, True)


def test_warnings_fail_only_a_strict_check(cli):
    Path("a.yaml").write_text(f"{HEADER}{IDLE}keys: {{Spare: {{type: flag}}}}")
    lenient, strict = cli("check", "a.yaml"), cli("check", "a.yaml", "--strict", "--json")
    assert (lenient.status, lenient.out.startswith("a.yaml:6:8: warning unused-key")) == (0, True)
    message = lenient.out.partition("unused-key ")[2].strip()
    problem = {"file": "a.yaml", "line": 6, "column": 8, "code": "unused-key", "message": message}
    assert strict.status == 1
    assert json.loads(strict.out) == {"ok": False, "files": 1, "problems": [problem | {"severity": "warning"}]}


def test_a_folder_stands_for_its_assets_and_a_shared_part_is_reported_once(cli):
    Path("ai/.hidden").mkdir(parents=True)
    Path("ai/x.graph.yaml").write_text("kind: graph\nversion: 1\nproduct: game\nstates: {a: {dwell: -1}}")
    for name in ("one", "two"):
        Path(f"ai/{name}.yaml").write_text(HEADER + "agent: ../ai/x.graph.yaml")
    Path("ai/emptied.tree.yaml").write_text("")
    Path("ai/settings.json").write_text('{"volume": 3}')
    Path("ai/.hidden/old.yaml").write_text("kind: brain")
    report = json.loads(cli("check", "ai", "--json").out)
    assert (report["files"], sorted(problem["code"] for problem in report["problems"])) == (4, ["bad-value", "header"])


def test_a_key_of_a_contract_is_used_if_any_brain_checked_with_it_reads_it(cli):
    Path("c.yaml").write_text("kind: contract\nversion: 1\nproduct: game\nkeys: {Lit: {type: flag}}")
    Path("a.yaml").write_text(f"{HEADER}contract: c.yaml\n{IDLE}")
    Path("b.yaml").write_text(HEADER + "contract: c.yaml\nagent: {states: {a: {desire: Lit}}}")
    assert [cli("check", "--strict", path).status for path in ("a.yaml", ".")] == [1, 0]


def test_an_unknown_kind_and_a_folder_without_assets_are_problems(cli):
    assert (cli("check", ".").status, "error empty" in cli("check", ".").out) == (1, True)
    Path("a.yaml").write_text(HEADER.replace("brain", "brian"))
    assert "Did you mean 'brain'?" in cli("check", "a.yaml").out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["check"], "Missing argument"),
        (["check", WOLVES, "--lock"], "nothing was pinned"),
        (["chek"], "No such command"),
        (["schema", "grpah"], "Did you mean 'graph'?"),
        (["diagram", WOLVES, "--graph", "agnet"], "Did you mean 'agent'?"),
        (["trace", WOLVES, "log.csv", "--difficulty", "hrad"], "Did you mean 'hard'?"),
    ],
)
def test_a_wrong_call_exits_with_2(words, advice, cli):
    status, out, err = cli(*words)
    assert (status, out, advice in err) == (2, "", True)


@pytest.mark.parametrize("words", [["diagram", "none.yaml"], ["trace", WOLVES, "none.csv"]])
def test_a_missing_file_exits_with_1(words, cli):
    status, out, err = cli(*words)
    assert (status, out, "error unreadable" in err) == (1, "", True)


@pytest.mark.parametrize(
    ("words", "shunned"),
    [
        (["-c", "import tfaai"], {"numpy", "pydantic"}),
        (["-m", "tfaai", "--help"], {"numpy", "pydantic"}),
        (["-m", "tfaai", "check", "tests/samples/assets", "monster/hunt"], {"skfuzzy", "transitions"}),
    ],
)
def test_starting_and_checking_import_only_what_they_need(words, shunned):
    command = [sys.executable, "-X", "importtime", *words]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"(?m)\| +(\w+)", log))
    assert ("tfaai" in imported, imported & shunned) == (True, set())
