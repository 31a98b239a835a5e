import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize(("name", "options"), [("default", []), ("hard", ["--difficulty", "hard"])])
def test_the_wolves_decide_as_the_reference_does(name, options, cli):
    status, out, _ = cli("trace", CASES / "wolves.yaml", CASES / "wolves.csv", "--json", *options)
    expected = [json.loads(line) for line in (CASES / f"wolves.{name}.jsonl").read_text().splitlines()]
    assert status == 0
    for line, reference in zip(out.splitlines(), expected, strict=True):
        assert json.loads(line) == reference | {"scores": pytest.approx(reference["scores"], abs=1e-6)}


def test_an_empty_cell_keeps_its_value_and_keys_of_any_scope_are_written(cli):
    Path("a.yaml").write_text(
        "{kind: brain, version: 1, name: a, product: game,"
        " keys: {Day: {type: flag, scope: world}, Mood: {type: score, scope: squad}},"
        " agent: {states: {rest: {desire: 0.25}, work: {desire: Day * Mood * Self.HP}}}}"
    )
    Path("log.csv").write_text("time,Day,Mood,Self.HP\n0,yes,1,0.5\n1,,0.8,\n2,no,,\n")
    assert [line.split() for line in cli("trace", "a.yaml", "log.csv").out.splitlines()] == [
        ["time", "agent", "intent", "tactic", "scores"],
        ["0", "agent", "-", "work", "work", "0.50", "rest", "0.25"],
        ["1", "agent", "-", "work", "work", "0.40", "rest", "0.25"],
        ["2", "agent", "-", "rest", "rest", "0.25"],
    ]


def test_the_seed_decides_the_draws(cli):
    Path("log.csv").write_text("time,agent,Prey.Distance,Threat.LOS\n" + "".join(f"0,w{n},8,1\n" for n in range(30)))
    runs = [
        cli("trace", CASES / "wolves.yaml", "log.csv", "--difficulty", "easy", "--seed", seed).out for seed in (1, 1, 2)
    ]
    assert runs[0] == runs[1] != runs[2]


def test_a_name_cannot_drive_the_terminal_and_a_late_time_keeps_its_digits(cli):
    Path("log.csv").write_text("time,agent\n86400.25,\x1b[2Jbob\n")
    assert cli("trace", CASES / "wolves.yaml", "log.csv").out.splitlines()[1].split()[:2] == ["86400.25", "\\x1b[2Jbob"]
