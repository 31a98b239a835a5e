"""A map as a grid of heights, which says where a player fits and what can be seen from where."""

import numpy as np
from scipy.ndimage import maximum_filter, minimum_filter

from tfaai.arrays import Array
from tfaai.games.doom.facts import BARREL, HEIGHT, RADIUS
from tfaai.games.doom.wad import Line, Plan

CELL = 8.0
BORDER = 4 * CELL
SOLID = 1e6  # the height of the floor in a wall
BARREL_RADIUS = 10.0
RAY_SAMPLES = np.linspace(0, 1, 97)[1:]  # enough to find a wall 16 thick at a range of 1,500


class Level:
    """Grids are indexed by row (y), then column (x)."""

    def __init__(self, plan: Plan) -> None:
        self.things = plan.things
        corners = np.array([end for line in plan.lines for end in (line.start, line.end)])
        self.origin = complex(corners.real.min() - BORDER, corners.imag.min() - BORDER)
        xs = np.arange(self.origin.real, corners.real.max() + BORDER, CELL) + CELL / 2
        ys = np.arange(self.origin.imag, corners.imag.max() + BORDER, CELL) + CELL / 2
        self.centres = xs + 1j * ys[:, None]
        self.floor = np.full(self.centres.shape, SOLID)
        self.ceiling = -self.floor
        self.hurts = np.zeros(self.floor.shape, bool)
        for number, sector in enumerate(plan.sectors):
            inside = _inside([line for line in plan.lines if line.sectors.count(number) == 1], xs, ys)
            self.floor[inside], self.ceiling[inside], self.hurts[inside] = sector
        self.fenced = np.zeros_like(self.hurts)
        for line in plan.lines:
            if line.blocks and len(line.sectors) == 2:
                self.fenced[self.cells(np.linspace(line.start, line.end, int(abs(line.end - line.start)) + 2))] = True
        self.barrels = np.zeros_like(self.hurts)
        for thing in plan.things:
            if thing.number == BARREL:
                offset = self.centres - thing.at
                self.barrels |= np.maximum(abs(offset.real), abs(offset.imag)) < BARREL_RADIUS + RADIUS + CELL / 2
        width = int(2 * RADIUS / CELL) + 1
        self.footing = maximum_filter(self.floor, width)  # a player stands on the highest floor that it touches
        self.fits = (minimum_filter(self.ceiling, width) - self.footing >= HEIGHT) & ~maximum_filter(self.fenced, width)

    def cells(self, points: Array) -> tuple[Array, Array]:
        offsets, rows, columns = (points - self.origin) / CELL, len(self.floor), len(self.floor[0])
        return (
            np.minimum(np.maximum(offsets.imag.astype(np.intp), 0), rows - 1),
            np.minimum(np.maximum(offsets.real.astype(np.intp), 0), columns - 1),
        )

    def clear_shares(self, eye: complex, z: float, points: Array, heights: Array) -> Array:
        """How much of each ray from the eye lies before the first wall, floor or ceiling."""
        cells = self.cells(eye + (points[:, None] - eye) * RAY_SAMPLES)
        zs = z + (heights[:, None] - z) * RAY_SAMPLES
        blocked = (zs < self.floor[cells]) | (zs > self.ceiling[cells])
        return np.where(blocked.any(axis=1), blocked.argmax(axis=1) / len(RAY_SAMPLES), 1.0)

    def clear_share(self, eye: complex, z: float, point: complex, height: float) -> float:
        return float(self.clear_shares(eye, z, np.array([point]), np.array([height]))[0])


def _inside(outline: list[Line], xs: Array, ys: Array) -> Array:
    """A point is inside if an odd number of lines lie to its right."""
    inside = np.zeros((len(ys), len(xs)), bool)
    for start, end, *_ in outline:
        rows = (start.imag > ys) != (end.imag > ys)
        if rows.any():
            crossings = start.real + (ys[rows] - start.imag) * (end - start).real / (end - start).imag
            inside[rows] ^= xs < crossings[:, None]
    return inside
