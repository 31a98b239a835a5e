"""Lays a scenario out as the game's tables. It only adds and multiplies, so every platform stages the same bits."""

import math
from collections.abc import Sequence

import numpy as np

from tfaai.arrays import Array
from tfaai.sandbox.armoury import BUILDS, PICKUPS, WEAPONS, Pickup
from tfaai.sandbox.codes import DICE_MODULUS, FAR, NEVER, NOBODY, Mode
from tfaai.sandbox.game import Game
from tfaai.sandbox.maps import Map
from tfaai.sandbox.roster import Recruit, Unit
from tfaai.sandbox.scenario import Scenario, ScenarioFile

RADIANS_PER_DEGREE = math.pi / 180

Spot = tuple[float, float]


def spots(drawn: Map, marks: str | None) -> list[Spot]:
    return [(x + 0.5, y + 0.5) for x, y in drawn.find(marks or "")]


def stage(scenario: Scenario, units: Sequence[Unit], dice: np.random.Generator) -> Game:
    """The game before its first tick, which spawns everyone."""
    rules, drawn = scenario.rules, scenario.map
    spawns = [spots(drawn, unit.plan.spawn) for unit in units]
    routes = [spots(drawn, recruit.member.route or unit.plan.route) for unit in units for recruit in unit.recruits]
    pickups = [(spot, kind) for mark, kind in PICKUPS.items() for spot in spots(drawn, mark)]
    points = spots(drawn, rules.points)
    game = Game(
        drawn,
        teams=len(rules.teams),
        squads=len(units),
        bodies=len(routes),
        spawns=sum(map(len, spawns)),
        waypoints=sum(map(len, routes)),
        weapons=len(WEAPONS),
        pickups=len(pickups),
        flags=2 if rules.mode == "ctf" else 0,
        points=len(points),
    )
    _set_rules(game, rules, dice)
    _clear_memories(game)
    _list_weapons(game.weapons)
    _place_pickups(game.pickups, pickups)
    _fill(game.flags, carrier=NOBODY, home=True)
    _fill(game.points, x=[x for x, _ in points], y=[y for _, y in points], owner=NOBODY, taker=NOBODY)
    game.spawns[:] = [spot for each in spawns for spot in each]
    game.waypoints[:] = [spot for route in routes for spot in route]
    _share_out(game.squads, "first_spawn", "spawns", [len(each) for each in spawns])
    _share_out(game.squads, "first", "count", [len(unit.recruits) for unit in units])
    _share_out(game.bodies, "first_waypoint", "waypoints", [len(route) for route in routes])
    for index, unit in enumerate(units):
        _place_squad(game, drawn, index, unit)
    return game


def _fill(rows: Array, **values: object) -> None:
    for name, value in values.items():
        rows[name] = value


def _share_out(rows: Array, first: str, count: str, counts: list[int]) -> None:
    """Gives each row the next so many rows of another table."""
    rows[count] = counts
    rows[first] = np.cumsum(counts) - counts


def _set_rules(game: Game, rules: ScenarioFile, dice: np.random.Generator) -> None:
    game.teams["holds"] = [team == rules.holder for team in rules.teams]
    _fill(
        game.match,
        mode=Mode[rules.mode.upper()],
        winner=NOBODY,
        dice=dice.integers(1, DICE_MODULUS),
        time_limit=rules.time_limit,
        overtime=rules.overtime,
        score_limit=rules.score_limit,
        think_every=rules.think_every,
        respawn=FAR if rules.respawn is None else rules.respawn,
        first_hour=rules.clock.start,
        hour_seconds=rules.clock.hour,
    )


def _clear_memories(game: Game) -> None:
    """Nothing has been sensed, chosen or asked for."""
    game.squads["called_at"] = NEVER
    game.bodies["noise_at"] = NEVER
    _fill(game.traces, at=NEVER, hp=1)
    _fill(game.choices, enemy=NOBODY, pickup=NOBODY, weapon=NOBODY, point=NOBODY)
    _fill(game.tasks, request=NOBODY, running=NOBODY)


def _list_weapons(rows: Array) -> None:
    for field in rows.dtype.names or ():
        figure = field.removesuffix("_range")  # C has no room for a member called `long`
        rows[field] = [name if field == "name" else getattr(weapon, figure) for name, weapon in WEAPONS.items()]


def _place_pickups(rows: Array, placed: list[tuple[Spot, Pickup]]) -> None:
    for field in ("respawn", "health", "armor", "ammo"):
        rows[field] = [getattr(kind, field) for _, kind in placed]
    rows["x"] = [x for (x, _), _ in placed]
    rows["y"] = [y for (_, y), _ in placed]
    rows["weapon"] = [list(WEAPONS).index(kind.weapon) if kind.weapon else NOBODY for _, kind in placed]


def _place_squad(game: Game, drawn: Map, index: int, unit: Unit) -> None:
    squad, plan = game.squads[index], unit.plan
    home = spots(drawn, plan.home or plan.spawn)[0]

    def marked_or_home(mark: str | None) -> Spot:
        return (spots(drawn, mark) or [home])[0]

    squad.team = unit.team
    squad.home_x, squad.home_y = home
    squad.rally_x, squad.rally_y = marked_or_home(plan.rally)
    squad.goal_x, squad.goal_y = marked_or_home(plan.goal)
    squad.has_goal = plan.goal is not None
    squad.territory = plan.territory or FAR
    squad.ward = NOBODY
    if len(game.flags):
        flag = game.flags[unit.team]
        flag.x, flag.y = home
        flag.home_x, flag.home_y = home
    for number, recruit in enumerate(unit.recruits, squad.first):
        post_x, post_y = marked_or_home(recruit.member.post)
        _fill(game.bodies[number], id=number, squad=index, team=unit.team, post_x=post_x, post_y=post_y)
        _build(game, number, recruit)
        if recruit.member.ward:
            squad.ward = number


def _build(game: Game, number: int, recruit: Recruit) -> None:
    build = BUILDS[recruit.member.body]
    _fill(
        game.bodies[number],
        max_hp=build.hp,
        speed=build.speed,
        radius=build.radius,
        sight=build.sight,
        hearing=build.hearing,
        footsteps=build.footsteps,
        memory=build.memory,
        fov=build.fov * RADIANS_PER_DEGREE,
        turn=build.turn * RADIANS_PER_DEGREE,
        power=1,
        footwork=1,
        settle=1,
    )
    game.loadouts[number] = [weapon.rounds if name in build.weapons else -1 for name, weapon in WEAPONS.items()]
