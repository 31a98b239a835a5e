"""The shortest way on foot from anywhere to each item and place of a map, worked out once."""

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from tfaai.arrays import Array
from tfaai.games.doom.facts import PICKUPS, STEP
from tfaai.games.doom.level import CELL, Level
from tfaai.games.doom.view import unit

STRIDE = 2  # cells from one node to the next
PLACE_NODES = 16  # a square of this many nodes a side has one place
NEAR_WALL, IN_SLIME, AT_BARREL = 0.6, 2.0, 12.0  # added to the cost of a step, which is 1
LOOKAHEAD = 12  # nodes


class Routes:
    """Goals are numbered: first `items`, then `places`, which are spread over the floor."""

    def __init__(self, level: Level) -> None:
        self.level = level
        nodes = np.s_[::STRIDE, ::STRIDE]
        fits, footing, points = level.fits[nodes], level.footing[nodes], level.centres[nodes]
        room = distance_transform_edt(fits)
        cost = 1 + NEAR_WALL * (room < 2) + IN_SLIME * level.hurts[nodes] + AT_BARREL * level.barrels[nodes]
        graph = _steps(fits, footing, cost)
        _, parts = connected_components(graph, connection="strong")
        linked = (parts == np.bincount(parts).argmax()).reshape(fits.shape)
        rows, columns = distance_transform_edt(~linked, return_distances=False, return_indices=True)
        self._nearest = (rows * fits.shape[1] + columns).repeat(STRIDE, 0).repeat(STRIDE, 1)
        self._points: list[complex] = points.ravel().tolist()
        self._footing = np.where(level.fits & ~level.barrels, level.footing, np.nan).tolist()
        self._hurts = level.hurts.tolist()

        things = [thing for thing in level.things if thing.number in PICKUPS]
        self.items = [PICKUPS[thing.number] for thing in things]
        self.places = _spread(points, room * (linked & (cost == 1)))
        self.goals = np.array([*(thing.at for thing in things), *self.places])
        self.heights = level.floor[level.cells(self.goals)]
        ends = [self._node(goal) for goal in self.goals]
        lengths, self._next = dijkstra(graph.T, indices=ends, return_predecessors=True)
        self._lengths = np.ascontiguousarray(lengths.T, np.float32)
        self._waypoints: dict[tuple[int, int], complex] = {}

    def distances(self, start: complex) -> Array:
        """To every goal. Slime, barrels and narrow ways count for more than their length."""
        return self._lengths[self._node(start)]

    def waypoint(self, start: complex, goal: int) -> complex:
        """The farthest point of the next stretch of the way that lies in a straight walk."""
        node = self._node(start)
        if (node, goal) not in self._waypoints:
            way = [node]
            while len(way) <= LOOKAHEAD and (onward := int(self._next[goal, way[-1]])) >= 0:
                way.append(onward)
            points = [self._points[each] for each in way]
            if len(way) <= LOOKAHEAD:
                points.append(complex(self.goals[goal]))
            straight = (point for point in points[:2:-1] if self.is_straight(points[0], point))
            self._waypoints[node, goal] = next(straight, points[min(2, len(points) - 1)])
        return self._waypoints[node, goal]

    def is_straight(self, start: complex, end: complex) -> bool:
        return self.room(start, unit(end - start), abs(end - start)) >= abs(end - start)

    def room(self, start: complex, direction: complex, most: float) -> float:
        """How far a player can walk this way before a wall, a barrel, a drop or the edge of slime."""
        at = (self._points[self._node(start)] - self.level.origin) / CELL
        height, in_slime = self._footing[int(at.imag)][int(at.real)], self._hurts[int(at.imag)][int(at.real)]
        for step in range(int(most / CELL)):
            at += direction
            row, column = int(at.imag), int(at.real)
            ahead = self._footing[row][column]
            if ahead != ahead or abs(ahead - height) > STEP or self._hurts[row][column] > in_slime:  # NaN is no footing
                return step * CELL
            height = ahead
        return most

    def _node(self, point: complex) -> int:
        at, (rows, columns) = (point - self.level.origin) / CELL, self._nearest.shape
        return int(self._nearest[min(max(int(at.imag), 0), rows - 1), min(max(int(at.real), 0), columns - 1)])


def _steps(fits: Array, footing: Array, cost: Array) -> csr_array:
    """The steps between neighbouring nodes. A drop can be taken, but only downward."""
    width, starts = fits.shape[1], np.flatnonzero(fits)
    fits, footing, cost = fits.ravel(), footing.ravel(), cost.ravel()
    parts = []
    for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
        ends = starts + dy * width + dx
        can = fits[ends] & fits[starts + dx] & fits[starts + dy * width] & (footing[ends] - footing[starts] <= STEP)
        parts.append((cost[ends[can]] * np.hypot(dx, dy) * STRIDE * CELL, starts[can], ends[can]))
    lengths, starts, ends = map(np.concatenate, zip(*parts, strict=True))
    return csr_array((lengths, (starts, ends)), shape=(len(fits), len(fits)))


def _spread(points: Array, room: Array) -> list[complex]:
    """The roomiest point of each square that has a fair share of floor."""
    places = []
    for row in range(0, room.shape[0], PLACE_NODES):
        for column in range(0, room.shape[1], PLACE_NODES):
            square = np.s_[row : row + PLACE_NODES, column : column + PLACE_NODES]
            if np.count_nonzero(room[square]) >= PLACE_NODES**2 / 8:
                places.append(complex(points[square].flat[room[square].argmax()]))
    return places
