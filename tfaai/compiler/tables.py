"""Gathers the rows of a .tfb, and writes its bytes. The tables, fields and kinds are the core's own list."""

import hashlib
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from tfaai import _core
from tfaai.codes import NONE, SCOPES

_FORMATS = {"whole": "<i4", "link": "<i4", "span": "<i4", "real": "<f8", "mark": "<u8"}


class Span(NamedTuple):
    first: int = 0
    stop: int = 0


class _Field(NamedTuple):
    number: int
    kind: str


_BLANKS = {"span": Span(), "link": NONE}  # any other is 0
_NUMBERS = {table.lower(): number for table, number, *_ in _core.TABLE_FIELDS}
_FIELDS: dict[str, dict[str, _Field]] = defaultdict(dict)
for _table, _, _name, _number, _kind in _core.TABLE_FIELDS:
    _FIELDS[_table.lower()][_name] = _Field(_number, _kind)


def spelled(text: str) -> bytes:
    """As the core takes text: UTF-8, with C0 80 for a zero."""
    return text.encode(errors="replace").replace(b"\0", b"\xc0\x80")


def mark_of(value: object) -> int:
    """A hash of something whose `repr` is the same on every run."""
    return int.from_bytes(hashlib.sha256(ascii(value).encode()).digest()[:8], "little")


class Part:
    """The tables of the brain itself, or those of one of its graphs. A field that a row leaves out is blank."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = defaultdict(int)
        self._cells: dict[tuple[str, str], list[tuple[int, Any]]] = defaultdict(list)  # runs, each with its first row

    def count(self, table: str) -> int:
        return self._counts[table]

    def add(self, table: str, **fields: Any) -> int:
        """Returns the row's number."""
        return self.extend(table, [fields]).first

    def extend(self, table: str, rows: Iterable[Mapping[str, Any]]) -> Span:
        listed = list(rows)
        fields = {field for row in listed for field in row}
        blanks = {field: _BLANKS.get(_FIELDS[table][field].kind, 0) for field in fields}
        return self.add_columns(table, **{field: [row.get(field, blanks[field]) for row in listed] for field in fields})

    def add_columns(self, table: str, **columns: Any) -> Span:
        first = self._counts[table]
        for field, values in columns.items():
            self._cells[table, field].append((first, values))
            self._counts[table] = first + len(values)
        return Span(first, self._counts[table]) if self._counts[table] > first else Span()

    def encode(self, part: int) -> Iterable[bytes]:
        for table in sorted((table for table, rows in self._counts.items() if rows), key=_NUMBERS.__getitem__):
            columns = [(field.number, self._column(table, name)) for name, field in _FIELDS[table].items()]
            kept = columns[:1] + [(number, data) for number, data in columns[1:] if data.strip(b"\0")]
            yield struct.pack("<HHII", _NUMBERS[table], part, self._counts[table], len(kept))
            yield from (struct.pack("<I", number) + data for number, data in sorted(kept))

    def _column(self, table: str, name: str) -> bytes:
        kind, rows = _FIELDS[table][name].kind, self._counts[table]
        column = np.zeros((rows, 2) if kind == "span" else rows, _FORMATS[kind])
        for first, values in self._cells[table, name]:
            if len(values):
                column[first : first + len(values)] = np.array(values, column.dtype)
                if kind == "link":
                    column[first : first + len(values)] += 1
        return column.tobytes()


class Tables(Part):
    def __init__(self) -> None:
        super().__init__()
        self.graphs = {"squad": Part(), "agent": Part()}
        self._texts: dict[str, int] = {}

    def text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def add_names(self, table: str, names: Iterable[str]) -> Span:
        return self.add_columns(table, name=[self.text(name) for name in names])

    def to_bytes(self) -> bytes:
        text = b"".join(spelled(text) + b"\0" for text in self._texts)
        pieces = [_core.BRAIN_MAGIC, struct.pack("<II", _core.BRAIN_VERSION, len(text)), text, *self.encode(0)]
        for scope, graph in self.graphs.items():
            pieces += graph.encode(SCOPES[scope])
        body = b"".join(pieces)
        return body + struct.pack("<I", zlib.crc32(body))
