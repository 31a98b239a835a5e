"""Lays fuzzy systems out as the tables that inference reads."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from tfaai.fuzzy.curves import memberships
from tfaai.fuzzy.inference import BLOCK, CLAUSE, SAMPLE, SLOPE, Method, Systems
from tfaai.fuzzy.rules import ALWAYS, Read, Rule, join
from tfaai.fuzzy.systems import CONSTANT, System
from tfaai.native import Array, rows_of

Conclusions: TypeAlias = Mapping[str, Sequence[Rule]]  # the rules that conclude each term or value


class Blocks:
    def __init__(self) -> None:
        self.most_samples = 0
        self._blocks: list[dict[str, float]] = []
        self._clauses: list[tuple[int, int, int]] = []
        self._slopes: list[tuple[int, float]] = []
        self._samples: list[tuple[float, float, float]] = []
        self._sets: list[float] = []

    def add(self, system: System, conclusions: Conclusions, register: Callable[[Rule], int], column: int = 0) -> int:
        """Returns the block's number. `register` gives the register that will hold a rule's value."""
        first_clause, first_sample = len(self._clauses), len(self._samples)
        if system.values:
            self._sugeno(system, conclusions, register)
        else:
            self._mamdani(system, conclusions, register)
        self._blocks.append(
            {
                "method": Method[(system.method or ("weighted_average" if system.values else "centroid")).upper()],
                "scales": system.implication == "product",
                "sums": system.aggregation == "sum",
                "first_clause": first_clause,
                "stop_clause": len(self._clauses),
                "first_sample": first_sample,
                "samples": len(self._samples) - first_sample,
                "column": column,
                "of_squad": system.scope == "squad",
                "holds": system.hold,
                "default": system.key.initial,
                "low": system.range[0],
                "high": system.range[1],
            }
        )
        return len(self._blocks) - 1

    def tables(self) -> Systems:
        return Systems(
            blocks=rows_of(BLOCK, self._blocks),
            clauses=np.array(self._clauses, CLAUSE),
            slopes=np.array(self._slopes, SLOPE),
            samples=np.array(self._samples, SAMPLE),
            sets=np.array(self._sets, np.float64),
        )

    def _sugeno(self, system: System, conclusions: Conclusions, register: Callable[[Rule], int]) -> None:
        for name, rules in conclusions.items():
            first = len(self._slopes)
            for key, factor in system.values[name].items():
                self._slopes.append((register(ALWAYS if key == CONSTANT else Read(key)), factor))
            self._clauses += [(register(rule), first, len(self._slopes)) for rule in rules]

    def _mamdani(self, system: System, conclusions: Conclusions, register: Callable[[Rule], int]) -> None:
        samples, sets = samples_of(system), system.sets
        self._samples += samples.tolist()
        self.most_samples = max(self.most_samples, len(samples))
        for name, rules in conclusions.items():
            first = len(self._sets)
            self._sets += memberships(sets[name], samples["x"]).tolist()
            # Under the maximum, only the strongest rule for a term shows.
            separate = rules if system.aggregation == "sum" else [join("or", list(rules))]
            self._clauses += [(register(rule), first, len(self._sets)) for rule in separate]


def samples_of(system: System) -> Array:
    """Where the output set is sampled, and the weights that integrate it."""
    (low, high), samples = system.range, np.zeros(system.samples, SAMPLE)
    if system.midpoints:
        step = (high - low) / system.samples
        samples["x"], samples["area"] = low + (np.arange(system.samples) + 0.5) * step, step
        samples["moment"] = samples["x"] * step
        return samples
    # Exact for a set that is straight between samples: each carries a triangle, and the two ends half of one.
    xs, step = np.linspace(low, high, system.samples, retstep=True)
    samples["x"], samples["area"] = xs, step
    samples["area"][[0, -1]] = step / 2
    xs[[0, -1]] += (step / 3, -step / 3)
    samples["moment"] = xs * samples["area"]
    return samples
