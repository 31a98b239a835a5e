"""Reads the sections of a replay of version 1. Its outline and its acts are JSON, and its brains their source."""

import base64
import json
from collections.abc import Callable, Iterator
from typing import Any

from tfaai import _core
from tfaai.brain import Brain, brain_of_definition, loaded_of
from tfaai.loading.brains import brain_from_source
from tfaai.version1 import snapshots
from tfaai.version1.sampling import SAMPLING


class Version1:
    """One replay's. Its checksums cover version 1's rows, the platform's `log`, and curves as sampled then."""

    def __init__(self, unpack: Callable[[bytes], bytes]) -> None:
        """`unpack` inflates a section."""
        self._unpack = unpack
        self._by_source: dict[str, Brain] = {}
        self._by_bytes: dict[bytes, Brain] = {}

    def outline(self, section: bytes) -> Any:
        return json.loads(section)

    def brain(self, stored: Any) -> Brain:
        if stored not in self._by_source:
            brain = self._by_source[stored] = brain_of_definition(brain_from_source(stored), SAMPLING)
            self._by_bytes[loaded_of(brain).core.data()] = brain
        return self._by_source[stored]

    def steps(self, section: bytes) -> list[Any]:
        return [[dt, *self._acts(acts)] for dt, *acts in map(json.loads, section.splitlines())]

    def prepare(self, world: _core.World) -> None:
        world.play_as_version1(True)

    def restorable(self, stored: bytes) -> bytes:
        return snapshots.upgrade(stored, self.brain)

    def as_stored(self, snapshot: bytes) -> bytes:
        return snapshots.downgrade(snapshot, self._by_bytes)

    def _acts(self, acts: list[Any]) -> Iterator[Any]:
        """In the words of version 2."""
        acts = acts[::-1]
        while acts:
            match acts.pop(), *acts[-1:-3:-1]:
                case ["add_squad", brain, difficulty, seed], ["add_agent", _, genome, None, role, _], ["solo", _]:
                    del acts[-2:]
                    yield ["add_lone_agent", brain, genome, difficulty, role, seed]
                case ["restore", snapshot], *_:
                    yield ["restore", self.restorable(self._unpack(base64.b64decode(snapshot)))]
                case ["send", who, event], *_:
                    yield ["send", who, event, None]
                case ["alive", who, bool(alive)], *_:
                    yield ["alive", who, [alive]]
                case act, *_:
                    yield act
