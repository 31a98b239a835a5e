"""Fills a graph's `$name` parameters in."""

import re
from typing import Any

from tfaai.errors import suggest
from tfaai.fuzzy.parser import RuleSyntaxError, parse_rule
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Items, Place, Table, size_of
from tfaai.loading.shelf import Shelf
from tfaai.model import PARAMETER, rule_texts

# `with` may hand a rule on to another graph.
_RULE_FIELDS = ("desire", "smell", "demand", "gate", "urgent", "when", "condition", "with")


def take_mapping(table: Table, field: str, advice: str, report: Diagnostics) -> Table:
    """Remove a field that should hold a mapping. Anything else counts as an empty one."""
    value = table.pop(field, None)
    if not isinstance(value, Table | None):
        report.at(table.places[field].value, "bad-value", f"'{field}' {advice}")
        report.blind.add("parameter")
    return value if isinstance(value, Table) else Table(table.place)


def bind(graph: Table, given: Table | None, place: Place | None, report: Diagnostics) -> Table:
    """The value of each of the graph's parameters. `place` is where the graph is used, if it is."""
    values = take_mapping(graph, "params", "maps each name to its default, as in params: {delay: 1}.", report)
    misspelt = False
    given = given or Table(graph.place)
    for name in given:
        placed = given.places[name]
        if name in values:
            values.put(name, given[name], placed)
        elif "parameter" not in report.blind:
            misspelt = True
            message = f"'{name}' is not a parameter of that graph. {suggest(name, values)}"
            report.at(placed.name, "unknown-parameter", message)
    for name in [name for name, value in values.items() if value is None]:
        del values[name]
        report.lost.update((name, f"${name}"))
        if place and not misspelt and "parameter" not in report.blind:
            report.at(place, "missing-field", f"The graph needs '{name}'. Give it beside 'use': with: {{{name}: ...}}.")
    return values


def fill(holder: Table | Items, values: Table, shelf: Shelf, in_rule: bool = False) -> None:
    steps: list[Any] = list(holder) if isinstance(holder, Table) else list(range(len(holder)))
    for step in steps:
        _fill_entry(holder, step, values, shelf, in_rule or step in _RULE_FIELDS)


def _fill_entry(holder: Any, step: str | int, values: Table, shelf: Shelf, in_rule: bool) -> None:
    value, placed = holder[step], holder.places[step]

    def spelled(found: re.Match[str]) -> str:
        if found[1] not in values:
            return found[0]
        shelf.count(size_of(values[found[1]]), placed.value)
        return _as_part_of_a_rule(values[found[1]]) if in_rule else str(values[found[1]])

    if isinstance(value, Table | Items):
        fill(value, values, shelf, in_rule)
    elif isinstance(value, str) and value[:1] == "$" and value[1:] in values:
        # The value keeps its own place, so that a path is relative to its file and a problem points at it.
        holder[step] = shelf.copy(values[value[1:]], placed.value)
        holder.places[step] = placed._replace(value=values.places[value[1:]].value)
    elif isinstance(value, str):
        holder[step] = PARAMETER.sub(spelled, value)


def _as_part_of_a_rule(value: Any) -> str:
    """Whole rules are bracketed, so that `not $danger` negates all of `A or B`. Keys, terms and numbers are not."""
    texts = [str(text) for text in rule_texts(value)]
    if len(texts) > 1:
        return f"({' or '.join(f'({text})' for text in texts)})"
    text = "".join(texts)
    try:
        parse_rule(text)
    except RuleSyntaxError:
        return text
    is_hedged_term = re.fullmatch(r"(?i:not\s+)+\w+", text)
    return f"({text})" if re.search(r"[\s*]", text) and not is_hedged_term else text
