"""Lays a scenario out as the game's arrays."""

import math
from collections.abc import Sequence

import numpy as np

from tfaai.native import Array, Record
from tfaai.sandbox.armoury import BUILDS, PICKUPS, WEAPONS
from tfaai.sandbox.kernel import state
from tfaai.sandbox.kernel.chance import MODULUS
from tfaai.sandbox.kernel.codes import CANDIDATES, FAR, NEVER, NOBODY, Limb, Mode
from tfaai.sandbox.maps import Map
from tfaai.sandbox.roster import Recruit, Unit
from tfaai.sandbox.scenario import Scenario

MISSILES_PER_BODY = 4

Spot = tuple[float, float]


def spots(drawn: Map, marks: str | None) -> list[Spot]:
    return [(x + 0.5, y + 0.5) for x, y in drawn.find(marks or "")]


def stage(scenario: Scenario, units: Sequence[Unit], dice: np.random.Generator) -> state.Game:
    """The game before its first tick, which spawns everyone."""
    rules, drawn = scenario.rules, scenario.map
    bodies, squads = sum(len(unit.recruits) for unit in units), len(units)
    pickups, flags = _pickups(drawn), 2 if rules.mode == "ctf" else 0
    game = state.Game(
        match=np.zeros(1, state.MATCH),
        ground=_ground(drawn),
        teams=_rows(len(rules.teams), state.TEAM, holds=[team == rules.holder for team in rules.teams]),
        squads=_rows(squads, state.SQUAD, ward=NOBODY, called_at=NEVER),
        bodies=_rows(bodies, state.BODY, id=np.arange(bodies), power=1, footwork=1, settle=1, noise_at=NEVER),
        choices=_rows(bodies, state.CHOICE, enemy=NOBODY, pickup=NOBODY, weapon=NOBODY, point=NOBODY),
        tasks=_rows((bodies, len(Limb)), state.TASK, request=NOBODY, running=NOBODY),
        answers=np.zeros(bodies * len(Limb), state.ANSWER),
        statistics=np.zeros(bodies, state.STATISTICS),
        spawns=np.zeros((0, 2)),
        waypoints=np.zeros((0, 2)),
        weapons=np.array([tuple(weapon) for weapon in WEAPONS.values()], state.WEAPON),
        loadouts=np.full((bodies, len(WEAPONS)), -1.0),
        rounds=np.zeros((bodies, len(WEAPONS))),
        missiles=np.zeros(bodies * MISSILES_PER_BODY, state.MISSILE),
        pickups=pickups,
        flags=_rows(flags, state.FLAG, carrier=NOBODY, home=True),
        points=_points(spots(drawn, rules.points)),
        deeds=np.zeros(bodies * (len(Limb) + 3), state.DEED),
        in_view=np.zeros((bodies, bodies)),
        traces=_rows((squads, bodies), state.TRACE, at=NEVER, hp=1),
        expected=np.zeros((squads, len(pickups))),
        flag_traces=np.zeros((squads, flags), state.TRACE),
        senses=_senses(bodies, squads),
    )
    match = game.match[0]
    match.mode, match.winner, match.dice = Mode[rules.mode.upper()], NOBODY, dice.integers(1, MODULUS)
    match.time_limit, match.overtime, match.score_limit = rules.time_limit, rules.overtime, rules.score_limit
    match.think_every = rules.think_every
    match.respawn = FAR if rules.respawn is None else rules.respawn
    match.first_hour, match.hour_seconds = rules.clock.start, rules.clock.hour
    for index, unit in enumerate(units):
        _place_squad(game, drawn, index, unit)
    return game


def _rows(shape: int | tuple[int, int], dtype: np.dtype[np.void], **values: object) -> Array:
    rows = np.zeros(shape, dtype)
    for name, value in values.items():
        rows[name] = value
    return rows


