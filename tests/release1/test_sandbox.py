"""Programs that use `Match`, `Lineup` and `load_scenario` go on working. The matches themselves may play otherwise."""

import pickle

import pytest

import tfaai
from tests.release1.pins import SAMPLES
from tfaai.sandbox import Lineup, Match, load_scenario

PIT = SAMPLES.parent / "experiment-v1"
STATISTICS = {
    "kills", "deaths", "damage_dealt", "damage_taken", "shots", "hits", "pickups", "captures", "returns",
    "objective_seconds", "seconds_alive", "metres", "longest_stall", "hp", "won",
}  # fmt: skip


@pytest.fixture(scope="module")
def pit():
    return load_scenario(PIT / "pit.scenario.yaml")


def test_a_match_shows_its_world_its_members_and_its_clock(pit):
    match = Match(pit, seed=4)
    for _ in range(3):
        match.step()
    assert (match.scenario, match.seed, match.tick, match.time, match.over) == (pit, 4, 3, pytest.approx(0.1), False)
    assert (list(match.teams), list(match.squads), len(match.names)) == (["red", "blue"], ["red", "blue"], 4)
    assert list(match.squads.values()) == match.world.squads
    assert [agent.id for agent in match.agents] == [0, 1, 2, 3]
    poses = match.poses()
    assert set(poses.dtype.names) >= {"x", "y", "facing", "fov", "sight", "hp", "team", "target", "alive"}
    assert (poses["team"].tolist(), poses["alive"].all()) == ([0, 0, 1, 1], True)


def test_a_played_match_has_a_result(pit):
    match = Match(pit, seed=4)
    result = match.play()
    assert match.over and result == match.result() == Match(pit, seed=4).play()
    assert (result.scenario, result.seed, result.digest) == ("test/pit", 4, match.digest())
    assert (result.seconds, set(result.scores)) == (pytest.approx(5, abs=0.1), {"red", "blue"})
    assert result.winner in ("red", "blue", None)
    assert result.share("red") + result.share("blue") == 1
    assert [set(agent) >= STATISTICS | {"name", "squad", "team"} for agent in result.agents] == [True] * 4


def test_a_lineup_gives_a_team_its_difficulty_genomes_and_brain(pit, tmp_path):
    (tmp_path / "rival.yaml").write_text((PIT / "duellist.brain.yaml").read_text().replace("duellist", "rival"))
    rival = tfaai.load_brain(tmp_path / "rival.yaml")
    lineup = Lineup(difficulty="slow", genomes=[rival.genomes["keen"]], brain=rival)
    scenario, lineup = pickle.loads(pickle.dumps((pit, lineup)))
    agents = Match(scenario, lineups={"blue": lineup}).agents
    seen = [(agent.brain.name, agent.difficulty, agent.genome["aggression"]) for agent in agents]
    assert seen == [("duellist", None, 0.5)] * 2 + [("rival", "slow", 0.9)] * 2


def test_a_match_records_its_names_and_its_scene(pit, tmp_path):
    match = Match(pit)
    with match.record(tmp_path / "pit.replay"):
        for _ in range(10):
            match.step()
    replay = tfaai.load_replay(tmp_path / "pit.replay")
    assert [member.name for member in replay.cast if member.scope == "agent"] == list(match.names)
    assert (list(replay.scene.teams), replay.verify()) == (["red", "blue"], None)
