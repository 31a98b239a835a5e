"""Witnessed turns as one table, with a form that says how a row of it reads as an explanation."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tfaai.blackboard.columns import AgentColumn, Column
from tfaai.fuzzy.rules import Rule
from tfaai.gai.utility import bias_of, gene_weight, order_strength, pull_of
from tfaai.graph.chart import NONE
from tfaai.inspector.charts import layout_of
from tfaai.inspector.curves import terms_read
from tfaai.inspector.verdicts import CODES, Verdicts
from tfaai.inspector.witness import Turns
from tfaai.native import Array
from tfaai.runtime.brain import Brain
from tfaai.runtime.explaining.chain import about, rules_of, terms_of

HUNDREDTHS = 100.0  # the page shows two decimals
Blank = dict[str, Any]  # in a form: {"$": channel}, with "of" if the number is a place in that list


class Sheet:
    """`table` is channels x turns. `form` has the shape of `explain`'s data, and depends on no turn."""

    def __init__(self, brain: Brain, scope: str, turns: Turns) -> None:
        self._brain, self._turns, self._layout = brain, turns, layout_of(brain, scope)
        self._channels: list[Array] = [turns["frame"]]
        self._registers: dict[int, Blank] = {}
        self.scales = [1.0]
        definition, chart = brain._definition, self._layout.chart
        columns = [column for column in definition.contract.values() if scope == "agent" or column.scope != "agent"]
        self._keys = {column.name: self._key(column) for column in columns}
        genes = enumerate(brain.genes, AgentColumn.GENES)
        profiles = (*brain.difficulties, "default" if "default" in brain.difficulties else None)
        self.form = {
            "time": self._number(turns["moment"][:, 0]),
            "difficulty": self._name(turns["difficulty"] % len(profiles), profiles),
            "role": self._keys.get("Role.Tag"),
            "genome": {gene: self._number(turns["agent"][:, column]) for column, gene in genes},
            "keys": self._keys,
            "memberships": {
                key: {rule.term: self._rule(rule) for rule in rules}
                for key, rules in terms_read(definition, chart).items()
            },
            "levels": [self._level(number) for number in range(len(chart.selectors))],
        }
        self.table = np.array(self._channels, np.float64)

    def _number(self, values: Array, scale: float = HUNDREDTHS) -> Blank:
        self._channels.append(values.ravel())
        self.scales.append(scale)
        return {"$": len(self._channels) - 1}

    def _name(self, places: Array, names: Sequence[object], first: int = 0) -> Blank:
        return self._number(places - first) | {"of": names}

    def _flag(self, values: Array) -> Blank:
        return self._name(values != 0, (False, True))

    def _register(self, register: int) -> Blank:
        if register not in self._registers:
            self._registers[register] = self._number(self._turns["registers"][:, register])
        return self._registers[register]

    def _rule(self, rule: Rule) -> Blank:
        return self._register(self._layout.register_of(rule))

    def _key(self, column: Column) -> Blank:
        values = self._turns[column.scope][:, column.index]
        if column.type == "target":
            return self._number(np.where(values == NONE, np.nan, values), 1.0)
        if column.whole:
            return self._flag(values) if column.type == "flag" else self._name(values, column.values)
        decimals = math.ceil(-math.log10(min(max(column.high - column.low, 1e-12), 1.0)))
        return self._number(values, HUNDREDTHS * 10**decimals)

    def _level(self, number: int) -> dict[str, Any]:
        turns, chart = self._turns, self._layout.chart
        selector, verdicts = chart.selectors[number], Verdicts(self._layout, number, turns)
        first, paths = selector.states.start, chart.paths[selector.states.start : selector.states.stop]
        after, start = turns["choices"][:, number], len(self._channels)
        level = {
            "owner": None if selector.owner == NONE else chart.paths[selector.owner],
            "margin": selector.select.margin,
            "current": self._name(turns["choices_before"]["current"][:, number], paths, first),
            "chosen": self._name(after["current"], paths, first),
            "pending": self._name(after["pending"], paths, first),
            "reason": self._name(verdicts.reason, CODES),
            "cause": self._name(verdicts.cause, CODES),
            "until": self._number(verdicts.until),
            "candidates": [self._chain(state) | self._standing(verdicts, state - first) for state in selector.states],
        }
        # Nothing reads an inactive level, and it packs best as a constant.
        shared = {blank["$"] for blank in self._registers.values()}
        for channel in set(range(start, len(self._channels))) - shared:
            self._channels[channel] = np.where(after["current"] == NONE, NONE, self._channels[channel])
        return level

    def _standing(self, verdicts: Verdicts, place: int) -> dict[str, Blank]:
        numbers = ("utility", "threshold", "score", "whim", "standing", "probability")
        return {
            **{name: self._number(getattr(verdicts, name)[:, place]) for name in numbers},
            "eligible": self._flag(verdicts.eligible[:, place]),
            "kept_out": self._name(verdicts.kept_out[:, place], CODES),
        }

    def _chain(self, index: int) -> dict[str, Any]:
        tables, spot = self._layout.tables, self._layout.chart.spots[index]
        state, header = tables.states[index], tables.header[0]
        values: Any = self._turns["registers"].T  # the formulas take arrays as they take numbers
        order = values[state.ordered] * order_strength(values[header.teamwork], values[header.intent_score])
        biases, places = np.unique(values[state.bias], return_inverse=True)
        bias = np.array([bias_of(each, 1.0, 0.5) for each in biases])[places]
        return {
            "state": spot.path,
            "rules": list(self._rules(index)),
            "desire": self._register(state.desire),
            "allowance": self._register(state.allowance),
            "gene": {
                "name": spot.model.gene,
                "value": self._register(state.gene),
                "weight": self._number(np.asarray(gene_weight(values[state.gene]))),
            },
            "ordered": self._flag(values[state.ordered]),
            "order": self._number(order),
            "pull": self._number(np.asarray(pull_of(order, values[state.smell], values[state.demand]))),
            "bias": self._number(bias * bias_of(1.0, values[state.allowance], values[state.aggression])),
        }

    def _rules(self, index: int) -> Iterator[dict[str, Any]]:
        for field, rules in rules_of(self._layout.chart, index):
            winner = self._turns["registers"][:, [self._layout.register_of(rule) for _, rule in rules]].argmax(axis=1)
            for place, (text, rule) in enumerate(rules):
                yield {
                    "field": field,
                    "text": text,
                    "value": self._rule(rule),
                    "wins": len(rules) == 1 or self._flag(winner == place),
                    "terms": [self._term(term) for term in dict.fromkeys(terms_of(rule))],
                }

    def _term(self, rule: Rule) -> dict[str, Any]:
        term = about(rule)
        return term | {"sensed": self._keys.get(term["key"] or ""), "value": self._rule(rule)}
