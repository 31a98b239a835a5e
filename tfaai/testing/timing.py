"""How a stretch of time is cut into steps of the world."""

from collections.abc import Iterator
from itertools import repeat
from math import ceil

from tfaai.codes import TOLERANCE


def count_steps(seconds: float, dt: float) -> int:
    """At least one, so that `run: 0` is one step that takes no time."""
    return max(1, ceil((seconds - TOLERANCE) / dt))


def step_lengths(seconds: float, dt: float) -> Iterator[float]:
    """Each is `dt`, but for a shorter last one if that does not divide the time."""
    whole = count_steps(seconds, dt) - 1
    rest = seconds - whole * dt
    yield from repeat(dt, whole)
    yield dt if abs(rest - dt) <= TOLERANCE else rest
