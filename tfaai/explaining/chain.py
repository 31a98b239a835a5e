"""One state's chain, from sensed values to utility, read from the trace of its turn."""

from collections.abc import Iterator, Mapping
from typing import Any

from tfaai.compiler.brains import SourceMap
from tfaai.explaining.operands import Operands
from tfaai.fuzzy.rules import Constant, Degree, Hedge, Is, Join, Read, Rule, describe, leaves_of
from tfaai.graph.chart import Chart

RULE_FIELDS = ("desire", "gate", "urgent", "smell", "demand")


def rules_of(chart: Chart, state: int) -> Iterator[tuple[str, list[tuple[str, Rule]]]]:
    """Each field of the state that has rules, with each rule as it was written and as it was parsed."""
    model, conduct = chart.spots[state].model, chart.conducts[state]
    written: dict[str, Any] = {field: getattr(model, field) for field in RULE_FIELDS}
    if conduct.gate_exit is not None:
        written |= {"gate": written["gate"].enter, "gate_exit": written["gate"].exit}
    for field, texts in written.items():
        if texts:
            whole = getattr(conduct, field)
            yield field, list(zip(texts, whole.rules if len(texts) > 1 else [whole], strict=True))


class Chains:
    """Of the states of one traced turn."""

    def __init__(self, source: SourceMap, turn: Any, keys: Mapping[str, Any], operands: Operands | None) -> None:
        """`keys` is by column. A version 1 brain has no expressions, and so no `operands`."""
        self._source, self._states, self._keys, self._operands = source, turn["states"], keys, operands
        self._values: list[float] = turn["registers"].tolist()

    def value(self, rule: Rule) -> float:
        return self._values[self._source.registers[rule]]

    def chain(self, index: int) -> dict[str, Any]:
        state, chart = self._states[index], self._source.chart
        gene = {"name": chart.spots[index].model.gene, "value": float(state["gene"]), "weight": float(state["weight"])}
        return {
            "rules": [entry for field, rules in rules_of(chart, index) for entry in self._rules(field, rules)],
            **{name: float(state[name]) for name in (*RULE_FIELDS, "allowance")},
            "gene": gene,
            "ordered": bool(state["is_ordered"]),
            **{name: float(state[name]) for name in ("order", "pull", "bias", "utility")},
        }

    def _rules(self, field: str, rules: list[tuple[str, Rule]]) -> Iterator[dict[str, Any]]:
        values = [self.value(rule) for _, rule in rules]
        for place, (text, rule) in enumerate(rules):
            terms = [self._term(term) for term in dict.fromkeys(terms_of(rule))]
            wins = place == values.index(max(values))
            yield {"field": field, "text": text, "value": values[place], "wins": wins, "terms": terms}

    def _term(self, rule: Rule) -> dict[str, Any]:
        term = about(rule)
        term |= {"sensed": self._keys.get(term["key"]), "value": self.value(rule)}
        return term | ({"parts": self._operands.parts([rule])} if self._operands else {})


def about(rule: Rule) -> dict[str, Any]:
    """A term's text, with the key and the membership that it reads, if any."""
    leaf = next((leaf for leaf in leaves_of(rule) if isinstance(leaf, Is | Read)), None)
    bare = _bare(rule)
    return {"text": describe(rule), "key": leaf and leaf.key, "term": bare.term if isinstance(bare, Is) else None}


def terms_of(rule: Rule) -> Iterator[Rule]:
    """What a rule joins: memberships with their hedges, comparisons, sums, keys and queries."""
    bare = _bare(rule)
    if isinstance(bare, Join):
        for part in bare.rules:
            yield from terms_of(part)
    elif not isinstance(bare, Constant):
        yield rule


def _bare(rule: Rule) -> Rule:
    while isinstance(rule, Hedge | Degree):
        rule = rule.rule
    return rule
