"""Serves a world's controllers around each step, and holds back what their callbacks change until all are served."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import current_thread
from typing import Protocol

from tfaai.api.changes import Change, list_changes
from tfaai.api.handle import exists, handle_of
from tfaai.api.link import Link
from tfaai.api.members import Agent, Squad
from tfaai.api.patches import new_names
from tfaai.brain import Brain
from tfaai.errors import ContractError, TfaaiError

NewPaths = Mapping[type, Mapping[str, str]]  # for Agent and for Squad: what an edit calls each state


class Tie(Protocol):
    """One squad or agent, and the game object that serves it."""

    who: Agent | Squad

    def sense(self) -> None: ...

    def hear(self, change: Change) -> None: ...

    def act(self) -> None: ...

    def catch_up(self) -> None: ...

    def stop_all(self) -> None: ...

    def prepare(self, brain: Brain, paths: NewPaths, problems: list[str]) -> Callable[[], None]: ...


class Bridge:
    """The controllers of one world. It is called in the world's turn."""

    def __init__(self, link: Link) -> None:
        self.errors: list[tuple[str, Exception]] = []
        self._link = link
        self._ties: dict[int, Tie] = {}  # by handle
        self._waiting: list[Callable[[], Iterable[int]]] = []
        self._server: object = None  # the thread that is running callbacks, which a fork may have left behind

    @property
    def are_running(self) -> bool:
        return self._server is current_thread()

    def attach(self, tie: Tie) -> None:
        if handle_of(tie.who) in self._ties:
            raise ContractError(f"{tie.who!r} already has a controller. Detach that one first.")
        self._ties[handle_of(tie.who)] = tie

    def release(self, tie: Tie) -> Iterable[int]:
        if self._ties.get(handle_of(tie.who)) is tie:
            del self._ties[handle_of(tie.who)]
            tie.stop_all()
        return ()

    def step(self, dt: float) -> None:
        self._link.refuse_in_a_callback("step")
        with self._serving():
            for tie in list(self._ties.values()):
                tie.sense()
            self._drain()
            served = list(self._ties.values())
            self._link.advance(dt)
            heard: dict[Agent | Squad, list[Change]] = {}
            for change in list_changes(self._link, with_earlier=False):
                heard.setdefault(change.who, []).append(change)
            for tie in served:
                for change in heard.get(tie.who, ()):
                    tie.hear(change)
                tie.act()

    def when_idle(self, change: Callable[[], Iterable[int]]) -> None:
        """Make a change now, or once the callbacks that are running have all been served."""
        self._waiting.append(change)
        if not self.are_running:
            with self._serving():  # which makes it on the way out
                pass

    def prepare(self, old: Brain, new: Brain) -> Callable[[], None]:
        """Check that the controllers of a brain can serve its edit. Returns what ties them to it."""
        problems: list[str] = []
        paths: NewPaths = {Agent: new_names(old, new, "tactic_paths"), Squad: new_names(old, new, "intent_paths")}
        reties = [tie.prepare(new, paths, problems) for tie in self._ties.values() if tie.who.brain == old]
        if problems:
            lines = [f"A controller cannot serve the edited '{new.name}':", *dict.fromkeys(problems)]
            raise ContractError("\n".join(lines))

        def retie_all() -> None:
            for retie in reties:
                retie()

        return retie_all

    def settle(self) -> None:
        """After a rollback or a reload, when any agent may be anywhere."""
        with self._serving():
            self._catch_up(list(self._ties))

    @contextmanager
    def _serving(self) -> Iterator[None]:
        """Callbacks may run within this block. Their changes are made at its end, and their errors raised then."""
        self._server, self.errors = current_thread(), []
        try:
            yield
            self._drain()
        finally:
            self._server = None
        if self.errors:
            raise TfaaiError("\n".join(message for message, _ in self.errors)) from self.errors[0][1]

    def _drain(self) -> None:
        """Make the changes that were waiting, and tell the controllers that they touch."""
        while self._waiting:
            self._catch_up(self._waiting.pop(0)())

    def _catch_up(self, handles: Iterable[int]) -> None:
        for handle in handles:
            if tie := self._ties.get(handle):
                tie.catch_up()
                if not exists(tie.who):
                    del self._ties[handle]
