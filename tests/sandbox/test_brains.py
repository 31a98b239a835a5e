"""The bundled brains, watched through whole matches."""

from itertools import groupby

import pytest

from tfaai.sandbox import Lineup, Match, load_scenario


def watch(name, seed, look, difficulty=None):
    """What `look` saw after each tick."""
    scenario = load_scenario(name)
    match, seen = Match(scenario, seed, {scenario.rules.teams[0]: Lineup(difficulty)}), []
    while not match.over:
        match.step()
        seen.append(look(match))
    assert max(agent["longest_stall"] for agent in match.result().agents) < 10
    return seen


def in_turn(values):
    return [value for value, _ in groupby(values)]


def follow_each_other(values, *wanted):
    remaining = iter(values)
    return all(value in remaining for value in wanted)


def test_pack_shadows_surrounds_and_then_springs():
    intents = watch("monster/hunt", 1, lambda match: match.squads["pack"].active[-1:])
    assert follow_each_other(intents, ["roam"], ["shadow"], ["surround"], ["assault.spring"], ["assault.harry"])


@pytest.mark.parametrize(("area", "most"), [("meadow", 1), ("forest", 2)])
def test_area_limits_how_many_hold_a_turn_to_attack(area, most):
    def holders(match):
        return sum(agent["turn"] == 0 for agent in match.squads["pack"].agents if agent.alive)

    assert max(watch("monster/hunt", 0, holders, area)) == most


def test_every_bite_is_telegraphed():
    seen = watch("monster/hunt", 1, lambda match: match.game.bodies[["winding", "shot_at"]][:5].tolist())
    stories = [in_turn(wolf) for wolf in zip(*seen, strict=True)]
    bites = {(wolf, at) for wolf, story in enumerate(stories) for _, at in story}
    warned = {(wolf, at) for wolf, story in enumerate(stories) for winding, at in story if winding}
    last = {(wolf, story[-1][1]) for wolf, story in enumerate(stories)}
    assert len(bites - last) > 5 and bites - last <= warned  # a wind-up lies between each bite and the next


def test_pack_routs_when_its_leader_dies(play):
    match = play(Match(load_scenario("monster/hunt"), 1), 9)
    match.game.bodies["hp"][0] = 0
    pack = play(match, 2).squads["pack"]
    assert pack.intent == "rout" and {agent.tactic for agent in pack.agents} == {None, "flee"}


def test_boss_goes_through_its_phases_once_while_elites_guard_it():
    seen = watch("monster/raid", 1, lambda match: (match.agents[0].active[1:], match.agents[1].tactic), "meadow")
    assert in_turn(phase for phases, _ in seen for phase in phases) == [
        f"rampage.{phase}" for phase in ("proud", "enraged", "desperate")
    ]
    assert "guard" in {tactic for _, tactic in seen}


def test_guard_investigates_a_noise_and_returns_to_its_rounds():
    tactics = watch("patrol/sector", 2, lambda match: match.agents[3].tactic)
    assert follow_each_other(tactics, "rest", "investigate", "rounds")


def test_alarm_in_one_sector_brings_the_other():
    intents = watch("patrol/sector", 2, lambda match: (match.squads["vault"].intent, match.squads["yard"].intent))
    assert ("alarm", "assist") in intents
    assert follow_each_other((yard for _, yard in intents), "day_watch", "lockdown", "night_watch")


def test_guards_search_for_a_thief_who_got_away():
    seen = [watch("patrol/sector", seed, lambda match: [a.tactic for a in match.agents], "sleepy") for seed in range(3)]
    assert any(follow_each_other(guard, "engage", "search") for each in seen for guard in zip(*each, strict=True))


def test_ctf_team_hands_out_roles_escorts_and_recovers():
    def look(match):
        return match.tick % 30 == 0 and [(agent.role, agent.tactic) for agent in match.squads["red"].agents]

    seen = [team for team in watch("mp/ctf", 0, look) if team]
    assert sorted(role for role, _ in seen[0]) == ["attack", "attack", "defend", "freelance"]
    assert {"take_flag", "run_home", "escort", "recover"} <= {tactic for team in seen for _, tactic in team}
