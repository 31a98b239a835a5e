"""Turns a snapshot of version 1 into one of version 2 and, to verify a replay, back again.

Version 1 is the magic word, the version and the length of the header (both u32), the header as JSON, each brain's
source as JSON, each brain's world keys, squads and agents, and a CRC-32 of all that. core/src/snapshot.h has version 2.
"""

import json
import operator
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.brain import Brain, brain_of_source, loaded_of
from tfaai.codes import NONE, codes
from tfaai.errors import AssetError, SnapshotError
from tfaai.version1 import rows

MAGIC = b"TFAAISNP"
LEAD = MAGIC + struct.pack("<I", 1)
SCOPES = ("squad", "agent")
_KINDS = (*SCOPES, "crowd")
_WORD = struct.Struct("<I")
_HEADER = struct.Struct("<8sIQQdd4iII")  # with the magic word and the version
_KEY = struct.Struct("<4d4I")
_COHORT = struct.Struct("<3I")
_layouts_of = lru_cache(maxsize=16)(rows.layouts_of)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.left = memoryview(data)[: -_WORD.size]

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.left):
            raise ValueError("it is shorter than its header says")
        taken, self.left = self.left[:size], self.left[size:]
        return taken

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        return layout.unpack(self.take(layout.size))

    def rows(self, layout: rows.Layout, count: int) -> rows.Rows:
        return rows.unpack(self.take(operator.index(count) * rows.row_size(layout)), layout, count)


def upgrade(data: bytes, brain_of: Callable[[str], Brain] = brain_of_source) -> bytes:
    """The core then checks the result as it does any snapshot. Raises `SnapshotError`."""
    if len(data) < len(LEAD) + 2 * _WORD.size:
        raise SnapshotError("The snapshot is cut short.")
    if not data.startswith(LEAD) or _sealed([data[: -_WORD.size]]) != data:
        raise SnapshotError("The snapshot is damaged or cut short: its checksum does not match.")
    try:
        return _upgraded(_Reader(data), brain_of)
    except AssetError as error:
        raise SnapshotError(f"A brain in the snapshot does not load:\n{error}") from None
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, struct.error) as error:
        raise SnapshotError(f"The snapshot is not sound: {error}.") from None


def _upgraded(reader: _Reader, brain_of: Callable[[str], Brain]) -> bytes:
    reader.take(len(LEAD))
    header = json.loads(str(reader.take(*reader.unpack(_WORD)), "utf-8"))
    brains = [brain_of(str(reader.take(length), "utf-8")) for length, _, _ in header["brains"]]
    keys: dict[bytes, bytes] = {}
    cohorts, crowds = [], []
    for brain, (_, *counts) in zip(brains, header["brains"], strict=True):
        columns, built = _world_columns(brain), loaded_of(brain).core.data()
        values = np.frombuffer(reader.take(8 * len(columns))).tolist()
        keys = {key.name.encode(): _stored_key(key, value) for key, value in zip(columns, values, strict=True)} | keys
        cohorts += [_COHORT.pack(len(built), *counts), built]
        members = []
        for scope, count in zip(SCOPES, counts, strict=True):
            old, new = _layouts_of(brain, scope)
            arrays = rows.upgraded(reader.rows(old, count), new)
            cohorts += [array.tobytes() for array in arrays.values()]
            members.append(arrays[scope])
        crowds += _crowds(*members)
    if reader.left:
        raise ValueError("it has bytes left over")
    if sorted(crowds) != header["crowds"]:
        raise ValueError("its crowds are not those of its squads")
    clock, ids = (header[name] for name in ("seed", "tick", "time", "residue")), map(header["next_ids"].get, _KINDS)
    lead = _HEADER.pack(MAGIC, 2, *clock, 0, *ids, len(keys), len(brains))
    return _sealed([lead, *(keys[name] for name in sorted(keys)), *cohorts])


def downgrade(data: bytes, brains: Mapping[bytes, Brain]) -> bytes:
    """Takes what a world that plays as version 1 gives. `brains` has each of its brains by their bytes."""
    reader = _Reader(data)
    _, _, seed, tick, time, residue, _, *ids, key_count, brain_count = reader.unpack(_HEADER)
    values = dict(_read_keys(reader, key_count))
    sources, sizes, crowds, pieces = [], [], [], []
    for _ in range(brain_count):
        size, *counts = reader.unpack(_COHORT)
        brain = brains[bytes(reader.take(size))]
        sources.append(loaded_of(brain).definition.source.encode())
        sizes.append((len(sources[-1]), *counts))
        pieces.append(np.array([values[key.name] for key in _world_columns(brain)], "<f8").tobytes())
        members = []
        for scope, count in zip(SCOPES, counts, strict=True):
            old, new = _layouts_of(brain, scope)
            arrays = rows.convert(reader.rows(new, count), old)
            pieces += [array.tobytes() for array in arrays.values()]
            members.append(arrays[scope])
        crowds += _crowds(*members)
    header = {
        "seed": seed,
        "time": time,
        "residue": residue,
        "tick": tick,
        "next_ids": dict(zip(_KINDS, ids, strict=True)),
    }
    text = json.dumps(header | {"crowds": sorted(crowds), "brains": sizes}, separators=(",", ":")).encode()
    return _sealed([LEAD, _WORD.pack(len(text)), text, *sources, *pieces])


def _sealed(pieces: list[bytes]) -> bytes:
    body = b"".join(pieces)
    return body + _WORD.pack(zlib.crc32(body))


def _world_columns(brain: Brain) -> list[Column]:
    return [column for column in loaded_of(brain).columns if column.scope == "world"]


def _stored_key(key: Column, value: float) -> bytes:
    text = b"".join(name.encode() + b"\0" for name in (key.name, *key.values))
    kind, writer = codes("TYPE")[key.type], codes("BY")[key.writer]
    return _KEY.pack(key.low, key.high, key.default, value, kind, writer, len(key.values), len(text)) + text


def _read_keys(reader: _Reader, count: int) -> Iterator[tuple[str, float]]:
    for _ in range(count):
        _, _, _, value, _, _, _, size = reader.unpack(_KEY)
        yield bytes(reader.take(size)).partition(b"\0")[0].decode(), value


def _crowds(squads: Array, agents: Array) -> list[list[Any]]:
    """As the header lists them: [id, [first squad, first agent, squads, size]]."""
    found = []
    for crowd, first, count in zip(*np.unique(squads["home"], return_index=True, return_counts=True), strict=True):
        if crowd != NONE:
            own = agents["id"][agents["home"] == first]
            found.append([int(crowd), [int(squads["id"][first]), int(own[0]), int(count), len(own)]])
    return found
