import math

import pytest

from tfaai.sandbox.armoury import BUILDS, WEAPONS

HALL = """
    ############
    #A........B#
    ############
"""
GOAL = {"move_to": "goal"}


def face(match, *degrees):
    match.game.bodies["facing"][: len(degrees)] = [math.radians(angle) for angle in degrees]
    return match


def stats(match, name):
    return [agent[name] for agent in match.result().agents]


def test_body_walks_round_a_wall_by_the_short_way(arena):
    maze = """
        ###########
        #A..#.G.#B#
        #...#...#.#
        #.........#
        ###########
    """
    result = arena(maze, GOAL, "hold", mode="crossing").play()
    assert result.winner == "red"
    assert 4.5 < result.agents[0]["metres"] < 7


def test_enemy_is_seen_only_inside_the_field_of_view(arena, play):
    match = play(face(arena(HALL, "hold", "hold"), 0, 0), 0.5)
    assert [agent["Threat.LOS"] for agent in match.agents] == [1, 0]
    assert match.agents[0]["Enemy.Distance"] == pytest.approx(9, abs=0.4)


def test_wall_hides_an_enemy(arena, play):
    match = play(arena("#######\n#A.#.B#\n#..#..#\n#.....#\n#######", "scan", "scan"), 4)
    assert [agent["enemy"] for agent in match.agents] in ([None, None], [-1, -1])


@pytest.mark.parametrize(("sneak", "seen"), [(False, 1), (True, 0)])
def test_crouching_behind_a_crate_hides_a_body(arena, play, sneak, seen):
    match = arena("#########\n#A....oB#\n#.......#\n#########", "hold", {"hold": {"sneak": sneak}})
    assert play(face(match, 0), 0.5).agents[0]["Threat.LOS"] == seen


@pytest.mark.parametrize("sneak", [False, True])
def test_running_is_heard_from_behind_and_sneaking_is_not(arena, play, sneak):
    match = arena("##########\n#A...G.B.#\n##########", {"move_to": {"place": "goal", "sneak": sneak}}, "hold")
    play(face(match, 0, 0), 2)
    assert (match.agents[1]["Enemy.Distance"] == 99) == sneak
    assert match.agents[1]["Threat.LOS"] == 0


def test_last_known_position_stays_put_and_is_then_forgotten(arena, play):
    bend = """
        ##########
        #A......B#
        #.########
        #.......G#
        ##########
    """
    match = play(face(arena(bend, {"move_to": {"place": "goal", "sneak": True}}, "hold"), 0, 180), 5)
    assert match.poses()["x"][0] > 7
    assert match.agents[1]["Enemy.Distance"] == pytest.approx(7, abs=0.5)
    assert play(match, BUILDS["bot"].memory).agents[1]["Enemy.Distance"] == 99


@pytest.mark.parametrize("calls", [False, True])
def test_neighbouring_squad_knows_only_what_it_is_told(arena, play, calls):
    rooms = "#########\n#A.....B#\n#.#######\n#......C#\n#########"
    tree = {"sequence": [{"wait": 0.3}, "call"]} if calls else "hold"
    match = play(face(arena(rooms, tree, "hold", "hold"), 0), 1)
    assert (match.agents[2]["Enemy.Distance"] < 99) == calls


def test_bodies_that_fire_together_die_together(arena):
    draw = {"sequence": [{"wait": 0.5}, "shoot"]}
    result = face(arena(HALL, draw, draw, mode="crossing"), 0, 180).play()
    assert result.winner is None
    assert [(agent["kills"], agent["damage_dealt"]) for agent in result.agents] == [(1, 100), (1, 100)]


def test_crate_stops_about_half_of_the_bullets(arena):
    match = arena(
        "##########\n#A.....oB#\n#........#\n##########", "shoot", "hold", respawn=0, score_limit=99, time_limit=60
    )
    shooter = face(match, 0).play().agents[0]
    assert 0.35 < shooter["hits"] / shooter["shots"] < 0.65


def test_rockets_are_picked_up_take_time_to_land_and_run_out(arena, play):
    match = arena(
        "#################\n#Ar............B#\n#################",
        [{"move_to": "item"}, "shoot"],
        "hold",
        respawn=0,
        score_limit=99,
    )
    face(match, 0)
    while not match.game.match[0].missiles:
        match.step()
    before = stats(match, "damage_taken")[1]
    assert stats(play(match, 0.4), "damage_taken")[1] == before
    assert stats(play(match, 0.5), "damage_taken")[1] > before + 60
    play(match, 10)
    assert match.game.rounds[0, list(WEAPONS).index("rockets")] == 0
    assert match.agents[0]["weapon"] == list(WEAPONS).index("pistol")


def test_armor_takes_its_share_of_a_bite(arena, play):
    bite = {"sequence": [{"wait": 1}, {"strike": "fangs"}]}
    match = arena("########\n#Av...B#\n########", {"follow": "item"}, bite, bodies=("bot", "grunt"))
    victim = play(face(match, 0, 180), 3).agents[0]
    assert victim["Self.HP"] == pytest.approx(1 - 0.4 * WEAPONS["fangs"].damage / 100)
    assert victim["Self.Armor"] == pytest.approx((50 - 0.6 * WEAPONS["fangs"].damage) / 100)


def test_squad_believes_in_a_pickup_until_it_sees_it_gone(arena, play):
    rooms = "#########\n#Av.....#\n#######.#\n#B......#\n#########"
    match = play(arena(rooms, {"move_to": "item"}, {"sequence": [{"wait": 2}, {"follow": "item"}]}), 2)
    assert stats(match, "pickups") == [1, 0]
    assert match.agents[1]["Item.Distance"] < 99
    assert play(match, 3).agents[1]["Item.Distance"] == 99


def test_flag_is_captured_by_bringing_it_home(arena):
    run = {"repeat": "forever", "do": {"sequence": [{"move_to": "enemy_flag"}, {"move_to": "home"}]}}
    result = arena(HALL, {"sequence": [{"wait": 0.5}, run]}, "hold", mode="ctf", score_limit=2).play()
    assert (result.winner, result.scores, result.agents[0]["captures"]) == ("red", {"red": 2, "blue": 0}, 2)


@pytest.mark.parametrize(("points", "scores"), [("A", {"red": 7, "blue": 0}), ("1", {"red": 0, "blue": 0})])
def test_point_scores_for_a_team_that_stands_on_it_alone(arena, points, scores):
    match = arena("########\n#A.1.B.#\n########", "hold", "hold", mode="domination", points=points, time_limit=10.5)
    assert match.play().scores == scores


def test_holder_wins_when_time_runs_out_and_an_idle_body_counts_as_stalled(arena):
    result = arena(HALL, {"wait": 1}, "hold", mode="crossing", holder="blue", time_limit=12).play()
    assert result.winner == "blue"
    assert [round(agent["longest_stall"]) for agent in result.agents] == [12, 0]
