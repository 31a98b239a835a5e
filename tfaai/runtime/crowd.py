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


class Crowd:
    """Made by `World.add_crowd`. Its arrays list the agents squad by squad, and are copies."""

    def __init__(self, world: "World", identity: int) -> None:
        self._world = world
        self._id = identity
        self._held: tuple[Cohort, object, object] | None = None  # its cohort, and the leases that `_spans` rest on
        self._spans: dict[str, slice] = {}
        self._writes: dict[tuple[str, ...], tuple[list[Column], Array]] = {}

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
        column = self._locate().contract.writable(key)
        span = self._span_of([column])
        if column.type == "tag" and _is_text(values):
            values = np.vectorize(column.encode, otypes=[float])(np.asarray(values, object))
        self.write((key,), numbers(values, (span.stop - span.start,), key)[None])

    def __getitem__(self, key: str) -> Array:
        column = self._locate().contract.readable(key)
        return self.read((key,))[0].astype(np.bool_ if column.type == "flag" else np.int64 if column.whole else float)

    def write(self, keys: Sequence[str], values: ArrayLike) -> None:
        """Write several keys of one scope from one array of keys x agents, or keys x squads: all of it, or none."""
        cohort, names = self._locate(), _names(keys)
        if names not in self._writes:
            columns = [cohort.contract.writable(key) for key in names]
            self._span_of(columns)
            self._writes[names] = (columns, limits_of(columns))
        columns, limits = self._writes[names]
        span, table = self._spans[columns[0].scope], cohort.rows(columns[0].scope)
        write_columns(
            table.board, span.start, columns, limits, numbers(values, (len(names), span.stop - span.start), names)
        )

    def read(self, keys: Sequence[str]) -> Array:
        """Several keys of one scope, as floats."""
        cohort = self._locate()
        columns = [cohort.contract.readable(key) for key in _names(keys)]
        span = self._span_of(columns)
        return cohort.rows(columns[0].scope).board[[column.index for column in columns], span]

    @property
    def requests(self) -> Requests:
        cohort, agents = self._locate(), len(self)
        room = 2 * agents
        while True:
            found, params = np.empty((3, room), np.int64), np.empty((room, len(cohort.brain.params)))
            count = list_requests(cohort.stepper.frame, self._spans["agent"].start, agents, found, params)
            if count <= room:
                return Requests(found[0, :count], found[1, :count], found[2, :count], params[:count])
            room = count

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
        if len(offered) != len(self):
            raise ContractError(f"Candidate ids need a row for each of the {len(self)} agents, not {len(offered)}.")
        _, keys = inbox.target_of(cohort, kind, offered.shape[1])
        if isinstance(values, Mapping):
            for key in values:
                index_of(key, keys, f"a key of '{kind}'")
            parts = [numbers(values.get(key, cohort.contract[key].default), offered.shape, key) for key in keys]
            values = np.reshape(parts, (len(keys), *offered.shape))
        inbox.offer(
            cohort, kind, self._spans["agent"].start, offered, numbers(values, (len(keys), *offered.shape), kind)
        )

    def remove(self) -> None:
        """Remove all its squads and agents. Their handles then raise."""
        self._locate()

        def change() -> None:
            if self._exists():
                cohort, (agents, squads) = self._locate(), (np.r_[self._spans[scope]] for scope in ("agent", "squad"))
                del self._world._crowds[self._id]
                self._held = None
                self._world._remove(cohort, agents, squads)
                self._world._note("remove", self)

        self._world._between_steps(change)

    def _span_of(self, columns: Sequence[Column]) -> slice:
        scopes = {column.scope for column in columns}
        if len(scopes) != 1 or "world" in scopes:
            names = ", ".join(column.name for column in columns)
            raise ContractError(f"A crowd takes agent keys or squad keys, one scope at a time, not [{names}].")
        return self._spans[scopes.pop()]

    def _exists(self) -> bool:
        held, world = self._held, self._world
        if held and held[1] is held[0].squads.lease and held[2] is held[0].agents.lease:
            return True
        self._held, self._writes = None, {}
        if self._id in world._crowds and world._registry.is_current("crowd", self._id, self):
            first_squad, first_agent, squads, size = world._crowds[self._id]
            for cohort in world._cohorts:
                squad, agent = cohort.squads.find(first_squad), cohort.agents.find(first_agent)
                if squad is not None and agent is not None:
                    self._spans = {"squad": slice(squad, squad + squads), "agent": slice(agent, agent + squads * size)}
                    self._held = (cohort, cohort.squads.lease, cohort.agents.lease)
        return self._held is not None

    def _locate(self) -> Cohort:
        if not self._exists() or self._held is None:
            raise TfaaiError("The crowd was removed, or was spawned after the snapshot that has been restored.")
        return self._held[0]


def _is_text(values: Any) -> bool:
    if isinstance(values, np.ndarray):
        return values.dtype.kind in "UO"
    return isinstance(values, str) or (isinstance(values, list | tuple) and any(isinstance(v, str) for v in values))


def _names(keys: Sequence[str]) -> tuple[str, ...]:
    if not isinstance(keys, tuple | list) or not all(isinstance(key, str) for key in keys):
        raise ContractError(f"Expected a list of key names, not {repr(keys)[:80]}.")
    return tuple(keys)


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
