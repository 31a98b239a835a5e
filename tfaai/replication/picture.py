"""All that an observer may know of a world at one moment. Nothing else is ever copied out for one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tfaai import codes
from tfaai.api.link import Link
from tfaai.api.params import params_of
from tfaai.arrays import Array
from tfaai.brain import Loaded, full_name, loaded_of
from tfaai.replication.update import Scope

SCOPES: tuple[Scope, Scope] = ("squad", "agent")
_REQUEST = codes.struct("tfaai_request")
_MADE = codes.codes("CHANGE")["request"]


class Names:
    """Numbers names as they turn up, so that pictures from before and after a reload can be compared."""

    def __init__(self) -> None:
        self._numbers: dict[str | None, int] = {}

    def numbers(self, names: tuple[str | None, ...]) -> Array:
        return np.array([self._numbers.setdefault(name, len(self._numbers)) for name in names])

    def spelled(self, numbers: Array) -> list[Any]:
        return np.array(list(self._numbers), object)[numbers].tolist()


class Call(NamedTuple):
    """A request with a replicated verb."""

    scope: Scope
    who: int
    request: int
    verb: str
    params: tuple[tuple[str, Any], ...]


def members(link: Link, scope: Scope, names: Names) -> Array:
    """Three rows, in the order of the first: ids, homes (an agent's squad, or a squad's brain) and top-level states."""
    records = link.members(codes.EVERYONE, codes.SCOPES[scope])
    ids, homes, states = rows = np.empty((3, len(records)), np.int64)
    ids[:] = records["id"]
    if scope == "agent":
        homes[:] = codes.id_of(records["squad"])
    brains = link.brains()
    for brain in brains:
        loaded = loaded_of(brain)
        own = records["brain"] == loaded.core.address() if len(brains) > 1 else slice(None)
        numbers = names.numbers((*loaded.top_states(scope), None))  # no state is -1, and so takes the last
        states[own] = numbers[records["state"][own]]
        if scope == "squad":
            homes[own] = names.numbers((full_name(brain),))
    return rows


def differences(old: Array, new: Array) -> tuple[Array, list[int]]:
    """The columns of `new` that `old` lacks, and the ids that are gone."""
    if np.array_equal(old[0], new[0]):
        return new[:, (old != new).any(axis=0)], []
    if not old.size:
        return new, []
    places = np.searchsorted(old[0], new[0]).clip(max=old.shape[1] - 1)
    return new[:, (old[:, places] != new).any(axis=0)], np.setdiff1d(old[0], new[0], assume_unique=True).tolist()


def replicated_calls(link: Link) -> dict[Call, bool]:
    """Those that are open, or that the last step made and the host has already answered, with whether each is open."""
    calls: list[tuple[Call, bool]] = []
    for place, brain in enumerate(map(loaded_of, link.brains())):
        for scope in SCOPES if brain.replicated else ():
            calls += _calls(link, place, brain, scope)
    return dict(sorted(calls))


def _calls(link: Link, place: int, brain: Loaded, scope: Scope) -> Iterator[tuple[Call, bool]]:
    listed, values, flags = link.core.list_replicated(place, codes.SCOPES[scope])
    if not listed:
        return
    requests = np.frombuffer(listed, _REQUEST)
    params = np.frombuffer(values).reshape(len(requests), len(brain.names["params"]))
    is_open = np.frombuffer(flags, np.bool_)
    shown = is_open if is_open.all() else is_open | np.isin(requests["id"], _just_made(link))
    columns = (requests["id"], requests["owner"], requests["verb"], requests["call"], params, is_open)
    for request, owner, verb, call, own, still_open in zip(*(each[shown].tolist() for each in columns), strict=True):
        given = tuple(params_of(brain, call, own).items())
        yield Call(scope, codes.id_of(owner), request, brain.names["verbs"][verb], given), still_open


def _just_made(link: Link) -> Array:
    """The ids of the requests that the last step made."""
    changes, _ = link.changes()
    ids: Array = changes["request"][changes["kind"] == _MADE]
    return ids
