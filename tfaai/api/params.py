"""Reads a request's parameters from the doubles that the core gives."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from tfaai.brain import Loaded
from tfaai.codes import names

_TYPES = names("PARAM")
Readers = list[tuple[str, int, Callable[[float], Any]]]  # each parameter's name, its number, and how to read it
_readers: WeakKeyDictionary[Loaded, dict[int, Readers]] = WeakKeyDictionary()


def params_of(brain: Loaded, call: int, values: Sequence[float]) -> dict[str, Any]:
    """`values` has one for each of the brain's params."""
    known = _readers.setdefault(brain, {})
    if call not in known:
        known[call] = _readers_of(brain, call)
    return {name: read(values[number]) for name, number, read in known[call]}


def _readers_of(brain: Loaded, call: int) -> Readers:
    readers: Readers = []
    for nth in count():
        described = brain.core.param(call, nth)
        if described is None:
            break
        param, kind, key, digits = described
        readers.append((brain.names["params"][param], param, _reader(brain, _TYPES[kind], key, digits or "")))
    return readers


def _reader(brain: Loaded, kind: str, key: int, digits: str) -> Callable[[float], Any]:
    if kind == "key":
        return brain.columns[key].decode
    if kind == "word":
        words = brain.names["words"]
        return lambda number: words[int(number)]
    if kind == "whole" and digits.removeprefix("-").isdecimal() and len(digits) <= 310:
        return lambda _: int(digits)
    return bool if kind == "flag" else float
