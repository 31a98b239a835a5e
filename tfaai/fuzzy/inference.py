"""Mamdani and Takagi-Sugeno inference, from the strengths of a system's rules to one value."""

import math
from enum import IntEnum

from tfaai.native import Array, Record, Views, compiled, record


class Method(IntEnum):
    CENTROID = 0
    BISECTOR = 1
    MEAN_OF_MAXIMUM = 2
    WEIGHTED_AVERAGE = 3
    WEIGHTED_SUM = 4


# `scales` is product implication and `sums` is sum aggregation. The fields from `column` on say where the value goes.
BLOCK = record(
    method="i8",
    scales="i8",
    sums="i8",
    first_clause="i8",
    stop_clause="i8",
    first_sample="i8",
    samples="i8",
    column="i8",
    of_squad="i8",
    holds="i8",
    default="f8",
    low="f8",
    high="f8",
)
# `strength` is a register. first..stop is the conclusion: a sampled set in `sets`, or a linear value in `slopes`.
CLAUSE = record(strength="i8", first="i8", stop="i8")
SLOPE = record(register="i8", factor="f8")
# What a membership of 1 at `x` adds to the area of a set, and to its first moment.
SAMPLE = record(x="f8", area="f8", moment="f8")


class Systems(Views):
    blocks: Array
    clauses: Array
    slopes: Array
    samples: Array
    sets: Array


@compiled
def infer(systems: Systems, block: Record, values: Array, lane: int, heights: Array) -> float:
    """One lane's crisp value, or NaN if no rule fires. `heights` is scratch space for the aggregated set."""
    method, count = block.method, block.samples
    weight = moment = 0.0
    for at in range(count):
        heights[at] = 0.0
    for index in range(block.first_clause, block.stop_clause):
        clause = systems.clauses[index]
        strength = values[clause.strength, lane]
        if strength > 0.0 and count == 0:
            weight += strength
            for at in range(clause.first, clause.stop):
                moment += strength * systems.slopes[at].factor * values[systems.slopes[at].register, lane]
        elif strength > 0.0:
            scale, ceiling = (strength, 1.0) if block.scales else (1.0, strength)
            for at in range(count):
                implied = min(systems.sets[clause.first + at] * scale, ceiling)
                heights[at] = heights[at] + implied if block.sums else max(heights[at], implied)
    highest = 0.0
    for at in range(count):
        sample, height = systems.samples[block.first_sample + at], heights[at]
        if method != Method.MEAN_OF_MAXIMUM:
            weight += height * sample.area
            moment += height * sample.moment
        elif height > highest:
            highest, weight, moment = height, 1.0, sample.x
        elif height == highest and height > 0.0:
            weight += 1.0
            moment += sample.x
    if weight == 0.0:
        return math.nan
    if method == Method.BISECTOR:
        return bisector(systems, block, heights, weight)
    return moment if method == Method.WEIGHTED_SUM else moment / weight


@compiled
def bisector(systems: Systems, block: Record, heights: Array, area: float) -> float:
    """The first x with half the area on its left. The set is straight between samples, and flat beyond them."""
    x = systems.samples[block.first_sample].x
    step = systems.samples[block.first_sample + 1].x - x
    wanted = area / 2.0 - heights[0] * (x - block.low)
    at = 0
    while at < block.samples - 2 and (heights[at] + heights[at + 1]) * step / 2.0 < wanted - area * 1e-12:
        wanted -= (heights[at] + heights[at + 1]) * step / 2.0
        at += 1
    # Solve for the share s of this step: left * s + rise * s^2 / 2 = wanted / step, in units of the whole area.
    left, rise, wanted = heights[at] * step / area, (heights[at + 1] - heights[at]) * step / area, wanted / area
    root = left + math.sqrt(max(left * left + 2.0 * rise * wanted, 0.0))
    return x + step * (at + (2.0 * wanted / root if root > 0.0 else 0.0))
