"""One state's chain, from sensed values to utility, read from the trace of its turn."""

from collections.abc import Iterator, Mapping
from typing import Any

from tfaai.compiler.brains import SourceMap
from tfaai.fuzzy.rules import Constant, Hedge, Is, Join, Read, Rule, describe, leaves_of
from tfaai.graph.chart import Chart

RULE_FIELDS = ("desire", "gate", "urgent", "smell", "demand")


def rules_of(chart: Chart, state: int) -> Iterator[tuple[str, list[tuple[str, Rule]]]]:
    """Each field of the state that has rules, with each rule as it was written and as it was parsed."""
    for field in RULE_FIELDS:
        if texts := getattr(chart.spots[state].model, field):
            whole = getattr(chart.conducts[state], field)
            yield field, list(zip(texts, whole.rules if len(texts) > 1 else [whole], strict=True))


class Chains:
    """Of the states of one traced turn."""

    def __init__(self, source: SourceMap, turn: Any, keys: Mapping[str, Any]) -> None:
        self._source, self._states, self._keys = source, turn["states"], keys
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
        return term | {"sensed": self._keys.get(term["key"]), "value": self.value(rule)}


def about(rule: Rule) -> dict[str, Any]:
    """A term's text, with the key and the membership that it reads, if any."""
    leaf = next((leaf for leaf in leaves_of(rule) if isinstance(leaf, Is | Read)), None)
    return {"text": describe(rule), "key": leaf and leaf.key, "term": leaf.term if isinstance(leaf, Is) else None}


def terms_of(rule: Rule) -> Iterator[Rule]:
    """What a rule joins: memberships with their hedges, comparisons, keys and queries."""
    bare = rule
    while isinstance(bare, Hedge):
        bare = bare.rule
    if isinstance(bare, Join):
        for part in bare.rules:
            yield from terms_of(part)
    elif not isinstance(bare, Constant):
        yield rule
