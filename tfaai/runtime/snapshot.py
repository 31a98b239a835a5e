"""The bytes of a snapshot.

They are the magic word, then the version and the length of the header (both 32-bit little-endian), the header as JSON,
each brain's source as JSON, each brain's arrays in the order of `Rows.blanks`, and a CRC-32 of all that.
"""

import hashlib
import json
import math
import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tfaai.errors import AssetError, SnapshotError
from tfaai.native import Array
from tfaai.runtime.brain import brain_of_source
from tfaai.runtime.cohort import Cohort
from tfaai.runtime.registry import KINDS
from tfaai.runtime.rows import Rows
from tfaai.runtime.soundness import check_crowds, check_state

MAGIC = b"TFAAISNP"
VERSION = 1
_LEAD = struct.Struct("<8sII")
_CHECKSUM = struct.Struct("<I")


class Header(NamedTuple):
    seed: int
    time: float
    residue: float
    tick: int
    next_ids: dict[str, int]
    crowds: list[tuple[int, Any]]


class Saved(NamedTuple):
    """One cohort's state, read and checked but not yet in force."""

    cohort: Cohort
    world: Array
    squads: dict[str, Array]
    agents: dict[str, Array]

    def apply(self) -> Cohort:
        cohort = self.cohort
        cohort.world_board[:] = self.world
        for table, state in ((cohort.squads, self.squads), (cohort.agents, self.agents)):
            table.load(state)
            cohort.stepper.expect_events(int(state["minds"]["queued"].max(initial=0)))
        cohort.take_farewells()
        cohort.stepper.forget_changes()
        return cohort


def encode(header: Header, cohorts: Sequence[Cohort]) -> bytes:
    sources = [cohort.brain._definition.source.encode() for cohort in cohorts]
    arrays, sizes = [], []
    for cohort, source in zip(cohorts, sources, strict=True):
        cohort.close_gaps()  # so that equal states give equal bytes, whatever was removed on the way
        sizes.append((len(source), cohort.squads.count, cohort.agents.count))
        for array in (cohort.world_board, *cohort.squads.state.values(), *cohort.agents.state.values()):
            arrays.append(array.tobytes())
    text = json.dumps({**header._asdict(), "brains": sizes}, separators=(",", ":")).encode()
    body = b"".join([_LEAD.pack(MAGIC, VERSION, len(text)), text, *sources, *arrays])
    return body + _CHECKSUM.pack(zlib.crc32(body))


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def checksum_of(data: bytes) -> int:
    return _CHECKSUM.unpack(data[-_CHECKSUM.size :])[0]


def decode(data: bytes, cohorts: Sequence[Cohort], threads: int) -> tuple[Header, list[Saved]]:
    """Check a snapshot whole, changing nothing. Its brains reuse those of `cohorts` where they are the same."""
    reader = _Reader(_body(data))
    try:
        fields = json.loads(bytes(reader.take(_LEAD.unpack(reader.take(_LEAD.size))[2])))
        sizes, header = fields.pop("brains"), Header(**fields)
        _check_header(header)
        sources = [str(reader.take(length), "utf-8") for length, _, _ in sizes]
        known = {cohort.brain._definition.source: cohort for cohort in cohorts}
        saved = []
        for source, (_, squads, agents) in zip(sources, sizes, strict=True):
            cohort = known.pop(source, None) or Cohort(brain_of_source(source), threads)
            world = reader.array(np.zeros(1), len(cohort.world_board))
            saved.append(Saved(cohort, world, reader.state(cohort.squads, squads), reader.state(cohort.agents, agents)))
            check_state(*saved[-1], header.next_ids)
        check_crowds(header.crowds, header.next_ids["crowd"], [(s.squads["who"], s.agents["who"]) for s in saved])
        if reader.left:
            raise ValueError("it has bytes left over")
    except AssetError as error:
        raise SnapshotError(f"A brain in the snapshot does not load:\n{error}") from None
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise SnapshotError(f"The snapshot is not sound: {error}.") from None
    return header, saved


def _body(data: bytes) -> memoryview:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise SnapshotError(f"A snapshot is bytes, not {type(data).__name__}.")
    view = memoryview(bytes(data))
    if view[: len(MAGIC)] != MAGIC:
        raise SnapshotError("This is not a tfaai snapshot.")
    if len(view) < _LEAD.size + _CHECKSUM.size:
        raise SnapshotError("The snapshot is cut short.")
    if (version := _LEAD.unpack_from(view)[1]) != VERSION:
        raise SnapshotError(
            f"The snapshot has version {version}, and this release reads up to {VERSION}. Upgrade tfaai."
        )
    body = view[: -_CHECKSUM.size]
    if zlib.crc32(body) != _CHECKSUM.unpack(view[-_CHECKSUM.size :])[0]:
        raise SnapshotError("The snapshot is damaged or cut short: its checksum does not match.")
    return body


def _check_header(header: Header) -> None:
    counts = (header.seed, header.tick, *(header.next_ids[kind] for kind in KINDS))
    if not all(type(count) is int and 0 <= count < 2**64 for count in counts) or max(counts[2:]) >= 2**31:
        raise ValueError("a count is out of range")
    if type(header.time) is not float or not (0 <= header.time < math.inf and abs(header.residue) < 1):
        raise ValueError("its clock is out of range")


class _Reader:
    def __init__(self, body: memoryview) -> None:
        self.left = body

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.left):
            raise ValueError("it is shorter than its header says")
        taken, self.left = self.left[:size], self.left[size:]
        return taken

    def array(self, blank: Array, rows: int) -> Array:
        return np.frombuffer(self.take(rows * blank.nbytes), blank.dtype).reshape(rows, *blank.shape)

    def state(self, table: Rows, rows: int) -> dict[str, Array]:
        return {name: self.array(blank, rows) for name, blank in table.blanks.items()}
