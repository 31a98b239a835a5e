"""Packs rows of numbers that change little from one to the next, without loss.

The bytes are the number of rows and each row's length, a bit for each cell that differs from the one above it, and the
XOR of each such pair. Cells go column by column and their bytes plane by plane, which puts like beside like for zlib.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from tfaai.native import Array
from tfaai.runtime.replay.container import LARGEST_SECTION


def pack_rows(rows: Sequence[Array], dtype: DTypeLike) -> bytes:
    size, lengths = np.dtype(dtype).itemsize, [len(row) for row in rows]
    table = np.zeros((len(rows) + 1, max(lengths, default=0)), dtype)
    for place, row in enumerate(rows, 1):
        table[place, : len(row)] = row
    bits = table.view(f"<u{size}")
    changes = (bits[1:] ^ bits[:-1]).T
    changed = changes != 0
    planes = changes[changed].view(np.uint8).reshape(-1, size).T
    return np.array([len(rows), *lengths], "<u4").tobytes() + np.packbits(changed).tobytes() + planes.tobytes()


def unpack_rows(data: bytes, dtype: DTypeLike) -> list[Array]:
    """Raises `ValueError` if the bytes are not packed rows."""
    size, count = np.dtype(dtype).itemsize, int.from_bytes(data[:4], "little")
    lengths = np.frombuffer(data, "<u4", count, 4).tolist()
    width, start = max(lengths, default=0), 4 + 4 * count
    if count * width * size > LARGEST_SECTION:
        raise ValueError("a section is too large")
    mask = np.frombuffer(data, np.uint8, -(-count * width // 8), start)
    planes = np.frombuffer(data[start + len(mask) :], np.uint8).reshape(size, -1)
    changes = np.zeros(count * width, f"<u{size}")
    changes[np.unpackbits(mask, count=count * width).view(np.bool_)] = planes.T.copy().view(changes.dtype)[:, 0]
    table = np.bitwise_xor.accumulate(changes.reshape(width, count), axis=1).T.copy().view(dtype)
    return [row[:length] for row, length in zip(table, lengths, strict=True)]
