"""Reads what a key is given: the `value` of a computed key, or what a tree sets it to."""

from collections.abc import Sequence
from typing import Any

from tfaai.blackboard.columns import Column
from tfaai.blackboard.keys import FARTHEST, POINT_ADVICE
from tfaai.fuzzy.expressions import ORIGIN, Expressions
from tfaai.fuzzy.rules import NEVER, Constant, Read, Rule
from tfaai.model import Where, rule_texts


def read_value(columns: Sequence[Column], raw: Any, where: Where, words: Expressions) -> tuple[Rule, ...]:
    """A rule for each column of one key."""
    if len(columns) > 1:
        return read_point(raw, where, words)
    (column,) = columns
    if column.type in ("score", "flag"):
        return (words.rules(texts, where) if (texts := _texts(raw, where, words)) else NEVER,)
    if column.type == "tag":
        return (_tag(column, _single(raw, where, words), where, words),)
    return (read_number(raw, where, words),)


def read_number(raw: Any, where: Where, words: Expressions) -> Rule:
    text = _single(raw, where, words)
    return NEVER if text is None else words.number(text, where)


def read_point(raw: Any, where: Where, words: Expressions) -> tuple[Rule, ...]:
    texts = _texts(raw, where, words)
    if len(texts) == 1:
        return words.point(texts[0], where)
    if len(texts) not in (2, 3):
        if texts:
            words.report.error(where, "bad-value", f"A point cannot be a list of {len(texts)}. {POINT_ADVICE}")
        return ORIGIN
    point = (*(words.number(text, (*where, place)) for place, text in enumerate(texts)), NEVER)[:3]
    if any(isinstance(part, Constant) and abs(part.value) > FARTHEST for part in point):
        words.report.error(where, "bad-value", f"The point is too far out. {POINT_ADVICE}")
    return point


def check_syntax(raw: Any, where: Where, words: Expressions) -> None:
    """For the value of a key whose type is not known, as in a part that is checked alone."""
    for place, text in enumerate(_texts(raw, where, words)):
        (words.point if text.lstrip().startswith("[") else words.number)(text, (*where, place))


def _texts(raw: Any, where: Where, words: Expressions) -> list[str]:
    texts: list[str] = rule_texts(raw)
    if texts and all(isinstance(text, str) for text in texts):
        return texts
    words.report.error(where, "bad-value", "This needs a value. Write a number, a key or an expression.")
    return []


def _single(raw: Any, where: Where, words: Expressions) -> str | None:
    texts = _texts(raw, where, words)
    if len(texts) > 1:
        message = "This takes one value, not a list. For the largest of several, write max(a, b)."
        words.report.error(where, "bad-value", message)
    return texts[0] if len(texts) == 1 else None


def _tag(column: Column, text: str | None, where: Where, words: Expressions) -> Rule:
    """One of its values wins over a key of that name, which `$` then tells apart."""
    if text is None:
        return NEVER
    if text in column.values:
        return Constant(float(column.values.index(text)))
    if text not in words.keys and not text.startswith("$"):
        words.report.unknown(where, "value", text, column.values, of=column.name)
        return NEVER
    other = words.key(text, where)
    if other and other.values != column.values:
        message = f"'{other.name}' is not a tag with the same values as '{column.name}'. Name one of its values."
        words.report.error(where, "key-type", message)
    return Read(other.name) if other else NEVER
