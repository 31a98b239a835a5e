"""Checks what a tick says of a crowd, column by column."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from tfaai.api.arguments import event_of
from tfaai.api.crowd import Crowd
from tfaai.arrays import Array
from tfaai.brain import Brain, loaded_of
from tfaai.codes import LARGEST_CANDIDATE
from tfaai.errors import ContractError, index_of
from tfaai.server.keys import Keys, check_writable, keys_of, offered_keys
from tfaai.server.messages import Candidates, CrowdEntry
from tfaai.server.roll import Extent
from tfaai.server.wire import column


def check_crowd(brain: Brain, extent: Extent, entry: CrowdEntry, data: memoryview | None) -> Callable[[Crowd], None]:
    agents, senses, writes = extent.squads * extent.size, entry.get("senses", {}), []
    for scope, keys in _writable(brain, tuple(senses)):
        count = agents if scope == "agent" else extent.squads
        values = np.array([_column(key, senses[key], data, count) for key in keys.names], np.float64)
        keys.check(values)
        writes.append((keys.names, values))
    if len(entry) == 2 and senses:  # only an id and senses, as on most ticks
        return partial(_write, writes)
    alive = _mask("alive", entry["alive"], data, agents) if "alive" in entry else None
    offers = [(kind, *_offer(brain, kind, given, data, agents)) for kind, given in entry.get("offers", {}).items()]
    for event in entry.get("events", ()):  # first, since one number becomes a mask as long as the crowd
        event_of(brain, event)
    events = {event: _mask(event, mask, data, agents) for event, mask in entry.get("events", {}).items()}
    for key in entry.get("read", ()):
        if loaded_of(brain).contract.readable(key).scope == "world":
            raise ContractError(f"'{key}' has world scope. Read it through a squad or an agent.")

    def act(crowd: Crowd) -> None:
        if alive is not None:
            crowd.alive = alive
        _write(writes, crowd)
        for offer in offers:
            crowd.offer(*offer)
        for event, mask in events.items():
            crowd.send(event, mask)

    return act


def _write(writes: list[tuple[tuple[str, ...], Array]], crowd: Crowd) -> None:
    for keys, values in writes:
        crowd.write(keys, values)


def _column(name: str, value: Any, data: memoryview | None, count: int | None) -> Array:
    try:
        return column(value, data, count)
    except ContractError as error:
        raise ContractError(f"'{name}': {error}") from None


def _mask(name: str, value: Any, data: memoryview | None, count: int) -> Array:
    values = _column(name, value, data, count)
    if (strays := np.flatnonzero((values != 0) & (values != 1))).size:
        raise ContractError(f"'{name}' takes only 0 and 1, not {values[strays[0]]} at index {strays[0]}.")
    return values != 0


def _offer(brain: Brain, kind: str, given: Candidates, data: memoryview | None, agents: int) -> tuple[Array, Array]:
    """The ids (agents x places) and the values (keys x agents x places), as `Crowd.offer` takes them."""
    ids, senses = _column("ids", given["ids"], data, None), given.get("senses", {})
    places, left_over = divmod(len(ids), agents)
    if left_over:
        raise ContractError(
            f"'ids' of '{kind}' needs as many places for each of {agents} agents, not {len(ids)} in all."
        )
    keys = offered_keys(brain, kind, places)
    ids = ids.astype(np.float64)  # exact for every sound id
    sound = (ids >= -1) & (ids < LARGEST_CANDIDATE) & (ids == np.floor(ids))
    if not sound.all():
        place = np.argmin(sound)
        raise ContractError(f"A candidate's id is from 0 to 2**53 - 1, or -1, not {ids[place]:g} at index {place}.")
    table = ids.astype(np.int64).reshape(agents, places)
    ordered = np.sort(table, axis=1)
    if (twice := np.argwhere((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] >= 0))).size:
        raise ContractError(f"The agent at index {twice[0, 0]} is offered candidate {ordered[tuple(twice[0])]} twice.")
    for key in senses:
        index_of(key, keys.names, f"a key of '{kind}'")
    values = np.empty((len(keys.names), len(ids)))
    for row, (key, default) in enumerate((each.name, each.default) for each in keys.columns):
        values[row] = np.where(ids >= 0, _column(key, senses.get(key, default), data, len(ids)), default)
    keys.check(values)
    return table, values.reshape(len(keys.names), agents, places)


@lru_cache(maxsize=256)
def _writable(brain: Brain, names: tuple[str, ...]) -> list[tuple[str, Keys]]:
    """Hosts name the same keys on every tick."""
    by_scope: dict[str, list[str]] = {}
    for name in names:
        if (scope := check_writable(brain, name).scope) == "world":
            raise ContractError(f"'{name}' has world scope. Write it through the world.")
        by_scope.setdefault(scope, []).append(name)
    return [(scope, keys_of(brain, tuple(group))) for scope, group in by_scope.items()]
