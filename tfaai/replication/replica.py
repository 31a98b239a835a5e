"""A world as an observer has it: presentation only, and read-only."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn

from pydantic import ValidationError

from tfaai.errors import AuthorityError, TfaaiError
from tfaai.gai.sealing import first_fault
from tfaai.replication.update import VERSION, Update

# The parts of World, Squad and Agent that only the host has.
_OF_A_WORLD = ("step", "add_squad", "add_agent", "add_crowd", "snapshot", "restore", "reload", "record", "changes")
_OF_A_MEMBER = ("update", "send", "offer", "remove", "explain", "scores", "requests", "genome")


class Cue(NamedTuple):
    id: int
    scope: str
    who: int
    verb: str
    params: Mapping[str, Any]


class _Observed:
    """Refuses all that a host could do with the real thing."""

    def _refuse(self, what: str) -> NoReturn:
        raise AuthorityError(f"A replica only observes, so it cannot {what}. That is for the host of the world.")

    def __setitem__(self, key: object, value: object) -> NoReturn:
        self._refuse(f"write {key!r}")

    def __getitem__(self, key: object) -> NoReturn:
        self._refuse(f"read {key!r}")

    __iter__ = None

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            self._refuse(f"set '{name}'")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> NoReturn:
        self._refuse(f"delete '{name}'")

    def __getattr__(self, name: str) -> NoReturn:
        if name in _OF_A_WORLD or name in _OF_A_MEMBER:
            self._refuse(f"use '{name}'")
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")


class SeenSquad(_Observed):
    id: int
    brain: str
    intent: str | None

    def __repr__(self) -> str:
        return f"<Squad {self.id} of a replica: {self.intent}>"


class SeenAgent(_Observed):
    id: int
    squad: int
    tactic: str | None

    def __repr__(self) -> str:
        return f"<Agent {self.id} of a replica: {self.tactic}>"


class Replica(_Observed):
    """Applies the updates of a served world, or of a `Publisher`."""

    def __init__(self) -> None:
        self._last: Update | None = None
        self._squads: dict[int, SeenSquad] = {}
        self._agents: dict[int, SeenAgent] = {}
        self._cues: dict[int, Cue] = {}

    @property
    def tick(self) -> int | None:
        """None until the first update."""
        return self._last.tick if self._last else None

    @property
    def time(self) -> float | None:
        return self._last.time if self._last else None

    @property
    def squads(self) -> Mapping[int, SeenSquad]:
        return MappingProxyType(self._squads)

    @property
    def agents(self) -> Mapping[int, SeenAgent]:
        return MappingProxyType(self._agents)

    @property
    def cues(self) -> Mapping[int, Cue]:
        """Those that are open."""
        return MappingProxyType(self._cues)

    def apply(self, update: str | bytes) -> list[Cue]:
        """Returns the cues that it starts. A repeat is ignored, unless full. If this raises, nothing has changed."""
        news = _parsed(update)
        removed_squads, removed_agents = news.removed_squads, news.removed_agents
        if news.full:
            removed_squads = list(self._squads.keys() - {row[0] for row in news.squads})
            removed_agents = list(self._agents.keys() - {row[0] for row in news.agents})
        elif self._last is None or news.number > self._last.number + 1:
            held = f"has only update {self._last.number}" if self._last else "is empty"
            raise TfaaiError(f"This is update {news.number}, and the replica {held}. Apply a full update first.")
        elif news.number <= self._last.number:
            return []
        _merge(self._squads, SeenSquad, ("id", "brain", "intent"), news.squads, removed_squads)
        _merge(self._agents, SeenAgent, ("id", "squad", "tactic"), news.agents, removed_agents)
        cues = [Cue(row.id, row.scope, row.who, row.verb, _params(row.params)) for row in news.cues]
        started = [cue for cue in cues if self._cues.get(cue.id) != cue]
        if news.full:
            self._cues.clear()
        self._cues.update((cue.id, cue) for cue in cues)
        for identity in news.ended:
            self._cues.pop(identity, None)
        self._last = news
        return started


def _params(params: dict[str, Any]) -> Mapping[str, Any]:
    """A point is a tuple, as in a request."""
    return MappingProxyType({name: tuple(each) if isinstance(each, list) else each for name, each in params.items()})


def _merge(held: dict[int, Any], kind: type, fields: tuple[str, ...], rows: list[Any], removed: list[int]) -> None:
    for identity in removed:
        held.pop(identity, None)
    for row in rows:
        if row[0] not in held:
            held[row[0]] = kind()
        vars(held[row[0]]).update(zip(fields, row, strict=True))


def _parsed(update: str | bytes) -> Update:
    try:
        return Update.model_validate_json(update)
    except ValidationError as error:
        for fault in error.errors():
            if fault["loc"] == ("version",) and type(version := fault["input"]) is int and version > VERSION:
                raise TfaaiError(
                    f"The update has version {version}, and this release reads {VERSION}. Upgrade tfaai."
                ) from None
        raise TfaaiError(f"This is not a sound update: {first_fault(error)}") from None
