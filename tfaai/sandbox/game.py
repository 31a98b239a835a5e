"""The game's state, as arrays that share its memory. The headers in sandbox/ state the tables and their rows."""

import re
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from tfaai._core import Sandbox, sandbox_rows
from tfaai.arrays import Array
from tfaai.sandbox.maps import Map

_SCALARS = {"double": "f8", "int32_t": "i4", "int64_t": "i8", "uint8_t": "?", "char": "S"}


def _fields(members: str) -> Iterator[tuple[str, str]]:
    """The names and types in C text such as `double x, y; char name[16];`."""
    for scalar, names in re.findall(r"(\w+) ([^;]+);", members):
        for name, length in re.findall(r"(\w+)(?:\[(\d+)\])?", names):
            yield name, _SCALARS[scalar] + length


def _row_type(members: str, size: int) -> np.dtype[Any]:
    """Its fields read as attributes."""
    laid_out = np.dtype(list(_fields(members)), align=True)
    if laid_out.itemsize != size:
        raise ImportError(f"NumPy and the C compiler disagree on the layout of {members}")
    return np.dtype((np.record, laid_out), align=True)


ROW_TYPES = {name: _row_type(members, size) for name, (members, size) in sandbox_rows().items()}


class Game(SimpleNamespace):
    """Has an array for each table, such as `bodies`, all zeros at first. They may be written between ticks."""

    sandbox: Sandbox

    def __init__(self, drawn: Map, **sizes: int) -> None:
        self.sandbox = Sandbox(
            **sizes,
            width=drawn.width,
            height=drawn.height,
            node_count=len(drawn.nodes),
            terrain=drawn.terrain.tobytes(),
            nearest_node=drawn.nearest_node.astype(np.int32).tobytes(),
            nodes=drawn.nodes.astype(np.int32).tobytes(),
            links=drawn.links.astype(np.int32).tobytes(),
        )
        memory = memoryview(self.sandbox)
        for name, row, start, shape in self.sandbox.tables():
            dtype = ROW_TYPES[row] if row in ROW_TYPES else np.dtype(_SCALARS[row])
            setattr(self, name, np.ndarray(shape, dtype, memory, start))


def bytes_of(table: Array) -> bytes:
    """Field by field, which leaves out the padding, since that differs between platforms."""
    if table.dtype.names is None:
        return table.tobytes()
    return b"".join(table[name].tobytes() for name in table.dtype.names)
