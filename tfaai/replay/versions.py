"""What differs between the versions of a replay: how its sections are encoded, and what its checksums cover."""

from typing import Any, Protocol

import msgpack
import numpy as np

from tfaai import _core
from tfaai.arrays import Array
from tfaai.brain import Brain, brain_of_bytes
from tfaai.replay.container import unpack
from tfaai.version1.replays import Version1

_ARRAYS = {1: "<f8", 2: "<i8", 3: "u1"}  # by MessagePack's extension type


class Version(Protocol):
    def outline(self, section: bytes) -> Any: ...

    def brain(self, stored: Any) -> Brain: ...

    def steps(self, section: bytes) -> list[Any]:
        """[dt, act...] for each. core/src/acts.c lists the acts."""

    def prepare(self, world: _core.World) -> None:
        """Make a new world ready to play it."""

    def restorable(self, stored: bytes) -> bytes:
        """A block's snapshot, as the core takes it."""

    def as_stored(self, snapshot: bytes) -> bytes:
        """A world's snapshot, as the recording would have made it."""


class Version2:
    """As core/src/replay.h describes it."""

    def outline(self, section: bytes) -> Any:
        return msgpack.unpackb(section)

    def brain(self, stored: Any) -> Brain:
        return brain_of_bytes(stored)

    def steps(self, section: bytes) -> list[Any]:
        return msgpack.unpackb(section, ext_hook=_array)

    def prepare(self, world: _core.World) -> None:
        """A world plays as this version unless it is told otherwise."""

    def restorable(self, stored: bytes) -> bytes:
        return stored

    def as_stored(self, snapshot: bytes) -> bytes:
        return snapshot


def _array(kind: int, data: bytes) -> Array:
    return np.frombuffer(data, _ARRAYS[kind])


def reader_of(version: int) -> Version:
    return Version1(unpack) if version == 1 else Version2()
