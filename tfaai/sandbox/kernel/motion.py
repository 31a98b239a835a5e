"""Turns what a body wishes into where it is and which way it faces."""

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.codes import DT
from tfaai.sandbox.kernel.geometry import CRATE, length, turn_between
from tfaai.sandbox.kernel.state import Game, Ground

GRIP = 0.35  # the share of a change of velocity that one tick makes
CLEARANCE = 0.35  # from walls, for every build, so that all fit through a door
JOSTLE = 1.5  # m/s at which overlapping bodies part
SQUEEZE_SECONDS = 2.0  # a body that has got nowhere for this long squeezes past the others
QUIET_PACE = 0.6


@compiled
def steer(game: Game, body: Record) -> None:
    dashing = game.match[0].time < body.dash_until
    want_x = (body.dash_x if dashing else body.wish_x) * body.speed
    want_y = (body.dash_y if dashing else body.wish_y) * body.speed
    squeezing = game.match[0].time - body.anchor_at > SQUEEZE_SECONDS
    for index in range(0 if squeezing else len(game.bodies)):
        other = game.bodies[index]
        apart = length(body.x - other.x, body.y - other.y)
        if other.alive and index != body.id and apart < body.radius + other.radius:
            want_x += (body.x - other.x) * JOSTLE / apart
            want_y += (body.y - other.y) * JOSTLE / apart
    body.vx += (want_x - body.vx) * GRIP
    body.vy += (want_y - body.vy) * GRIP


@compiled
def move(game: Game, body: Record) -> None:
    x, y, now = body.x, body.y, game.match[0].time
    if game.ground.terrain[int(body.y), int(body.x + step(body.vx))] < CRATE:
        body.x += step(body.vx)
    if game.ground.terrain[int(body.y + step(body.vy)), int(body.x)] < CRATE:
        body.y += step(body.vy)
    keep_clear(game.ground, body)
    body.facing += min(max(turn_between(body.facing, body.gaze), -body.turn * DT), body.turn * DT)
    body.facing = turn_between(0.0, body.facing)

    moved, statistics = length(body.x - x, body.y - y), game.statistics[body.id]
    if not body.crouched and moved > 0.2 * body.speed * DT:
        running = moved > QUIET_PACE * body.speed * DT
        body.loudness = max(body.loudness, body.footsteps * (1.0 if running else 0.6))
    statistics.metres += moved
    statistics.seconds_alive += DT
    if body.busy or length(body.x - body.anchor_x, body.y - body.anchor_y) > 1.5:
        body.anchor_x, body.anchor_y, body.anchor_at = body.x, body.y, now
    statistics.longest_stall = max(statistics.longest_stall, now - body.anchor_at)


@compiled
def step(velocity: float) -> float:
    """Less than a cell, so that nothing passes through a wall."""
    return min(max(velocity * DT, -0.9), 0.9)


@compiled
def keep_clear(ground: Ground, body: Record) -> None:
    """Push the body off the obstacles around it, which also slides it round corners."""
    for row in range(int(body.y - CLEARANCE), int(body.y + CLEARANCE) + 1):
        for column in range(int(body.x - CLEARANCE), int(body.x + CLEARANCE) + 1):
            if ground.terrain[row, column] >= CRATE:
                dx = body.x - min(max(body.x, float(column)), column + 1.0)
                dy = body.y - min(max(body.y, float(row)), row + 1.0)
                push = max(CLEARANCE / length(dx, dy) - 1, 0.0)
                body.x += dx * push
                body.y += dy * push
