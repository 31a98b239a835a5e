"""Reads the keys that the brain works out: computed ones, and those with a rate."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from tfaai.blackboard.keys import Key
from tfaai.fuzzy.expressions import DEEPEST_EXPRESSION, Expressions
from tfaai.fuzzy.rules import Aggregate, Is, Query, Read, Rule, Since, describe, walk
from tfaai.fuzzy.values import check_syntax, read_number, read_value
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.loading.declarations import Declarations
from tfaai.loading.models import BrainModel
from tfaai.loading.targets import words_within
from tfaai.model import Report, Where

MOST_PARTS = 200_000  # of all computed keys together, each with the others that it reads written out


class Computed(NamedTuple):
    value: Rule
    condition: Rule | None = None  # the key's `while`


def read_formulas(
    brain: BrainModel, declared: Declarations, words: Vocabulary
) -> tuple[dict[str, Computed], dict[str, Rule]]:
    """What is computed and the rates, each by column."""
    computed: dict[str, Computed] = {}
    rates: dict[str, Rule] = {}
    wheres: dict[str, Where] = {}
    if not isinstance(words, Expressions):
        return computed, rates
    for name, where in declared.wheres.items():
        key = declared.keys[name]
        own = replace(words, for_squad=key.scope != "agent")
        if key.rate:
            rates[name] = read_number(key.rate, (*where, "rate"), own)
        if key.value:
            own = words_within(brain.targets[str(where[1])], own) if where[0] == "targets" else own
            computed |= _computed(name, key, where, own)
            wheres |= dict.fromkeys(key.columns(name), (*where, "value"))
    _check_chains(computed, wheres, words.report)
    return computed, rates


def check_syntax_of_formulas(keys: Mapping[str, Key], words: Expressions) -> None:
    """For a contract that is checked alone."""
    for name, key in keys.items():
        for field, texts in (("value", key.value), ("while", key.condition), ("rate", key.rate)):
            if texts:
                check_syntax(texts, ("keys", name, field), words)


def _computed(name: str, key: Key, where: Where, words: Expressions) -> dict[str, Computed]:
    columns = [words.keys[column] for column in key.columns(name)]
    if key.scope == "world":  # so that what an agent has is reported only once, and with the right advice
        words = replace(words, for_squad=False)
    values = read_value(columns, key.value, (*where, "value"), words)
    condition = words.rules(key.condition, (*where, "while")) if key.condition else None
    if key.scope == "world":
        _check_for_world(name, values, (*where, "value"), words)
        _check_for_world(name, (condition,) if condition else (), (*where, "while"), words)
    return {column.name: Computed(value, condition) for column, value in zip(columns, values, strict=True)}


def _check_for_world(name: str, rules: tuple[Rule, ...], where: Where, words: Expressions) -> None:
    for part in (part for rule in rules for part, _ in walk(rule)):
        column = words.keys.get(part.key) if isinstance(part, Read | Is) else None
        if isinstance(part, Aggregate | Query | Since) or (column and column.scope != "world"):
            what = f"'{column.name}'" if column else describe(part)
            message = f"{what} belongs to an agent or a squad, and '{name}' to the world. Give it a narrower scope."
            words.report.error(where, "key-scope", message)
            return


def _reads(formula: Computed) -> Iterator[tuple[str | None, int]]:
    """For each part, the key that it reads if any, and its depth."""
    for rule in filter(None, formula):
        yield from ((part.key if isinstance(part, Read | Is) else None, depth) for part, depth in walk(rule))


def _check_chains(computed: Mapping[str, Computed], wheres: Mapping[str, Where], report: Report) -> None:
    """The compiler writes each computed key out where it is read, so that must end, and soon."""
    reads = {name: list(_reads(formula)) for name, formula in computed.items()}
    needs = {name: [key for key, _ in parts if key and key in computed] for name, parts in reads.items()}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        ring = error.args[1][:0:-1]
        start = ring.index(min(ring))
        cycle = " -> ".join([*ring[start:], *ring[: start + 1]])
        advice = "Remove a link, or keep the value in a key with 'writer: brain'."
        report.error(wheres[min(ring)], "cycle", f"Computed keys read each other: {cycle}. {advice}")
        return
    sizes: dict[str | None, int] = {}
    depths: dict[str | None, int] = {}
    total = 0
    for name in order:
        sizes[name] = sum(sizes.get(key, 1) for key, _ in reads[name])
        depths[name] = max(depth + depths.get(key, 0) for key, depth in reads[name])
        total += sizes[name]
        if depths[name] > DEEPEST_EXPRESSION or total > MOST_PARTS:
            limits = f"nest more than {DEEPEST_EXPRESSION} deep or have more than {MOST_PARTS} parts in all"
            message = (
                f"With those that they read written out, the computed keys {limits}. Shorten the chain to '{name}'."
            )
            report.error(wheres[name], "limit", message)
