"""Tables of numbers, made small enough to embed in a page. `page/source.js` reads them back."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from tfaai.arrays import Array

LARGEST_CELL = 2.0**50  # JavaScript's whole numbers are exact to 2**53, and a difference and its sign take two bits


def deflate(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 4)).decode()


def pack(table: Array, scales: Sequence[float]) -> dict[str, Any]:
    """`table` is channels x rows. Each channel is kept to 1 / its scale, and what is not finite becomes absent.

    Cells are stored as differences, low bytes first, so that a channel that holds still costs next to nothing.
    """
    known = np.isfinite(table)
    table = np.where(known, table, 0.0)
    peaks = np.abs(table).max(axis=1, initial=1.0)
    fitted = np.minimum(scales, 10.0 ** np.floor(np.log10(LARGEST_CELL / peaks)))
    cells = np.rint(table * fitted[:, None]).astype(np.int64)
    absent = int(cells.min(initial=0)) - 1
    cells[~known] = absent
    steps = np.diff(cells.ravel(), prepend=0)
    coded = ((steps << 1) ^ (steps >> 63)).astype("<u8")
    width = max(1, (int(coded.max(initial=0)).bit_length() + 7) // 8)
    usual = float(np.median(fitted))
    return {
        "rows": table.shape[1],
        "width": width,
        "absent": absent,
        "scale": usual,
        "scales": {channel: scale for channel, scale in enumerate(fitted.tolist()) if scale != usual},
        "data": deflate(coded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()),
    }
