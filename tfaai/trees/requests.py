"""Reads a request: a verb, and a value for each of its parameters."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from tfaai.blackboard.keys import POINT_ADVICE, coordinates_of, point_of
from tfaai.fuzzy.arithmetic import as_arithmetic
from tfaai.fuzzy.expressions import Expressions
from tfaai.fuzzy.rules import Read
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.model import UPGRADE, Where
from tfaai.trees.nodes import Argument, Kind, Node
from tfaai.trees.written import FAULTY


def read_request(verb: str, declared: Mapping[str, Any], given: Any, where: Where, words: Vocabulary) -> Node:
    """`declared` has the default of each parameter, and `given` is one value, a mapping of them, or None."""
    if not isinstance(given, dict):
        if given is not None and not declared:
            message = f"'{verb}' has no parameters. Declare one under verbs: {verb}: [NAME]."
            words.report.error(where, "bad-tree", message)
            return FAULTY
        given = {} if given is None else {next(iter(declared)): given}
    strays = [name for name in given if name not in declared]
    for name in strays:
        words.report.unknown((*where, name), "parameter", name, declared, of=verb)
    params: list[tuple[str, Argument]] = []
    values = {}
    for name, default in declared.items():
        # A stray name is probably a slip for a required one, which is then not reported as missing too.
        value = values[name] = given.get(name, 0 if strays else default)
        is_default = name not in given and value is not None and words.VERSION > 1
        arguments = _arguments(name, value, ("verbs", verb, name) if is_default else (*where, name), words)
        params += zip(coordinates_of(name) if len(arguments) > 1 else (name,), arguments, strict=True)
    # Its text is made only when it is shown, since a long default would be copied for each request.
    return Node(Kind.REQUEST, verb=verb, params=tuple(params), text=partial(_text, verb, values))


def _text(verb: str, values: Mapping[str, Any]) -> str:
    shown = [
        f"{name}=[{', '.join(map(str, value))}]" if isinstance(value, list) else f"{name}={value}"
        for name, value in values.items()
    ]
    return f"{verb}({', '.join(shown)})" if shown else verb


def _arguments(name: str, value: Any, where: Where, words: Vocabulary) -> tuple[Argument, ...]:
    """One, or three for a point."""
    if isinstance(value, str) and "$" in value and not words.report.is_old(where) and as_arithmetic(value):
        message = f"A request cannot work out '{value}'. Give that to a key as its 'value', and pass the key with $."
        words.report.error(where, "bad-tree", message)
        return (0,)
    if isinstance(value, str) and value.startswith("$"):
        if isinstance(words, Expressions) and value[1:] in words.points:
            words.coordinates(value, where)
            return tuple(map(Read, coordinates_of(value[1:])))
        words.key(value if words.VERSION > 1 else value[1:], where)
        return (Read(value[1:]),)
    if isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 1e300 and math.isfinite(value)):
        return (value,)
    if isinstance(value, list) and not words.report.is_old(where):
        return _point(name, value, where, words)
    advice = f" A point is new in version 2. {UPGRADE}" if point_of(value) else ""
    message = f"The parameter '{name}' needs a value: a number, text, true, false or $Key.{advice}"
    words.report.error(where, "bad-tree", message)
    return (0,)


def _point(name: str, items: list[Any], where: Where, words: Vocabulary) -> tuple[Argument, ...]:
    """Each coordinate is a number or a `$Key`."""
    keys = {place: item for place, item in enumerate(items) if isinstance(item, str) and item.startswith("$")}
    numbers = point_of([0 if place in keys else item for place, item in enumerate(items)])
    if numbers is None:
        words.report.error(where, "bad-tree", f"A list for '{name}' is a point. {POINT_ADVICE}")
        return (0,)
    return tuple(
        words.quantity(keys[place], (*where, place)) if place in keys else number
        for place, number in enumerate(numbers)
    )
