"""Membership curves as the step computes them: exact trapezoids, and straight lines between knots."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np

from tfaai.fuzzy.smooth import formula, landmarks
from tfaai.fuzzy.terms import Term
from tfaai.native import Array, compiled, record

KNOT = record(x="f8", y="f8")
SAMPLING_ERROR = 2e-5  # at the middle of each interval, which keeps the whole curve within 1e-4
# A system divides by the strength of its rules, so there a membership down to FAINTEST needs a small relative error.
TAIL_ERROR = 2e-4
FAINTEST = 1e-11


@compiled
def trapezoid(x: float, left: float, left_top: float, right_top: float, right: float) -> float:
    """A vertical edge has membership 1 on the edge."""
    rising = x < left_top
    if (not rising) & (x <= right_top):
        return 1.0
    height, width = (x - left, left_top - left) if rising else (right - x, right - right_top)
    return 0.0 if height <= 0.0 else height / width


@compiled
def interpolate(x: float, knots: Array, first: int, stop: int) -> float:
    """Flat beyond the ends. Where knots share an x, the edge takes the highest of them."""
    low, high = first, stop
    while low < high:  # find the first knot at or beyond x
        middle = (low + high) >> 1
        if knots[middle].x < x:
            low = middle + 1
        else:
            high = middle
    if low == stop:
        return knots[stop - 1].y
    after = knots[low]
    if after.x == x:
        highest = after.y
        while low < stop and knots[low].x == x:
            highest = max(highest, knots[low].y)
            low += 1
        return highest
    if low == first:
        return after.y
    before = knots[low - 1]
    return before.y + (after.y - before.y) * ((x - before.x) / (after.x - before.x))


@compiled
def steepen(membership: float, steepness: float) -> float:
    """Multiplies the slope at 0.5 by `steepness`, and keeps 0, 0.5 and 1 where they are."""
    lower = min(membership, 1.0 - membership)
    bent = lower / (steepness - 2.0 * (steepness - 1.0) * lower)
    return membership if steepness == 1.0 else bent if membership <= 0.5 else 1.0 - bent


def corners_of(term: Term) -> tuple[float, float, float, float] | None:
    """The term as a trapezoid, if it is one."""
    match term.shape:
        case "trapezoid", [left, left_top, right_top, right]:
            return left, left_top, right_top, right
        case "triangle", [left, peak, right]:
            return left, peak, peak, right
        case "ramp", [zero, one]:
            return (zero, one, inf, inf) if zero < one else (-inf, -inf, one, zero)
    return None


def memberships(term: Term, xs: Array) -> Array:
    """The term's exact value at each x."""
    name, values = term.shape
    if corners := corners_of(term):
        return np.array([trapezoid(x, *corners) for x in xs.tolist()])
    if name == "points":
        knots = knots_of(term)
        return np.array([interpolate(x, knots, 0, len(knots)) for x in xs.tolist()])
    with np.errstate(all="ignore"):
        return np.clip(formula(name, values)(xs.copy()), 0, 1)


def knots_of(term: Term, tails: bool = False) -> Array:
    """The knots of a term that is not a trapezoid. With `tails`, faint memberships are right in proportion too."""
    name, values = term.shape
    if name == "points":
        return np.array([tuple(point) for point in values], KNOT)
    return _sampled(name, tuple(values), tails)


@lru_cache(maxsize=256)
def _sampled(name: str, values: tuple[float, ...], tails: bool) -> Array:
    return sample(formula(name, values), landmarks(name, values), tails)


def sample(curve: Callable[[Array], Array], landmarks: Array, tails: bool) -> Array:
    """Knots that follow a continuous curve between the outermost landmarks, added where it bends."""
    xs = np.unique(landmarks)
    with np.errstate(all="ignore"):
        for depth in range(200):
            ys = curve(xs.copy())
            middles = (xs[:-1] + xs[1:]) / 2
            chords = (ys[:-1] + ys[1:]) / 2
            allowed = np.minimum(SAMPLING_ERROR, TAIL_ERROR * np.maximum(chords, FAINTEST)) if tails else SAMPLING_ERROR
            bent = np.abs(curve(middles.copy()) - chords) > allowed
            # An S-bend crosses its chord at the middle, so a long rise is split whatever the middle says.
            finer = np.union1d(xs, middles[bent | (np.abs(np.diff(ys)) > 0.01)])
            if len(finer) == len(xs) or depth == 199:
                break
            xs = finer
    knots = np.zeros(len(xs), KNOT)
    knots["x"], knots["y"] = xs, np.clip(ys, 0, 1)
    return knots
