"""Snapshots of states that no short history leads to. core/src/snapshot.h has the layout."""

import struct
import zlib

import tfaai

NEXT_IDS = {"squad": 48, "agent": 52, "crowd": 56}  # offsets


def resealed(data):
    return bytes(data[:-4]) + struct.pack("<I", zlib.crc32(data[:-4]))


def after_spawns(kind, count):
    """Of an empty world that has given out so many ids."""
    data = bytearray(tfaai.World().snapshot())
    struct.pack_into("<i", data, NEXT_IDS[kind], count)
    return resealed(data)
