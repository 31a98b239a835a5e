"""The level, with the ray casts and path finding that an engine would give. A point is x + y * 1j, in metres."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

WIDTH, HEIGHT = 40, 25
BODY = 0.4  # radius


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by):
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def corners(self):
        return [complex(x, y) for x, y in product((self.left, self.right), (self.top, self.bottom))]

    def sides(self):
        x, y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        return [complex(self.left, y), complex(self.right, y), complex(x, self.top), complex(x, self.bottom)]

    def holds(self, point):
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def hit(self, start, way):
        """The share of `way` that a ray goes before it meets the box, which is 1 if it does not."""
        near, far = 0.0, 1.0
        for at, step, low, high in (
            (start.real, way.real, self.left, self.right),
            (start.imag, way.imag, self.top, self.bottom),
        ):
            if step:
                first, last = sorted(((low - at) / step, (high - at) / step))
                near, far = max(near, first), min(far, last)
            if near >= far or not (step or low < at < high):
                return 1.0
        return near


YARD = Box(0, 0, WIDTH, HEIGHT)
# Walls stop sight and shots. Crates are low, and stop only feet. Tall grass hides whoever is in it.
WALLS = [Box(5, 4, 11, 8), Box(29, 4, 35, 8), Box(4, 16, 13, 17), Box(27, 16, 36, 17), Box(18, 19, 22, 20)]
CRATES = [
    Box(x - 0.7, y - 0.7, x + 0.7, y + 0.7)
    for x, y in [(15, 6), (20, 8), (25, 6), (10, 12), (15, 13), (25, 13), (30, 12), (15, 21), (26, 21)]
]
GRASS = [Box(0, 23.2, WIDTH, HEIGHT), Box(0, 0, 1.8, HEIGHT), Box(38.2, 0, WIDTH, HEIGHT)]
SOLIDS = [box.grown(BODY) for box in WALLS + CRATES]
TURNS = [corner for box in SOLIDS for corner in box.grown(0.1).corners()]

COVER = [side for crate in CRATES for side in crate.grown(0.6).sides()]
NOOKS = [side for wall in WALLS for side in wall.grown(1).sides()]
BEATS = {
    "Ann": [18 + 11j, 23 + 11j, 23 + 3j, 18 + 3j],
    "Bo": [13 + 10j, 3 + 10j, 3 + 2j, 13 + 2j],
    "Cy": [37 + 2j, 27 + 2j, 27 + 10j, 37 + 10j],
    "Di": [37 + 14j, 28 + 14j],
}


def cast(start, end, boxes):
    """Where a ray stops."""
    share = min(box.hit(start, end - start) for box in boxes)
    return end if share == 1 else start + share * (end - start)


def is_clear(start, end, boxes):
    return all(box.hit(start, end - start) == 1 for box in boxes)


def shelters(spot, danger):
    """Whether one could duck behind a crate here, and shoot over it."""
    return is_clear(spot, danger, WALLS) and abs(cast(spot, danger, CRATES) - spot) < min(1.5, abs(danger - spot))


@lru_cache(1000)
def shelter_from(danger):
    return [shelters(spot, danger) for spot in COVER]


@lru_cache(1000)
def turns_in_reach(point):
    return [turn for turn in TURNS if is_clear(point, turn, SOLIDS)]


@lru_cache(1000)
def lengths_to(goal):
    """Of the shortest way from each turn, by Dijkstra's method."""
    lengths, waiting = {}, {turn: abs(goal - turn) for turn in turns_in_reach(goal)}
    while waiting:
        nearest = min(waiting, key=waiting.get)
        lengths[nearest] = waiting.pop(nearest)
        for turn in (turn for turn in turns_in_reach(nearest) if turn not in lengths):
            length = lengths[nearest] + abs(turn - nearest)
            waiting[turn] = min(length, waiting.get(turn, length))
    return lengths


def next_point(start, goal):
    """Where to head for, on the shortest way. None if there is no way."""
    if is_clear(start, goal, SOLIDS):
        return goal
    lengths = lengths_to(goal)
    turns = sorted(lengths, key=lambda turn: abs(turn - start) + lengths[turn])
    return next((turn for turn in turns if turn != start and is_clear(start, turn, SOLIDS)), None)
