"""Checks the candidates that a tick offers, one by one or as columns, and gives them as the core takes them."""

from array import array
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from tfaai.api.arguments import target_of
from tfaai.arrays import Array
from tfaai.brain import Brain
from tfaai.codes import LARGEST_CANDIDATE, LARGEST_OFFER
from tfaai.errors import ContractError, index_of
from tfaai.server.keys import Keys, by_coordinate, columns_by_coordinate, keys_of, named_column
from tfaai.server.messages import Candidate, Candidates


class Offer(NamedTuple):
    target: int
    candidates: int  # for each who takes it
    ids: "Array | array[int]"
    values: "Array | array[float]"  # keys x ids


def own_offer(brain: Brain, kind: str, offered: list[Candidate]) -> Offer:
    """An agent's."""
    return _listed(brain, kind, offered, _keys(brain, kind, len(offered), is_shared=False))


def shared_offer(brain: Brain, kind: str, offered: list[Candidate] | Candidates, data: memoryview | None) -> Offer:
    """A squad's or the world's."""
    if isinstance(offered, list):
        return _listed(brain, kind, offered, _keys(brain, kind, len(offered), is_shared=True))
    return offer_of_columns(brain, kind, offered, data, None)


def offer_of_columns(brain: Brain, kind: str, given: Candidates, data: memoryview | None, agents: int | None) -> Offer:
    """For each of a crowd's `agents`, or with None to be shared."""
    ids = named_column("ids", given["ids"], data, None)
    places, left_over = divmod(len(ids), agents or 1)
    if left_over:
        raise ContractError(
            f"'ids' of '{kind}' needs as many places for each of {agents} agents, not {len(ids)} in all."
        )
    keys = _keys(brain, kind, places, is_shared=agents is None)
    table = _sound_ids(ids).reshape(agents or 1, places)
    ordered = np.sort(table, axis=1)
    if (twice := np.argwhere((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0))).size:
        if agents is None:
            raise _offered_twice(ordered[tuple(twice[0])], kind)
        raise ContractError(f"The agent at index {twice[0, 0]} is offered candidate {ordered[tuple(twice[0])]} twice.")
    senses = given.get("senses", {})
    for name in senses:
        _check_key(name, keys, kind)
    columns = columns_by_coordinate(brain, senses, data, len(ids))
    values = np.empty((len(keys.names), len(ids)))
    for row, key in enumerate(keys.columns):
        values[row] = np.where(ids >= 0, columns.get(key.name, key.default), key.default)
    keys.check(values)
    return Offer(target_of(brain, kind), places, table, values)


def _keys(brain: Brain, kind: str, candidates: int, is_shared: bool) -> Keys:
    """The keys of a target, if it takes so many candidates."""
    target_of(brain, kind)
    if candidates > (most := LARGEST_OFFER if is_shared else brain.targets[kind].max):
        raise ContractError(f"'{kind}' takes at most {most} candidates, not {candidates}.")
    return keys_of(brain, brain.targets[kind].keys)


def _sound_ids(given: Array) -> Array:
    ids = given.astype(np.float64)  # exact for every sound id
    sound = (ids >= -1) & (ids < LARGEST_CANDIDATE) & (ids == np.floor(ids))
    if not sound.all():
        place = np.argmin(sound)
        raise ContractError(f"A candidate's id is from 0 to 2**53 - 1, or -1, not {ids[place]:g} at index {place}.")
    return ids.astype(np.int64)


def _listed(brain: Brain, kind: str, offered: list[Candidate], keys: Keys) -> Offer:
    ids = [candidate["id"] for candidate in offered]
    if len(set(ids)) < len(ids):
        raise _offered_twice(Counter(ids).most_common(1)[0][0], kind)
    senses = [candidate.get("senses", {}) for candidate in offered]
    for given in senses:
        for name in given:
            if name not in keys.names:
                _check_key(name, keys, kind)
    if keys.points:
        senses = [by_coordinate(brain, given) for given in senses]
    return Offer(target_of(brain, kind), len(ids), array("q", ids), _values(keys, senses))


def _values(keys: Keys, senses: list[dict[str, Any]]) -> "array[float]":
    """Keys that a candidate lacks take their defaults."""
    if not keys.has_tags:
        with suppress(TypeError, OverflowError):
            values = array("d", [given.get(key.name, key.default) for key in keys.columns for given in senses])
            if keys.accept(values):
                return values
    cells = [(key, given) for key in keys.columns for given in senses]
    return array("d", [key.encode(given[key.name]) if key.name in given else key.default for key, given in cells])


def _check_key(name: str, keys: Keys, kind: str) -> None:
    if name not in keys.points:
        index_of(name, (*keys.points, *keys.names), f"a key of '{kind}'")


def _offered_twice(identity: int, kind: str) -> ContractError:
    return ContractError(f"Candidate {identity} is offered twice as '{kind}'.")
