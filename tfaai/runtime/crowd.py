"""Many squads of one size, read and written as arrays."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tfaai.blackboard.columns import Column
from tfaai.blackboard.writes import limits_of, numbers, write_columns
from tfaai.errors import ContractError, TfaaiError, index_of
from tfaai.native import Array
from tfaai.runtime import inbox
from tfaai.runtime.agent import Agent
from tfaai.runtime.brain import Brain
from tfaai.runtime.cohort import Cohort
from tfaai.runtime.kernel.exchange import answer_requests, list_requests
from tfaai.runtime.squad import Squad

if TYPE_CHECKING:
    from tfaai.runtime.world import World


class Requests(NamedTuple):
    """Open requests, agent by agent and oldest first."""

    id: Array
    agent: Array
    verb: Array
    params: Array


class Extent(NamedTuple):
    """Which squads and agents make up a crowd. Their ids follow each other."""

    first_squad: int
    first_agent: int
    squads: int
    size: int


class _Bundle(NamedTuple):
    """Keys of one scope, and the crowd's part of the board that holds them."""

    columns: list[Column]
    indexes: Array
    limits: Array
    cells: Array


class Crowd:
    """Made by `World.add_crowd`. Its arrays list the agents squad by squad, and are copies."""

    _cohort: Cohort

    def __init__(self, world: "World", identity: int) -> None:
        self._world = world
        self._id = identity
        self._leases: tuple[object, object] | None = None  # those that `_spans` and `_bundles` rest on
        self._spans: dict[str, slice] = {}
        self._bundles: dict[tuple[bool, Sequence[str]], _Bundle] = {}
        self._request_room = 16

    def __len__(self) -> int:
        self._locate()
        return self._spans["agent"].stop - self._spans["agent"].start

    __iter__ = None  # the members are `agents` and `squads`

    @property
    def brain(self) -> Brain:
        return self._locate().brain

    @property
    def agents(self) -> list[Agent]:
        return [self._world._agent(identity) for identity in self._locate().agents.ids[self._spans["agent"]].tolist()]

    @property
    def squads(self) -> list[Squad]:
        return [self._world._squad(identity) for identity in self._locate().squads.ids[self._spans["squad"]].tolist()]

    @property
    def tactics(self) -> Array:
        """Indexes into `brain.tactics`; -1 before the first step, and while dead."""
        return self._locate().agents.currents[self._spans["agent"], 0].copy()

    @property
    def intents(self) -> Array:
        """Indexes into `brain.intents`, one for each squad; -1 for none."""
        return self._locate().squads.currents[self._spans["squad"], 0].copy()

    @property
    def scores(self) -> Array:
        """Agents x `brain.tactics`."""
        cohort = self._locate()
        return cohort.agents.arrays["scores"][self._spans["agent"], : len(cohort.brain.tactics)].copy()

    @property
    def alive(self) -> Array:
        """Read-only, so that changing one item cannot silently do nothing. Assign a whole mask."""
        mask = self._locate().agents.who["alive"][self._spans["agent"]] != 0
        mask.flags.writeable = False
        return mask

    @alive.setter
    def alive(self, mask: ArrayLike) -> None:
        wanted = _flags(mask, len(self), "alive").copy()

        def change() -> None:
            if self._exists() and (changed := np.flatnonzero(wanted != self.alive)).size:
                cohort, rows = self._locate(), changed + self._spans["agent"].start
                cohort.revive(rows[wanted[changed]])
                if not wanted[changed].all():
                    cohort.kill(rows[~wanted[changed]])
                self._world._note("alive", self, wanted)

        self._world._between_steps(change)

    def __setitem__(self, key: str, values: ArrayLike) -> None:
        (column,), _, _, cells = self._bundle((key,), True)
        if column.type == "tag" and _is_text(values):
            values = np.vectorize(column.encode, otypes=[float])(np.asarray(values, object))
        self.write((key,), numbers(values, cells.shape[1:], key)[None])

    def __getitem__(self, key: str) -> Array:
        (column,), _, _, cells = self._bundle((key,), False)
        return cells[column.index].astype(np.bool_ if column.type == "flag" else np.int64 if column.whole else float)

    def write(self, keys: Sequence[str], values: ArrayLike) -> None:
        """Write several keys of one scope from one array of keys x agents, or keys x squads: all of it, or none."""
        columns, _, limits, cells = self._bundle(keys, True)
        scope, checked = columns[0].scope, numbers(values, (len(columns), cells.shape[1]), keys)
        write_columns(self._cohort.rows(scope).board, self._spans[scope].start, columns, limits, checked)

    def read(self, keys: Sequence[str]) -> Array:
        """Several keys of one scope, as floats."""
        _, indexes, _, cells = self._bundle(keys, False)
        return cells[indexes]

    @property
    def requests(self) -> Requests:
        cohort, span = self._locate(), self._spans["agent"]
        while True:
            found = np.empty((3, self._request_room), np.int64)
            params = np.empty((self._request_room, len(cohort.brain._lexicon.params)))
            count = list_requests(cohort.stepper.frame, span.start, span.stop - span.start, found, params)
            if count <= self._request_room:
                return Requests(found[0, :count], found[1, :count], found[2, :count], params[:count])
            self._request_room = count + count // 4

    def answer(self, ids: ArrayLike, succeeded: ArrayLike) -> None:
        """Answers to requests that are no longer open are ignored."""
        cohort, wanted = self._locate(), _ids(ids, 1, "Request ids")
        flags = _flags(succeeded, len(wanted), "succeeded")
        stranger = answer_requests(cohort.stepper.frame, self._spans["agent"].start, len(self), wanted, flags)
        if stranger >= 0:
            raise ContractError(f"{wanted[stranger]} is not the id of a request by an agent of this crowd.")
        if self._world._recording and len(wanted):
            self._world._note("answer", self, wanted, flags)

    def send(self, event: str, mask: ArrayLike | None = None) -> None:
        """Send an event to the living agents, or to those in the mask."""
        flags = _flags(True if mask is None else mask, len(self), "mask")
        inbox.send(self._locate(), event, np.flatnonzero(flags) + self._spans["agent"].start)
        self._world._note("send", self, event, None if mask is None else flags)

    def offer(self, kind: str, ids: ArrayLike, values: Mapping[str, ArrayLike] | ArrayLike) -> None:
        """Replace every agent's candidates. `ids` is agents x candidates, with -1 for an empty place."""
        cohort, offered = self._locate(), _ids(ids, 2, "Candidate ids")
        span = self._spans["agent"]
        if len(offered) != span.stop - span.start:
            raise ContractError(f"Candidate ids need a row for each of the {len(self)} agents, not {len(offered)}.")
        keys = inbox.keys_of_target(cohort, kind, offered.shape[1])
        if type(values) is not np.ndarray and isinstance(values, Mapping):
            for key in values:
                index_of(key, keys, f"a key of '{kind}'")
            parts = [numbers(values.get(key, cohort.contract[key].default), offered.shape, key) for key in keys]
            values = np.reshape(parts, (len(keys), *offered.shape))
        inbox.offer(cohort, kind, span.start, offered, numbers(values, (len(keys), *offered.shape), kind))

    def remove(self) -> None:
        """Remove all its squads and agents. Their handles then raise."""
        self._locate()

        def change() -> None:
            if self._exists():
                cohort, (agents, squads) = self._locate(), (np.r_[self._spans[scope]] for scope in ("agent", "squad"))
                del self._world._crowds[self._id]
                self._leases = None
                self._world._remove(cohort, agents, squads)
                self._world._note("remove", self)

        self._world._between_steps(change)

    def _bundle(self, keys: Sequence[str], writing: bool) -> _Bundle:
        """Hosts name the same keys on every step, so each list of them is checked once."""
        cohort = self._locate()
        try:
            return self._bundles[writing, tuple(keys) if type(keys) is list else keys]
        except (KeyError, TypeError):
            if not isinstance(keys, tuple | list):
                raise ContractError(f"Expected a list of key names, not {repr(keys)[:80]}.") from None
        columns = [cohort.contract.writable(key) if writing else cohort.contract.readable(key) for key in keys]
        scopes = {column.scope for column in columns}
        if len(scopes) != 1 or "world" in scopes:
            raise ContractError(f"A crowd takes agent keys or squad keys, one scope at a time, not {list(keys)}.")
        cells = cohort.rows(columns[0].scope).board[:, self._spans[columns[0].scope]]
        bundle = _Bundle(columns, np.array([column.index for column in columns]), limits_of(columns), cells)
        self._bundles[writing, tuple(keys)] = bundle
        return bundle

    def _exists(self) -> bool:
        world = self._world
        if (
            self._leases
            and self._leases[0] is self._cohort.squads.lease
            and self._leases[1] is self._cohort.agents.lease
        ):
            return True
        self._leases, self._bundles = None, {}
        if self._id in world._crowds and world._registry.is_current("crowd", self._id, self):
            first_squad, first_agent, squads, size = world._crowds[self._id]
            for cohort in world._cohorts:
                squad, agent = cohort.squads.find(first_squad), cohort.agents.find(first_agent)
                if squad is not None and agent is not None:
                    self._spans = {"squad": slice(squad, squad + squads), "agent": slice(agent, agent + squads * size)}
                    self._cohort, self._leases = cohort, (cohort.squads.lease, cohort.agents.lease)
        return self._leases is not None

    def _locate(self) -> Cohort:
        if not self._exists():
            raise TfaaiError("The crowd was removed, or was spawned after the snapshot that has been restored.")
        return self._cohort


def _is_text(values: Any) -> bool:
    if isinstance(values, np.ndarray):
        return values.dtype.kind in "UO"
    return isinstance(values, str) or (isinstance(values, list | tuple) and any(isinstance(v, str) for v in values))


def _flags(values: Any, count: int, what: str) -> Array:
    if type(values) is np.ndarray and values.dtype == np.bool_ and values.shape == (count,):
        return np.ascontiguousarray(values)
    array = numbers(values, (count,), what)
    if ((array != 0) & (array != 1)).any():
        raise ContractError(f"'{what}' takes only True and False.")
    return array != 0


def _ids(values: Any, dimensions: int, what: str) -> Array:
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.ndim != dimensions or (array.size and array.dtype.kind not in "iu"):
        raise ContractError(f"{what} must be a {dimensions}-dimensional array of whole numbers.")
    return np.ascontiguousarray(array, np.int64)
