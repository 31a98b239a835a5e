"""Lays a fuzzy system out as the tables that inference reads."""

from collections.abc import Callable, Iterator
from typing import Any

from tfaai.codes import codes
from tfaai.compiler.rules import Sampling
from tfaai.compiler.tables import Span, Tables
from tfaai.fuzzy.rules import ALWAYS, Read, Rule, join
from tfaai.fuzzy.systems import CONSTANT, System
from tfaai.loading.systems import Conclusions

Register = Callable[[Rule], int]


def add_system(
    tables: Tables, system: System, key: int, conclusions: Conclusions, register: Register, sampling: Sampling
) -> int:
    """Returns the system's number. It writes the key of number `key`."""
    samples = Span()
    if system.values:
        clauses = list(_linear_clauses(tables, system, conclusions, register))
    else:
        grid = sampling.samples_of(system)
        samples = tables.add_columns("samples", x=grid["x"], area=grid["area"], moment=grid["moment"])
        clauses = []
        for name, rules in conclusions.items():
            heights = tables.add_columns("heights", y=sampling.memberships(system.sets[name], grid["x"]))
            # Under the maximum, only the strongest rule for a term shows.
            separate = rules if system.aggregation == "sum" else [join("or", list(rules))]
            clauses += [{"strength": register(rule), "heights": heights} for rule in separate]
    return tables.add(
        "systems",
        key=key,
        method=codes("METHOD")[system.method or ("weighted_average" if system.values else "centroid")],
        scales=system.implication == "product",
        sums=system.aggregation == "sum",
        holds=system.hold,
        clauses=tables.extend("clauses", clauses),
        samples=samples,
    )


def _linear_clauses(
    tables: Tables, system: System, conclusions: Conclusions, register: Register
) -> Iterator[dict[str, Any]]:
    for name, rules in conclusions.items():
        factors = system.values[name]
        values = [register(ALWAYS if key == CONSTANT else Read(key)) for key in factors]
        slopes = tables.add_columns("slopes", value=values, factor=list(factors.values()))
        yield from ({"strength": register(rule), "slopes": slopes} for rule in rules)