def _ground(drawn: Map) -> state.Ground:
    nodes = len(drawn.nodes)
    return state.Ground(
        terrain=drawn.terrain,
        nodes=drawn.nodes,
        links=drawn.links,
        nearest_node=drawn.nearest_node,
        distances=np.zeros((nodes, nodes), np.uint16),
        charted=np.zeros(nodes, bool),
        queue=np.zeros(nodes, np.int64),
        queued=np.zeros(nodes, bool),
    )


def _senses(bodies: int, squads: int) -> state.Senses:
    def offers(dtype: np.dtype[np.void]) -> state.Offers:
        shape = (bodies, CANDIDATES)
        return state.Offers(ids=np.full(shape, NOBODY, np.int64), senses=np.zeros(shape, dtype))

    return state.Senses(
        agents=np.zeros(bodies, state.AGENT_SENSES),
        squads=np.zeros(squads, state.SQUAD_SENSES),
        enemies=offers(state.ENEMY_SENSES),
        items=offers(state.ITEM_SENSES),
        weapons=offers(state.WEAPON_SENSES),
        points=offers(state.POINT_SENSES),
    )


def _pickups(drawn: Map) -> Array:
    placed = [(spot, kind) for mark, kind in PICKUPS.items() for spot in spots(drawn, mark)]
    rows: Array = np.zeros(len(placed), state.PICKUP)
    for row, (spot, kind) in zip(rows, placed, strict=True):
        row.x, row.y = spot
        row.respawn, row.health, row.armor, row.ammo = kind.respawn, kind.health, kind.armor, kind.ammo
        row.weapon = list(WEAPONS).index(kind.weapon) if kind.weapon else NOBODY
    return rows


def _points(places: list[Spot]) -> Array:
    xs, ys = [x for x, _ in places], [y for _, y in places]
    return _rows(len(places), state.POINT, x=xs, y=ys, owner=NOBODY, taker=NOBODY)


def _place_squad(game: state.Game, drawn: Map, index: int, unit: Unit) -> None:
    squad, plan, spawns = game.squads[index], unit.plan, spots(drawn, unit.plan.spawn)
    squad.team, squad.first, squad.count = unit.team, game.squads["count"].sum(), len(unit.recruits)
    squad.first_spawn, squad.spawns = len(game.spawns), len(spawns)
    game.spawns = np.vstack([game.spawns, spawns])
    home = squad.home_x, squad.home_y = (spots(drawn, plan.home) or spawns)[0]
    squad.rally_x, squad.rally_y = (spots(drawn, plan.rally) or [home])[0]
    squad.goal_x, squad.goal_y = (spots(drawn, plan.goal) or [home])[0]
    squad.has_goal, squad.territory = plan.goal is not None, plan.territory or FAR
    if len(game.flags):
        flag = game.flags[unit.team]
        flag.x, flag.y = flag.home_x, flag.home_y = home
    for place, recruit in enumerate(unit.recruits):
        body = game.bodies[squad.first + place]
        body.squad, body.team = index, unit.team
        body.post_x, body.post_y = (spots(drawn, recruit.member.post) or [home])[0]
        route = spots(drawn, recruit.member.route or plan.route)
        body.first_waypoint, body.waypoints = len(game.waypoints), len(route)
        game.waypoints = np.vstack([game.waypoints, *route])
        if recruit.member.ward:
            squad.ward = body.id
        _build(game, body, recruit)


def _build(game: state.Game, body: Record, recruit: Recruit) -> None:
    build = BUILDS[recruit.member.body]
    body.max_hp, body.speed, body.radius = build.hp, build.speed, build.radius
    body.sight, body.hearing, body.footsteps, body.memory = build.sight, build.hearing, build.footsteps, build.memory
    body.fov, body.turn = math.radians(build.fov), math.radians(build.turn)
    for name in build.weapons:
        game.loadouts[body.id, list(WEAPONS).index(name)] = WEAPONS[name].rounds
