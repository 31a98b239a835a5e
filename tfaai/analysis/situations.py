"""Every situation that a graph can decide in, as a row of numbers: one for each thing that can vary."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.brain import Brain, definition_of, loaded_of
from tfaai.explaining.ranges import landmarks_of, round_values, span_of
from tfaai.fuzzy.rules import Aggregate, Query, Rule, leaves_of
from tfaai.gai.genome import NEUTRAL
from tfaai.graph.chart import NONE, Chart

NOW = 100.0  # the clock in every situation
MATES = 2
RANDOM_GENOMES = 16


class Axis(NamedTuple):
    """`kind` is key, mates (their value of a key; NaN for the subject's), offer, or what else its name says."""

    kind: str
    name: str
    plain: float  # its value where an example does not name it
    values: Array
    likely: Array  # the values at and beside which rules bend


class Space:
    """The subject is a squad's graph, or the last agent of a squad whose other agents are alike."""

    def __init__(self, brain: Brain, scope: str, dice: np.random.Generator) -> None:
        self.brain, self.scope, self.dice = brain, scope, dice
        self.definition = definition = definition_of(brain)
        self.source = loaded_of(brain).maps[scope]
        self.chart = self.source.chart
        leaves = list(_leaves(_every_rule(brain)))
        aggregates = any(isinstance(leaf, Aggregate) for leaf in leaves)
        claims = any(target.count or target.sums for target in definition.model.targets.values())
        self.size = 1 + MATES * bool(aggregates or claims or definition.broadcasts or definition.model.is_led)
        self.genomes = self._genomes()
        self.marks = landmarks_of(definition)
        self.axes = [self._key(definition.contract[key]) for key in self.marks]
        if self.size > 1:
            own = [axis for axis in self.axes if self.column(axis).scope == "agent"]
            self.axes += [axis._replace(kind="mates", plain=np.nan) for axis in own]
        self.axes += [Axis("offer", kind, 0, np.arange(2), np.ones(1)) for kind in brain.targets]
        offered = [key for target in brain.targets.values() for key in target.keys]
        self.unread_offers = [definition.contract[key] for key in offered if key not in self.marks]
        intents = _states(definition.squad) if definition.squad and scope == "agent" else []
        asks_active = any(isinstance(leaf, Query) and leaf.what == "active" for leaf in leaves)
        watched = _states(definition.agent) if asks_active and self.size > 1 else []
        choices = {
            "genome": range(len(self.genomes)),
            "difficulty": range(NONE, len(brain.difficulties)),
            "role": range(NONE, len(brain.roles)),
            "mates_role": range(NONE, len(brain.roles) if self.size > 1 else 0),
            "intent": [NONE, *intents],
            "state": [NONE, *_states(self.chart)],
            "mates_state": [NONE, *watched],
            "agent_state": [NONE, *(watched if scope == "squad" else ())],
        }
        self.axes += [Axis(name, name, each[0], np.array(each), np.array(each)) for name, each in choices.items()]
        self.places = {(axis.kind, axis.name): place for place, axis in enumerate(self.axes)}
        # From the place of a key to that of the squadmates' value of it.
        self.mates = {self.places["key", name]: place for (kind, name), place in self.places.items() if kind == "mates"}
        self.plain = np.array([axis.plain for axis in self.axes], np.float64)

    def column(self, axis: Axis) -> Column:
        return self.definition.contract[axis.name]

    def pick(self, situations: Array, kind: str) -> Array:
        return situations[:, self.places[kind, kind]].astype(np.int64)

    def has_a_named_genome(self, situations: Array) -> Array:
        """Or the neutral one."""
        return self.pick(situations, "genome") <= len(self.brain.genomes)

    def width(self, axis: Axis) -> float:
        low, high = span_of(self.column(axis), self.marks[axis.name], NOW)
        return high - low

    def draw(self, count: int) -> Array:
        """Some situations are plain in most ways, and some in none."""
        return self.vary(np.tile(self.plain, (count, 1)), self.dice.uniform(0.2, 1.3, (count, 1)))

    def vary(self, situations: Array, share: Array | float) -> Array:
        """Copies, with about this share of their axes drawn afresh."""
        dice, count = self.dice, len(situations)
        fresh = np.empty((len(self.axes), count))
        for row, axis in zip(fresh, self.axes, strict=True):
            row[:] = np.where(
                dice.random(count) < 0.5, dice.choice(axis.values, count), dice.choice(axis.likely, count)
            )
            if axis.kind in ("mates", "mates_role", "mates_state", "state", "genome"):
                row[dice.random(count) < 0.5] = axis.plain
        return np.where(dice.random(situations.shape) < share, fresh.T, situations)

    def describe(self, situation: Array) -> dict[str, Any]:
        """All that is not plain in a situation, by name."""
        brain, found = self.brain, dict[str, Any]()
        names: Mapping[str, Any] = {
            "genome": list(self.genomes),
            "difficulty": brain.difficulties,
            "role": brain.roles,
            "mates_role": brain.roles,
            "intent": brain.intent_paths,
            "state": self.chart.paths,
            "mates_state": brain.tactic_paths,
            "agent_state": brain.tactic_paths,
        }
        for axis, value in zip(self.axes, situation.tolist(), strict=True):
            if value == axis.plain or np.isnan(value):
                continue
            if axis.kind in ("key", "mates"):
                keys = found.setdefault("keys" if axis.kind == "key" else "mates", {})
                keys[axis.name] = self.column(axis).decode(value)
            elif axis.kind == "offer":
                found.setdefault("offered", []).append(axis.name)
            else:
                found[axis.kind] = names[axis.kind][int(value)]
        if "genome" in found and found["genome"] not in brain.genomes:
            genes = zip(brain.genes, self.genomes[found["genome"]].tolist(), strict=True)
            found["genome"] = {gene: value for gene, value in genes if value != NEUTRAL}
        return found

    def _key(self, column: Column) -> Axis:
        marks = self.marks[column.name]
        values = round_values(column, marks, NOW)
        places = np.searchsorted(values, [values[0], *marks, values[-1]])
        near = np.concatenate(
            [places - 1, places, places + 1, (places[1:] + places[:-1]) // 2, [0, len(values) - 1] * 2]
        )
        return Axis("key", column.name, column.default, values, values[near.clip(0, len(values) - 1)])

    def _genomes(self) -> dict[str | int, Array]:
        """The neutral genome and the named ones, then each gene's best and worst case, and some of no pattern."""
        brain = self.brain
        known: dict[str | int, Array] = {
            name: np.array(list(genome.values())) for name, genome in brain.genomes.items()
        }
        alone, teamwork = np.eye(len(brain.genes)), np.array(brain.genes) == "teamwork"
        mixed = self.dice.integers(0, 5, (RANDOM_GENOMES, len(brain.genes))) / 4
        others = [*alone, *np.maximum(alone, teamwork), *(1 - alone), *mixed]
        return {NONE: np.full(len(brain.genes), NEUTRAL), **known, **dict(enumerate(others))}


def _every_rule(brain: Brain) -> Iterator[Rule]:
    definition = definition_of(brain)
    for source in loaded_of(brain).maps.values():
        yield from source.registers
    for rules in (definition.roles, definition.signals, definition.broadcasts):
        yield from rules.values()
    for target in definition.targets.values():
        yield from target
    for system in definition.systems.values():
        for concluding in system.conclusions.values():
            yield from concluding


def _leaves(rules: Iterable[Rule]) -> Iterator[Rule]:
    """With those inside aggregates."""
    for leaf in (leaf for rule in rules for leaf in leaves_of(rule)):
        yield leaf
        if isinstance(leaf, Aggregate):
            yield from _leaves([leaf.rule])


def _states(chart: Chart) -> list[int]:
    return [state for state, spot in enumerate(chart.spots) if spot.level != NONE]
