"""Reads a request's parameters from the doubles that the core gives."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from tfaai.blackboard.keys import coordinates_of
from tfaai.brain import Loaded
from tfaai.codes import names

_TYPES = names("PARAM")
Reader = Callable[[Sequence[float]], Any]
Readers = dict[str, Reader]  # by parameter
_readers: WeakKeyDictionary[Loaded, dict[int, Readers]] = WeakKeyDictionary()


def params_of(brain: Loaded, call: int, values: Sequence[float]) -> dict[str, Any]:
    """`values` has one for each of the brain's params."""
    known = _readers.setdefault(brain, {})
    if call not in known:
        known[call] = _readers_of(brain, call)
    return {name: read(values) for name, read in known[call].items()}


def _readers_of(brain: Loaded, call: int) -> Readers:
    readers: Readers = {}
    for nth in count():
        described = brain.core.param(call, nth)
        if described is None:
            break
        param, kind, key, digits = described
        name = brain.names["params"][param]
        if point := brain.point_params.get(name):
            readers[point] = _point_reader([brain.names["params"].index(axis) for axis in coordinates_of(point)])
        else:
            readers[name] = _number_reader(param, _converter(brain, _TYPES[kind], key, digits or ""))
    return readers


def _point_reader(params: Sequence[int]) -> Reader:
    return lambda values: tuple(float(values[param]) for param in params)


def _number_reader(param: int, convert: Callable[[float], Any]) -> Reader:
    return lambda values: convert(values[param])


def _converter(brain: Loaded, kind: str, key: int, digits: str) -> Callable[[float], Any]:
    if kind == "key":
        return brain.columns[key].decode
    if kind == "word":
        words = brain.names["words"]
        return lambda number: words[int(number)]
    if kind == "whole" and digits.removeprefix("-").isdecimal() and len(digits) <= 310:
        return lambda _: int(digits)
    return bool if kind == "flag" else float
