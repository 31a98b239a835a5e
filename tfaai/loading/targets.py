"""Checks a brain's targets against its contract."""

from dataclasses import replace
from typing import NamedTuple

from tfaai.fuzzy.expressions import Expressions
from tfaai.fuzzy.rules import ALWAYS, Rule
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.graph.assignments import Nearest, Target
from tfaai.loading.models import BrainModel
from tfaai.model import Where


class TargetRules(NamedTuple):
    desire: Rule
    gate: Rule
    keys: tuple[str, ...]  # the columns that the host offers
    computed: tuple[str, ...]  # the target's other columns
    capacity: float | str | None  # a number, or an offered column
    scope: str
    nearest: tuple[str, str] | None  # point keys: from, and to


def read_targets(brain: BrainModel, intents: tuple[str, ...], words: Vocabulary) -> dict[str, TargetRules]:
    rules = {}
    for name, target in brain.targets.items():
        where = ("targets", name)
        if name in intents:
            words.report.error(where, "duplicate", f"'{name}' is also an intent, so score() is ambiguous. Rename one.")
        for total, summand in target.sums.items():
            words.quantity(summand, (*where, "sums", total))
        own = words_within(target, words) if isinstance(words, Expressions) else words
        rules[name] = TargetRules(
            desire=own.rules(target.desire, (*where, "desire")) if target.desire else ALWAYS,
            gate=own.rules(target.gate, (*where, "gate")) if target.gate else ALWAYS,
            keys=_columns(target, are_computed=False),
            computed=_columns(target, are_computed=True),
            capacity=_capacity(name, target, (*where, "capacity"), words),
            scope=target.scope,
            nearest=_nearest(name, target.nearest, brain, own) if target.nearest else None,
        )
    return rules


def words_within(target: Target, words: Expressions) -> Expressions:
    """For the target's own rules and computed keys, which are about each candidate in turn."""
    columns = {column for name, key in target.keys.items() for column in key.columns(name)}
    return replace(words, candidate_keys={*columns, *target.sums, *filter(None, [target.count])})


def _columns(target: Target, are_computed: bool) -> tuple[str, ...]:
    keys = {name: key for name, key in target.keys.items() if bool(key.value) == are_computed}
    return tuple(column for name, key in keys.items() for column in key.columns(name))


def _capacity(name: str, target: Target, where: Where, words: Vocabulary) -> float | str | None:
    if not isinstance(target.capacity, str):
        return None if target.capacity is None else float(target.capacity)
    key = target.capacity.removeprefix("$")
    fitting = [
        own for own, model in target.keys.items() if model.type in ("number", "flag", "score") and not model.value
    ]
    if key in fitting:
        words.key(key, where)
    elif key in target.keys or key in words.keys:
        message = f"'{key}' is not a number that the host offers with each candidate. Name one of the keys of '{name}'."
        words.report.error(where, "key-type", message)
    else:
        words.report.unknown(where, "key", target.capacity, fitting, of=name)
    return key


def _nearest(name: str, nearest: Nearest, brain: BrainModel, words: Vocabulary) -> tuple[str, str]:
    assert isinstance(words, Expressions)
    where, own = ("targets", name, "nearest"), brain.targets[name].keys
    words.coordinates(nearest.origin, (*where, "from"))
    words.coordinates(nearest.to, (*where, "to"))
    if nearest.origin in words.points and any(nearest.origin in target.keys for target in brain.targets.values()):
        message = (
            f"'from' is where the agent is, and '{nearest.origin}' is a candidate's. Name one of the brain's keys."
        )
        words.report.error((*where, "from"), "key-scope", message)
    if nearest.to in words.points and (nearest.to not in own or own[nearest.to].value):
        message = (
            f"'to' is where a candidate is, and the host offers no '{nearest.to}'. Name one of the keys of '{name}'."
        )
        words.report.error((*where, "to"), "key-scope", message)
    return nearest.origin, nearest.to
