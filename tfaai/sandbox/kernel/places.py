"""Where each place that a request can name is, as far as the body's squad knows."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.chance import roll, scatter
from tfaai.sandbox.kernel.codes import FAR, NOBODY, Place
from tfaai.sandbox.kernel.geometry import CRATE, free_run, in_line, length, sheltered, turn_between
from tfaai.sandbox.kernel.paths import middle, node_at, walking_distance
from tfaai.sandbox.kernel.state import Game

NOWHERE = (-1.0, -1.0)
REFUGE_RADIUS = 7


@compiled
def locate(game: Game, body: Record, task: Record) -> tuple[float, float]:
    """The task's place, or NOWHERE if it is unknown."""
    place, squad, choice = task.place, game.squads[body.squad], game.choices[body.id]
    if place == Place.HERE:
        return body.x, body.y
    if place == Place.ANYWHERE:
        return middle(game.ground, int(roll(game) * len(game.ground.nodes)))
    if place == Place.HOME:
        return squad.home_x, squad.home_y
    if place == Place.POST:
        return body.post_x, body.post_y
    if place == Place.RALLY:
        return squad.rally_x, squad.rally_y
    if place == Place.GOAL and squad.has_goal:
        return squad.goal_x, squad.goal_y
    if place == Place.WAYPOINT and body.waypoints:
        waypoint = game.waypoints[body.first_waypoint + body.waypoint]
        return waypoint[0], waypoint[1]
    if place == Place.NOISE and body.noise_level > 0:
        return body.noise_x, body.noise_y
    if place == Place.ITEM and choice.pickup >= 0:
        return game.pickups[int(choice.pickup)].x, game.pickups[int(choice.pickup)].y
    if place == Place.POINT and choice.point >= 0:
        return game.points[int(choice.point)].x, game.points[int(choice.point)].y
    if (place == Place.OWN_FLAG or place == Place.ENEMY_FLAG) and len(game.flags):
        flag = game.flag_traces[body.squad, body.team if place == Place.OWN_FLAG else 1 - body.team]
        return flag.x, flag.y
    if place == Place.ALLY and nearest_ally(game, body) != NOBODY:
        ally = game.bodies[nearest_ally(game, body)]
        return ally.x, ally.y
    if (place == Place.WARD or place == Place.SCREEN) and squad.ward != NOBODY:
        ward = game.bodies[squad.ward]
        return (ward.x, ward.y) if place == Place.WARD else screen(game, body, ward)
    if choice.enemy >= 0:
        enemy = game.traces[body.squad, int(choice.enemy)]
        if place == Place.ENEMY:
            return enemy.x, enemy.y
        if place == Place.FLANK:
            return flank(game, body, enemy, task.within)
        if place == Place.COVER or place == Place.AWAY:
            return refuge(game, body, enemy, place == Place.AWAY)
    return NOWHERE


@compiled
def nearest_ally(game: Game, body: Record) -> int:
    squad, nearest, least = game.squads[body.squad], NOBODY, FAR
    for index in range(squad.first, squad.first + squad.count):
        ally = game.bodies[index]
        apart = length(ally.x - body.x, ally.y - body.y)
        if ally.alive and index != body.id and apart < least:
            nearest, least = index, apart
    return nearest


@compiled
def along(game: Game, x: float, y: float, bearing: float, metres: float) -> tuple[float, float]:
    """So far from a spot in the open, or just short of the first obstacle on the way."""
    dx, dy = math.cos(bearing), math.sin(bearing)
    metres = max(
        0.0, (metres + 0.5) * free_run(game.ground, x, y, dx * (metres + 0.5), dy * (metres + 0.5), CRATE) - 0.5
    )
    return x + dx * metres, y + dy * metres


@compiled
def near(game: Game, x: float, y: float, radius: float) -> tuple[float, float]:
    """A random open spot that is a walk of about `radius` or less from (x, y)."""
    for _ in range(8):
        node = node_at(game.ground, x + scatter(game, radius), y + scatter(game, radius))
        spot_x, spot_y = middle(game.ground, node)
        if walking_distance(game.ground, spot_x, spot_y, x, y) <= radius * 1.3:
            return spot_x, spot_y
    return x, y


@compiled
def gaps(game: Game, body: Record, enemy: Record, reach: float) -> tuple[float, float]:
    """Seen from the enemy: the angle to the next squadmate within reach of it, clockwise and anticlockwise."""
    squad, own = game.squads[body.squad], math.atan2(body.y - enemy.y, body.x - enemy.x)
    clockwise = anticlockwise = math.tau
    for index in range(squad.first, squad.first + squad.count):
        mate = game.bodies[index]
        if mate.alive and index != body.id and length(mate.x - enemy.x, mate.y - enemy.y) < reach:
            turn = turn_between(own, math.atan2(mate.y - enemy.y, mate.x - enemy.x))
            turn = turn if turn > 0 else turn + math.tau
            clockwise, anticlockwise = min(clockwise, turn), min(anticlockwise, math.tau - turn)
    return clockwise, anticlockwise


@compiled
def flank(game: Game, body: Record, enemy: Record, radius: float) -> tuple[float, float]:
    """A step round the enemy on a ring of this radius, toward the wider gap between squadmates."""
    clockwise, anticlockwise = gaps(game, body, enemy, 2 * radius)
    step = min(max((clockwise - anticlockwise) / 2, -0.6), 0.6)
    bearing = math.atan2(body.y - enemy.y, body.x - enemy.x) + step
    return middle(
        game.ground, node_at(game.ground, enemy.x + radius * math.cos(bearing), enemy.y + radius * math.sin(bearing))
    )


@compiled
def screen(game: Game, body: Record, ward: Record) -> tuple[float, float]:
    """The body's place in a fan between its ward and its enemy, or ahead of the ward."""
    squad, enemy, bearing = game.squads[body.squad], int(game.choices[body.id].enemy), ward.facing
    if enemy != NOBODY:
        trace = game.traces[body.squad, enemy]
        bearing = math.atan2(trace.y - ward.y, trace.x - ward.x)
    rank = body.id - squad.first
    return along(game, ward.x, ward.y, bearing + 0.6 * ((rank + 1) // 2) * (1 if rank % 2 else -1), 2.2)


@compiled
def refuge(game: Game, body: Record, enemy: Record, distant: bool) -> tuple[float, float]:
    """The best cell nearby that is out of the enemy's line of fire: the closest, or the farthest from the enemy."""
    ground, best, best_worth = game.ground, node_at(game.ground, body.x, body.y), -FAR
    for row in range(-REFUGE_RADIUS, REFUGE_RADIUS + 1):
        for column in range(-REFUGE_RADIUS, REFUGE_RADIUS + 1):
            node = node_at(ground, body.x + column, body.y + row)
            x, y = middle(ground, node)
            walk, gap = walking_distance(ground, x, y, body.x, body.y), walking_distance(ground, x, y, enemy.x, enemy.y)
            worth = gap - 0.4 * walk if distant else 0.3 * min(gap, 8.0) - walk
            hiding = 3.0 if distant else 10.0  # what cover is worth, in metres
            if walk > 1.5 * REFUGE_RADIUS or worth + hiding <= best_worth:
                continue
            if not in_line(ground, x, y, enemy.x, enemy.y) or sheltered(ground, x, y, enemy.x, enemy.y):
                worth += hiding
            if worth > best_worth:
                best, best_worth = node, worth
    return middle(ground, best)
