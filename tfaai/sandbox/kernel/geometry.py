"""Lengths, angles and straight lines across the grid."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.codes import FAR
from tfaai.sandbox.kernel.state import Ground
from tfaai.sandbox.maps import Terrain

CRATE = int(Terrain.CRATE)
WALL = int(Terrain.WALL)


@compiled
def length(dx: float, dy: float) -> float:
    """Never quite 0, so that it can be divided by."""
    return math.sqrt(dx * dx + dy * dy) + 1e-9


@compiled
def unit(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value


@compiled
def turn_between(start: float, end: float) -> float:
    """The shorter turn, from -pi to pi."""
    turn = end - start
    return turn - math.tau * math.floor(turn / math.tau + 0.5)


@compiled
def free_run(ground: Ground, x: float, y: float, dx: float, dy: float, blocking: int) -> float:
    """The share of the line from (x, y) along (dx, dy) that lies before the first cell of `blocking` or worse."""
    column, row = int(x), int(y)
    per_column = 1 / abs(dx) if dx else FAR
    per_row = 1 / abs(dy) if dy else FAR
    next_column = (x - column if dx < 0 else column + 1 - x) * per_column
    next_row = (y - row if dy < 0 else row + 1 - y) * per_row
    while True:
        if next_column < next_row:
            share = next_column
            next_column += per_column
            column += 1 if dx > 0 else -1
        else:
            share = next_row
            next_row += per_row
            row += 1 if dy > 0 else -1
        if share >= 1:
            return 1.0
        if ground.terrain[row, column] >= blocking:  # the map's edge is wall, so this stays inside it
            return share


@compiled
def in_line(ground: Ground, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether no wall lies between."""
    return free_run(ground, x, y, to_x - x, to_y - y, WALL) == 1


@compiled
def sheltered(ground: Ground, x: float, y: float, from_x: float, from_y: float) -> bool:
    """Whether (x, y) is just behind a crate, for someone who is not standing right over it."""
    apart = length(from_x - x, from_y - y)
    return apart > 3 and free_run(ground, x, y, (from_x - x) * 1.3 / apart, (from_y - y) * 1.3 / apart, CRATE) < 1


@compiled
def in_sight(ground: Ground, body: Record, x: float, y: float, reach: float) -> bool:
    """Whether a spot is within reach, in the body's field of view or at arm's length, and behind no wall."""
    dx, dy = x - body.x, y - body.y
    apart = length(dx, dy)
    if apart > reach:
        return False
    if apart > 1.5 and dx * math.cos(body.facing) + dy * math.sin(body.facing) < apart * math.cos(body.fov / 2):
        return False
    return in_line(ground, body.x, body.y, x, y)
