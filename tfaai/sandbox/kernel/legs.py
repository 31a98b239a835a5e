"""Requests that move a body or turn its head."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.chance import roll
from tfaai.sandbox.kernel.codes import DT, NOBODY, Place, Status, Verb
from tfaai.sandbox.kernel.geometry import CRATE, free_run, length, unit
from tfaai.sandbox.kernel.paths import next_corner
from tfaai.sandbox.kernel.places import locate, near
from tfaai.sandbox.kernel.state import Game

SNEAK_PACE = 0.55
DASH_SECONDS = 0.3


@compiled
def aim_task(game: Game, body: Record, task: Record) -> bool:
    """Keep the task's spot up to date, and say whether it is known. Spots that are searched for or drawn stay put."""
    fixed = task.place == Place.ANYWHERE or task.place == Place.COVER or task.place == Place.AWAY
    if task.fresh or task.x < 0 or not (fixed or task.around > 0):
        task.x, task.y = locate(game, body, task)
        if task.around > 0 and task.x >= 0:
            task.x, task.y = near(game, task.x, task.y, task.around)
    return bool(task.x >= 0)


@compiled
def head_for(game: Game, body: Record, x: float, y: float, pace: float) -> None:
    corner_x, corner_y = next_corner(game.ground, body, x, y)
    dx, dy = corner_x - body.x, corner_y - body.y
    body.wish_x, body.wish_y = dx * pace / length(dx, dy), dy * pace / length(dx, dy)
    body.gaze = math.atan2(dy, dx)


@compiled
def travel(game: Game, body: Record, task: Record) -> Status:
    """`move_to` ends on arrival, and fails if its place is unknown. `follow` waits in both cases."""
    body.crouched = task.sneak
    if not aim_task(game, body, task):
        return Status.FAILED if task.verb == Verb.MOVE_TO else Status.RUNNING
    dx, dy = task.x - body.x, task.y - body.y
    within = 0.7 if task.place == Place.FLANK else task.within  # there, `within` is the ring's radius
    if length(dx, dy) <= within and (within > 3 or free_run(game.ground, body.x, body.y, dx, dy, CRATE) == 1):
        body.busy = True
        if task.verb == Verb.FOLLOW:
            return Status.RUNNING
        if task.place == Place.WAYPOINT:
            body.waypoint = (body.waypoint + 1) % body.waypoints
        return Status.SUCCEEDED
    head_for(game, body, task.x, task.y, task.pace * (SNEAK_PACE if task.sneak else 1.0))
    enemy = int(game.choices[body.id].enemy)
    if body.dodges and enemy != NOBODY and game.in_view[body.id, enemy] > 0 and length(dx, dy) > 3:
        weave = 0.5 * sidestep(game, body, body.wish_x, body.wish_y)
        body.wish_x, body.wish_y = body.wish_x - weave * body.wish_y, body.wish_y + weave * body.wish_x
        slowed = 1 / length(1.0, weave)
        body.wish_x, body.wish_y = body.wish_x * slowed, body.wish_y * slowed
    return Status.RUNNING


@compiled
def sidestep(game: Game, body: Record, dx: float, dy: float) -> float:
    """1 or -1 to step to one side of a direction, or 0 to stand, as often as the body's footwork says."""
    now = game.match[0].time
    if now >= body.sidestep_until:
        body.sidestep_until = now + 0.4 + 0.6 * roll(game)
        body.sidestep = 0.0 if roll(game) > body.footwork else 1.0 if roll(game) < 0.5 else -1.0
    room = body.sidestep / length(dx, dy)
    if free_run(game.ground, body.x, body.y, -dy * room, dx * room, CRATE) < 1:
        body.sidestep = -body.sidestep
    return float(body.sidestep)


@compiled
def strafe(game: Game, body: Record, task: Record) -> Status:
    """Step from side to side at `within` metres from the enemy, and move up whenever it is out of sight."""
    body.crouched = False
    enemy = int(game.choices[body.id].enemy)
    if enemy == NOBODY:
        return Status.RUNNING
    trace = game.traces[body.squad, enemy]
    dx, dy = trace.x - body.x, trace.y - body.y
    apart = length(dx, dy)
    if game.in_view[body.id, enemy] == 0 or apart > task.within + 6:
        if apart > 1:
            head_for(game, body, trace.x, trace.y, task.pace)
        return Status.RUNNING
    side = sidestep(game, body, dx, dy)
    if side:
        forward = 2 * unit(0.5 + (apart - task.within) / 8) - 1
        scale = task.pace / (apart * length(forward, side))
        body.wish_x, body.wish_y = (dx * forward - dy * side) * scale, (dy * forward + dx * side) * scale
    return Status.RUNNING


@compiled
def dodge(game: Game, body: Record) -> Status:
    """Get out of the way of the danger that it sees: with a leap if it can dodge, and at a run otherwise."""
    if not body.danger:
        return Status.FAILED
    scale = (1.8 if body.dodges else 1.0) / length(body.danger_x, body.danger_y)
    body.dash_x, body.dash_y = body.danger_x * scale, body.danger_y * scale
    body.dash_until = game.match[0].time + DASH_SECONDS
    return Status.SUCCEEDED


@compiled
def look(game: Game, body: Record, task: Record) -> Status:
    """`look` faces a place. `scan` sweeps the way to it, or turns on the spot if it names none."""
    body.busy = True
    if not aim_task(game, body, task) or length(task.x - body.x, task.y - body.y) < 1:
        if task.verb == Verb.SCAN:
            body.gaze = body.facing + 2 * DT
    elif task.verb == Verb.LOOK:
        body.gaze = math.atan2(task.y - body.y, task.x - body.x)
    else:
        x, y = next_corner(game.ground, body, task.x, task.y)
        body.gaze = math.atan2(y - body.y, x - body.x) + 0.8 * math.sin(1.5 * (game.match[0].time - task.began))
    return Status.RUNNING
