import json

import pytest

import tfaai

TEXT = "agent: {cadence: 0, states: {rest: {desire: 0.5}, run: {desire: Threat.LOS}}}"


@pytest.fixture
def game(brain, tmp_path):
    world = tfaai.World()
    agent = world.add_agent(brain(TEXT))
    with world.record(tmp_path / "game") as recording:
        recording.name(agent, "Ann\x1b[2J")
        for step in range(1, 11):
            agent["Threat.LOS"] = step / 10
            world.step(1)
    return tmp_path / "game"


def test_match_is_recorded_verified_and_explained(cli):
    played = cli("run", "monster/hunt", "--record", "hunt.replay", "--json")
    assert played.out == cli("run", "monster/hunt", "--json").out
    assert "Every digest matches" in cli("replay", "hunt.replay", "--verify").out
    replay, result = tfaai.load_replay("hunt.replay"), json.loads(played.out)
    assert replay.scene.bodies["hp"][-1] == pytest.approx([agent["hp"] for agent in result["agents"]], abs=1e-3)
    name = result["agents"][0]["name"]
    found = json.loads(cli("explain", "hunt.replay", "--agent", name, "--at", 5, "--json").out)
    assert found["after"] == replay.world(replay.frame_at(5)).squads[0].agents[0].active
    assert "same decisions" in cli("replay", "hunt.replay", "--brain", "monster/pack").out


def test_replay_shows_where_an_edit_first_differs(cli, game, brain_file):
    told = cli("replay", game, "--brain", brain_file(TEXT, ("0.5", "0.25"))).out
    assert "3.000 s  Ann\\x1b[2J: states run instead of rest" in told


def test_cut_recording_says_so_and_a_damaged_one_fails(cli, game):
    data = game.read_bytes()
    game.write_bytes(data[:-5])
    assert "not closed" in cli("replay", game).out
    game.write_bytes(data[:40] + b"?" + data[41:])
    assert cli("replay", game, "--verify")[:2] == (1, "")


def test_explain_tells_the_decision_at_a_time(cli, game):
    assert "rest -> run: run has the best score" in cli("explain", game, "--agent", 0, "--at", 6.5).out
    told = cli("explain", game, "--agent", 0, "--at", 2, "--why-not", "run").out
    assert "Threat.LOS at 0.51 or above" in told and "\x1b" not in told
    assert "rest -> run" in cli("explain", game, "--agent", 0, "--at", 2, "--given", "Threat.LOS=1").out


@pytest.mark.parametrize(
    "words",
    [
        "",
        "--agent Bob",
        "--agent 0 --at 99",
        "--agent 0 --at nan",
        "--agent 0 --why-not fly",
        "--agent 0 --given Self.HP",
    ],
)
def test_wrong_call_of_explain_exits_with_2(cli, game, words):
    assert cli("explain", game, *words.split())[:2] == (2, "")


def test_trace_holds_a_brain_to_its_saved_decisions(cli, cases, tmp_path):
    wolves, log, expected = cases / "wolves.yaml", cases / "wolves.csv", cases / "wolves.default.jsonl"
    assert cli("trace", wolves, log, "--expect", expected, "--tolerance", 0.001)[:2] == (
        0,
        "All 600 rows are as expected.\n",
    )
    outcome = cli("trace", wolves, log, "--expect", expected, "--difficulty", "hard", "--json")
    saved = [
        [json.loads(line) for line in (cases / f"wolves.{n}.jsonl").read_text().splitlines()]
        for n in ("default", "hard")
    ]
    differing = [n for n, (a, b) in enumerate(zip(*saved, strict=True), 1) if a | {"scores": 0} != b | {"scores": 0}]
    assert outcome.status == 1 and [problem["line"] for problem in json.loads(outcome.out)["problems"]] == differing


@pytest.mark.parametrize(
    ("lines", "words", "message"),
    [
        (
            '{"tactic": "rest"}\n{"tactic": "rest"}',
            [],
            "want:2:1: error unexpected For 'agent' at 2 s, the tactic is 'run'",
        ),
        ('{"tactic": "rest"}', [], "more rows"),
        ('{"tactic": "rest"}\n{"tactic": "run"}\n{"tactic": "run"}', [], "ends before"),
        ('{"time": 5, "tactic": "rest"}', [], "another log"),
        (
            '{"tactic": "rest", "scores": {"rest": 0.4}}\n{"tactic": "run"}',
            ["--tolerance", 0.01],
            "scores 0.5, not 0.4",
        ),
        ('{"tactik": "rest"}', [], "Did you mean 'tactic'"),
        ('{"time": "1", "tactic": "rest"}', [], "must be a number"),
        ("{}", [], "expects no 'intent'"),
        ("1,rest", [], "not a JSON object"),
        ("", [], "expects no decisions"),
    ],
)
def test_trace_says_what_is_not_as_expected(cli, brain_file, tmp_path, lines, words, message):
    (tmp_path / "log.csv").write_text("time,Threat.LOS\n1,0\n2,1\n")
    (tmp_path / "want").write_text(lines)
    outcome = cli("trace", brain_file(TEXT), "log.csv", "--expect", "want", *words)
    assert outcome.status == 1 and message in outcome.out + outcome.err
