"""All that an observer may know of a world at one moment. Nothing else is ever copied out for one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tfaai.native import Array
from tfaai.runtime.brain import full_name
from tfaai.runtime.calls import Params, calls_of
from tfaai.runtime.cohort import Cohort
from tfaai.runtime.journal import in_order
from tfaai.runtime.kernel.exchange import request_id
from tfaai.runtime.replication.update import Scope
from tfaai.runtime.world import World
from tfaai.trees.actor import Happening, Status

SCOPES: tuple[Scope, Scope] = ("squad", "agent")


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
    params: Params


def members(world: World, scope: Scope, names: Names) -> Array:
    """Three rows, in the order of the first: ids, homes (an agent's squad, or a squad's brain) and top-level states."""
    parts = [np.zeros((3, 0), np.int64)]
    for cohort in world._cohorts:
        table = cohort.rows(scope)
        who = table.who[: table.count]
        part = np.empty((3, table.count), np.int64)
        part[0], part[2] = who["id"], names.numbers(table.names)[table.currents[: table.count, 0]]
        part[1] = names.numbers((full_name(cohort.brain),)) if scope == "squad" else 0
        present = who["present"] != 0
        if scope == "agent":
            part[1] = cohort.squads.ids[np.where(present, who["squad"], 0)]
        parts.append(part[:, present] if table.absent else part)
    whole = np.concatenate(parts, axis=1)
    return whole[:, np.argsort(whole[0], kind="stable")] if len(world._cohorts) > 1 else whole  # each is in order


def differences(old: Array, new: Array) -> tuple[Array, list[int]]:
    """The columns of `new` that `old` lacks, and the ids that are gone."""
    if np.array_equal(old[0], new[0]):
        return new[:, (old != new).any(axis=0)], []
    if not old.size:
        return new, []
    places = np.searchsorted(old[0], new[0]).clip(max=old.shape[1] - 1)
    return new[:, (old[:, places] != new).any(axis=0)], np.setdiff1d(old[0], new[0], assume_unique=True).tolist()


def replicated_calls(world: World) -> dict[Call, bool]:
    """Those that are open, or that the last step made and the host has already answered, with whether each is open."""
    cohorts = [cohort for cohort in world._cohorts if cohort.brain._definition.model.replicated]
    return dict(sorted(call for cohort in cohorts for scope in SCOPES for call in _calls(cohort, scope)))


def _calls(cohort: Cohort, scope: Scope) -> Iterator[tuple[Call, bool]]:
    table, calls, of_squad = cohort.rows(scope), calls_of(cohort, scope), int(scope == "squad")
    marked = np.array([verb in cohort.brain._definition.model.replicated for verb in calls.verbs], np.bool_)
    if not marked.any():
        return
    tasks = table.arrays["tasks"][: table.count]
    rows, places = np.nonzero((tasks["status"] != Status.IDLE) & marked[tasks["node"]])
    found = tasks[rows, places]
    ids, is_open = request_id(table.ids[rows], found["count"], of_squad), found["status"] == Status.RUNNING
    shown = is_open
    if not is_open.all():
        changes = in_order(cohort.stepper.changes())
        made = changes[changes["kind"] == Happening.REQUEST]
        shown = is_open | np.isin(ids, request_id(made["id"], made["serial"], made["of_squad"]))
    shown = shown & (table.who["present"][rows] != 0)
    columns = (ids, found["node"], is_open, table.arrays["arguments"][rows])
    for request, node, still_open, arguments in zip(*(column[shown].tolist() for column in columns), strict=True):
        yield Call(scope, request >> 32, request, str(calls.verbs[node]), calls.params(node, arguments)), still_open
