"""Writes replays as core/src/replay.h describes them, with whatever sections a test wants."""

import struct
import zlib

import msgpack
import numpy as np

import tfaai
from tfaai.replay import container


def blocks_of(path):
    """With their sections unpacked."""
    return [container.Block(*map(container.unpack, block)) for block in container.read_blocks(path).blocks]


def write_blocks(path, blocks, version=container.VERSION):
    path.write_bytes(container.MAGIC + struct.pack("<I", version) + b"".join(map(_framed, blocks)) + container.END)
    return path


def _framed(block):
    body = b"".join(struct.pack("<I", len(packed)) + packed for packed in map(zlib.compress, block))
    head = struct.pack("<II", len(body), zlib.crc32(body))
    return head + struct.pack("<I", zlib.crc32(head)) + body


def rewritten(path, **sections):
    """Replace sections of the last block, under checksums that match."""
    blocks = blocks_of(path)
    blocks[-1] = blocks[-1]._replace(**{name: edit(getattr(blocks[-1], name)) for name, edit in sections.items()})
    return tfaai.load_replay(write_blocks(path, blocks))


def repacked(edit):
    """Turns an edit of an outline or of acts into an edit of their section."""
    return lambda data: msgpack.packb(edit(msgpack.unpackb(data)))


def one_pose(numbers):
    """A section of poses with one row, in which no number is 0."""
    row = np.array(numbers, "<f4")
    planes = row.view(np.uint8).reshape(-1, 4).T
    return struct.pack("<II", 1, len(row)) + np.packbits(np.ones(len(row), bool)).tobytes() + planes.tobytes()
