"""A body that a person steers, through the table `controls`."""

import math

import pytest

from tfaai import ContractError

HALL = """
    ##############
    #A..........B#
    ##############
"""


def steered(match, **asked):
    control = match.game.controls[0]
    for name, value in {"steered": True, **asked}.items():
        control[name] = value
    return match


def metres(match):
    return match.game.statistics[0].metres


def test_steered_body_ignores_its_brain_until_it_is_handed_back(arena, play):
    match = play(steered(arena(HALL, "shoot", "hold")), 3)
    assert match.game.statistics[0].shots == 0
    match.game.bodies[0].facing = 0
    play(steered(match, steered=False), 3)
    assert match.game.statistics[0].shots > 0


def test_it_is_no_faster_than_its_build_and_stops_at_walls(arena, play):
    match = play(steered(arena(HALL, "hold", "hold"), move_x=50), 1)
    assert 4.5 < metres(match) < 5.1
    play(steered(match, move_x=-1), 3)
    assert match.game.bodies[0].x == pytest.approx(1.35)


def test_crouching_is_slower_and_a_dash_faster(arena, play):
    def run(**asked):
        return metres(play(steered(arena(HALL, "hold", "hold"), move_x=1, **asked), 1))

    assert run(crouches=True) < 0.6 * run()
    assert 1 < run(dashes=True) - run() < 1.5  # one dash, since it must rest between two


@pytest.mark.parametrize(("aim", "hits"), [(0, True), (math.pi, False)])
def test_it_shoots_where_it_aims(arena, play, aim, hits):
    match = play(steered(arena(HALL, "hold", "hold"), aim=aim, fires=True), 1)
    assert match.game.statistics[0].shots == 4
    assert (match.game.bodies[1].hp < 100) == hits


def test_empty_magazine_is_refilled_after_a_pause(arena, play):
    match = steered(arena(HALL, "hold", "hold", bodies=("soldier", "bot")), aim=math.pi, fires=True)
    assert play(match, 4).game.statistics[0].shots == 12
    assert play(match, 1).game.statistics[0].shots > 12


def test_bite_needs_an_enemy_in_reach(arena, play):
    match = play(steered(arena(HALL, "hold", "hold", bodies=("grunt", "bot")), fires=True), 1)
    assert match.game.statistics[0].shots == 0
    play(steered(match, move_x=1), 2)
    assert match.game.bodies[1].hp < 100


@pytest.mark.parametrize("value", [math.nan, math.inf, 1e300])
def test_numbers_that_mean_nothing_ask_for_nothing(arena, play, value):
    match = play(steered(arena(HALL, "hold", "hold"), move_x=value, aim=value, fires=True, dashes=True), 1)
    assert metres(match) < 0.1 and math.isfinite(match.game.bodies[0].facing)


def test_weapon_that_the_game_lacks_is_refused(arena):
    with pytest.raises(ContractError, match="A control names a weapon"):
        steered(arena(HALL, "hold", "hold"), weapon=99).step()
