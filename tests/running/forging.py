"""Opens up the bytes of a snapshot, which core/src/snapshot.h describes."""

import struct
import zlib

from tfaai.brain import loaded_of
from tfaai.version1 import rows

NEXT_AGENT_ID = 52  # where it lies in the header


def resealed(data):
    return bytes(data[:-4]) + struct.pack("<I", zlib.crc32(data[:-4]))


def stored_rows(data, brain):
    """One brain's arrays, by scope and then by name. They are views, so to change one changes a bytearray."""
    built = loaded_of(brain).core.data()
    start = data.index(built)
    counts, at, found = struct.unpack_from("<2I", data, start - 8), start + len(built), {}
    for scope, count in zip(("squad", "agent"), counts, strict=True):
        _, layout = rows.layouts_of(brain, scope)
        found[scope] = rows.unpack(memoryview(data)[at:], layout, count)
        at += count * rows.row_size(layout)
    return found
