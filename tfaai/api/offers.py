"""Turns the candidates that a host offers into the arrays that the core takes."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tfaai import _core
from tfaai.api.arguments import target_of, whole_number
from tfaai.arrays import Array, numbers, whole_numbers
from tfaai.blackboard.columns import Column
from tfaai.blackboard.points import Written, columns_of, coordinates, numbers_of
from tfaai.brain import Brain, loaded_of
from tfaai.codes import LARGEST_CANDIDATE, LARGEST_OFFER, NONE
from tfaai.errors import ContractError, suggest

Candidates: TypeAlias = Mapping[int, Mapping[str, Written]] | ArrayLike  # by id, or the ids alone
Offered: TypeAlias = Mapping[str, ArrayLike] | ArrayLike
_PLAIN = {float, int, bool, np.float64, np.float32}


class Offer(NamedTuple):
    target: int
    candidates: int  # for each who takes it
    ids: Array
    values: Array


def offer_of(brain: Brain, kind: str, candidates: Candidates, values: Offered | None) -> Offer:
    """For one agent, a squad or the world."""
    if values is not None and not isinstance(candidates, Mapping):
        return offer_of_arrays(brain, kind, whole_numbers(candidates, 1, "Candidate ids"), values)
    if values is not None or not isinstance(candidates, Mapping) or not _are_mappings(candidates.values()):
        raise ContractError(
            "Candidates are a mapping from each id to its keys: {7: {'Enemy.HP': 0.5}}. "
            "Or give an array of ids, and then their values."
        )
    return _offer_of_mapping(brain, kind, candidates)


def offer_of_arrays(brain: Brain, kind: str, ids: Array, values: Offered) -> Offer:
    """`values` maps keys to arrays in the shape of `ids`, or is one array of keys x that shape."""
    target, keys = target_of(brain, kind), brain.targets[kind].keys
    if type(values) is np.ndarray or not isinstance(values, Mapping):
        return Offer(target, ids.shape[-1], ids, numbers(values, (len(keys), *ids.shape), kind))
    table = _defaults(brain, keys, ids.shape)
    for key, given in values.items():
        columns = _offered_columns(brain, kind, key)
        table[[keys.index(column.name) for column in columns]] = rows_of(key, columns, given, ids.shape)
    return Offer(target, ids.shape[-1], ids, table)


def rows_of(key: str, columns: Sequence[Column], values: Any, shape: tuple[int, ...]) -> Array:
    """An array of the key's columns x `shape`. Tags may be text."""
    if len(columns) > 1:
        return coordinates(values, shape, key)
    if columns[0].type == "tag" and _is_text(values):
        values = np.vectorize(columns[0].as_number, otypes=[float])(np.asarray(values, object))
    return numbers(values, shape, key)[None]


def _offer_of_mapping(brain: Brain, kind: str, candidates: Mapping[Any, Mapping[str, Any]]) -> Offer:
    target, keys = target_of(brain, kind), brain.targets[kind].keys
    if len(candidates) > LARGEST_OFFER:
        raise ContractError(f"An offer holds at most {LARGEST_OFFER} candidates, not {len(candidates)}.")
    ids, listed = _ids(list(candidates)), list(candidates.values())
    table = _defaults(brain, keys, ids.shape)
    for key in dict.fromkeys(chain.from_iterable(listed)):
        columns = _offered_columns(brain, kind, key)
        places = [place for place, given in enumerate(listed) if key in given]
        rows = _rows_of_list(key, columns, [listed[place][key] for place in places])
        for column, row in zip(columns, rows, strict=True):
            table[keys.index(column.name), places if len(places) < len(listed) else slice(None)] = row
    _refuse_misfit(brain, keys, ids, table)
    return Offer(target, len(ids), ids, table)


def _ids(ids: list[Any]) -> Array:
    if set(map(type, ids)) != {int} or min(ids) < 0 or max(ids) >= LARGEST_CANDIDATE:
        ids = [whole_number(identity, "A candidate's id", 0, LARGEST_CANDIDATE - 1) for identity in ids]
    return np.array(ids, np.int64)


def _rows_of_list(key: str, columns: Sequence[Column], values: list[Any]) -> Array:
    """Plain numbers are converted all at once, and anything else value by value."""
    try:
        if len(columns) == 1 and columns[0].type != "tag" and set(map(type, values)) <= _PLAIN:
            return np.array([values], np.float64)
        if len(columns) > 1 and set(map(type, values)) <= {tuple, list, np.ndarray}:
            return coordinates(values, (len(values),), key)
    except (OverflowError, ContractError):
        pass
    return np.transpose([numbers_of(key, columns, value) for value in values])


def _refuse_misfit(brain: Brain, keys: Sequence[str], ids: Array, table: Array) -> None:
    """The core would name the candidate by its place, which a mapping does not show."""
    loaded = loaded_of(brain)
    misfit = _core.first_misfit(loaded.core, np.array([loaded.contract[key].number for key in keys], np.int32), table)
    if misfit != NONE:
        nth, place = divmod(misfit, len(ids))
        raise loaded.contract[keys[nth]].refusal(table[nth, place].item(), f" for candidate {ids[place]}")


def _offered_columns(brain: Brain, kind: str, key: object) -> tuple[Column, ...]:
    contract, keys = loaded_of(brain).contract, brain.targets[kind].keys
    points = [name for name, columns in contract.points.items() if columns[0].name in keys]
    if not isinstance(key, str) or (key not in keys and key not in points):
        known = [*points, *(name for name in keys if name.rpartition(".")[0] not in points)]
        raise ContractError(f"{key!r} is not a key of '{kind}'. {suggest(key, known)}")
    return columns_of(contract, key)


def _defaults(brain: Brain, keys: Sequence[str], shape: tuple[int, ...]) -> Array:
    contract, table = loaded_of(brain).contract, np.empty((len(keys), *shape))
    for row, key in zip(table, keys, strict=True):
        row.fill(contract[key].default)
    return table


def _are_mappings(values: Any) -> bool:
    return all(issubclass(kind, Mapping) for kind in set(map(type, values)))


def _is_text(values: Any) -> bool:
    if isinstance(values, np.ndarray):
        return values.dtype.kind in "UO"
    return isinstance(values, str) or (isinstance(values, list | tuple) and any(isinstance(v, str) for v in values))
