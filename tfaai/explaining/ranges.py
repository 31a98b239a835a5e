"""The keys that decisions hang on, and the values of each that are worth trying."""

import math
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

import numpy as np

from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.fuzzy.curves import corners_of, knots_of
from tfaai.fuzzy.rules import Aggregate, Compare, Constant, Is, Read, Rule, parts_of
from tfaai.fuzzy.terms import Term
from tfaai.loading.definition import Definition

STEPS = 100  # across a key's range, at least
STEPS_BETWEEN_LANDMARKS = 5
MOST_KNOTS = 9  # taken from a smooth curve


def is_input(definition: Definition, column: Column) -> bool:
    """Whether a value can be supposed for the key: the host's keys, signals, and the keys of candidates."""
    model = definition.model
    offered = any(column.name in target.keys for target in model.targets.values())
    return column.writer == "host" or column.name in model.signals or offered


def landmarks_of(definition: Definition) -> dict[str, list[float]]:
    """For each input that anything reads, the values within its range at which some rule bends or jumps."""
    marks: dict[str, set[float]] = {}
    rules: list[tuple[Rule, Mapping[str, Mapping[str, Term]]]] = [
        (rule, definition.terms) for rule in _rules(definition)
    ]
    for name, system in definition.systems.items():
        factors = [key for value in definition.model.systems[name].values.values() for key in value]
        rules += [(rule, system.terms) for rule in (*chain(*system.conclusions.values()), *map(Read, factors))]
    for part, terms in ((part, terms) for rule, terms in rules for part in _all_parts(rule)):
        match part:
            case Is(key, term) if definition.contract[key].type != "tag":
                shape = terms[key][term]
                if not (corners := corners_of(shape)):
                    knots = knots_of(shape)
                    sloping = np.abs(np.diff(knots["y"])) > 1e-3
                    bends = np.union1d(knots["x"][:-1][sloping], knots["x"][1:][sloping])
                    marks.setdefault(key, set()).update(bends[:: len(bends) // MOST_KNOTS + 1].tolist())
                marks.setdefault(key, set()).update(corners or ())
            case Compare(_, Read(key), Constant(value)) | Compare(_, Constant(value), Read(key)):
                marks.setdefault(key, set()).add(value)
            case Is(key, _) | Read(key):
                marks.setdefault(key, set())
    columns = [column for column in definition.contract.values() if column.name in marks]
    return {
        column.name: sorted(mark for mark in marks[column.name] if column.low <= mark <= column.high)
        for column in columns
        if is_input(definition, column)
    }


def span_of(column: Column, marks: list[float], now: float) -> tuple[float, float]:
    """A key's range. A time has no real one, so it is given one around the clock and its landmarks."""
    if column.type == "time":
        return min(0.0, 2 * min(marks, default=0.0)), 2 * max([now, 5.0, *marks])
    return column.low, column.high


def round_values(column: Column, marks: list[float], now: float) -> Array:
    """Round numbers across the key's range, in rising order, and closer together where its landmarks are."""
    if column.whole:
        return np.arange(column.low, column.high + 1)
    low, high = span_of(column, marks, now)
    parts = [_steps(a, b, STEPS_BETWEEN_LANDMARKS) for a, b in pairwise(sorted({low, *marks, high}))]
    return np.unique(np.concatenate([[low, high], marks, _steps(low, high, STEPS), *parts])).clip(low, high) + 0.0


def _steps(low: float, high: float, fewest: int) -> Array:
    """The multiples from low to high of the largest 1, 2 or 5 times a power of ten that gives enough of them."""
    widest = high / fewest - low / fewest
    if widest < 1e-9 * max(abs(low), abs(high), 1e-6):
        return np.zeros(0)
    power = math.floor(math.log10(widest) + 1e-9)
    step = max(factor * 10.0**power for factor in (1, 2, 5) if factor * 10.0**power <= widest * (1 + 1e-8))
    return (np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step).round(-power)


def _all_parts(rule: Rule) -> Iterator[Rule]:
    """The rule and all within it, the insides of aggregates too."""
    yield rule
    for part in (rule.rule,) if isinstance(rule, Aggregate) else parts_of(rule):
        yield from _all_parts(part)


def _rules(definition: Definition) -> Iterator[Rule]:
    """Those that decisions hang on, other than the rules of systems."""
    for group in (definition.roles, definition.signals, definition.broadcasts):
        yield from group.values()
    for name, target in definition.targets.items():
        yield from target
        yield from map(Read, definition.model.targets[name].sums.values())
    for chart in (definition.squad, definition.agent):
        if chart:
            for c in chart.conducts:
                yield from (c.desire, c.smell, c.demand, c.bias, c.gate, c.urgent)
            yield from (rule for route in chart.routes for rule, _ in route.conditions)
