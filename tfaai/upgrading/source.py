"""Edits a file's text in place, so that its comments, quotes, line ends and encoding stay as they are."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events

from tfaai.files import plain_text, read_bytes, read_text, refusal
from tfaai.loading.document import Place
from tfaai.loading.parsing import LARGEST_FILE, tidied
from tfaai.loading.upgrading import brackets_for

# Each keeps a byte-order mark as a character.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s+(?:#.*\s+)*)*")
_NULL = re.compile(r" *:(?:\s*(?:~|null\b(?! *:)))?", re.IGNORECASE)
_ESCAPE = r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\x..|\\u....|\\U........|\\[\s\S]"
_CHARACTER = {'"': re.compile(rf"{_ESCAPE}|\S"), "'": re.compile(r"''|\S"), "": re.compile(r"\S")}


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Layout(NamedTuple):
    """The parser's events, which know where they start and end."""

    root: Any
    values: dict[tuple[int, ...], Any]  # by line and column
    anchored: dict[Any, Any]  # what each alias stands for


class Source:
    """Offsets count the text as it is parsed, and are turned into those of the file only at the end."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.text = read_text(path, LARGEST_FILE)
        self._written, self._encoding = _decoded(read_bytes(path, LARGEST_FILE), self.text, path)
        self._parsed = tidied(self.text, path)
        self._edits: set[Edit] = set()  # aliases may ask for one edit several times

    def replace(self, place: Place, text: str) -> None:
        """The whole of the value that starts here."""
        value = self._layout.values[place.line, place.column]
        self._edits.add(Edit(self._start_of(value), value.end_mark.index, text))

    def fill(self, name: Place, text: str) -> None:
        """Give a value to the entry whose name starts here, and whose value is null or left out."""
        start = self._value_at(name).end_mark.index
        found = _NULL.match(self._parsed, start)
        self._edits.add(Edit(start, found.end() if found else start, f": {text}"))

    def add_brackets(self, place: Place, rule: str) -> None:
        """To the rule that starts here. `rule` is its text once the quotes, escapes and folding are undone."""
        written = self._characters(self._value_at(place))
        spans = dict(zip((index for index, char in enumerate(rule) if not char.isspace()), written, strict=True))
        for index, bracket in brackets_for(rule):
            offset = spans[index][0] if bracket == "(" else spans[index - 1][1]
            self._edits.add(Edit(offset, offset, bracket))

    def add_entry(self, name: Place, value: Place, entry: str) -> None:
        """After the entry whose name and value start here, and set out as that is."""
        start, end = self._value_at(name).start_mark.index, self._layout.values[value[1:]].end_mark.index
        before = self._parsed[self._parsed.rfind("\n", 0, start) + 1 : start]
        line_end = next(iter(re.findall(r"\r\n|\r|\n", self._written)), "\n")
        line = self._lines()[self._parsed.count("\n", 0, start)]
        indent = re.split(r"[^ \t]", line, maxsplit=1)[0]
        if self._layout.root.flow_style:
            self._edits.add(Edit(end, end, f", {entry}" if before.strip() else f",{line_end}{indent}{entry}"))
        else:
            end += len(self._parsed[end:].partition("\n")[0])  # past a comment
            self._edits.add(Edit(end, end, f"{line_end}{indent}{entry}"))

    def is_quoted(self, place: Place) -> bool:
        return bool(self._value_at(place).style == '"')

    def edited(self) -> tuple[str, bytes]:
        """The new text, as `read_text` would give it, and the new file."""
        lines = self._lines()
        starts = [0, *(found.end() for found in re.finditer("\n", self._parsed))]
        written_starts = list(accumulate(map(len, lines), initial=len(self._written) - sum(map(len, lines))))

        def offset_in_file(offset: int) -> int:
            row = bisect_right(starts, offset) - 1
            return written_starts[row] + self._column_in(lines[row].rstrip("\r\n\x1a"), offset - starts[row])

        parts, done = [], 0
        for edit in sorted(self._edits):
            parts += [self._written[done : offset_in_file(edit.start)], edit.text]
            done = offset_in_file(edit.end)
        text = "".join([*parts, self._written[done:]])
        # A role from another file may be one that Windows-1252 cannot spell.
        try:
            return plain_text(text), text.encode(self._encoding)
        except UnicodeEncodeError:
            raise refusal(self._path, "upgrade", "Its encoding cannot spell its roles. Save it as UTF-8.") from None

    def _lines(self) -> list[str]:
        return _LINE.findall(self._written.lstrip("\ufeff"))

    def _column_in(self, line: str, column: int) -> int:
        """Tidying joins accents to their letters, and drops characters that have no width."""

        def width(count: int) -> int:
            return len(tidied(f"{line[:count]}.", self._path)) - 1

        return column if line.isascii() else bisect_right(range(len(line) + 1), column, key=width) - 1

    @cached_property
    def _layout(self) -> Layout:
        return _layout_of(self._parsed)

    def _value_at(self, place: Place) -> Any:
        """For an alias, its anchor's value."""
        value = self._layout.values[place.line, place.column]
        return self._layout.anchored.get(value, value)

    def _start_of(self, value: Any) -> int:
        found = _ANCHOR_AND_TAG.match(self._parsed, value.start_mark.index, value.end_mark.index)
        return found.end() if found else value.start_mark.index

    def _characters(self, scalar: Any) -> Iterator[tuple[int, int]]:
        """Where each character of a text that is not a space was written."""
        start, quote = self._start_of(scalar), scalar.style if scalar.style in ("'", '"') else ""
        start = self._parsed.index("\n", start) if scalar.style in ("|", ">") else start + len(quote)
        for found in _CHARACTER[quote].finditer(self._parsed, start, scalar.end_mark.index - len(quote)):
            if quote != '"' or not _is_escaped_space(found[0]):
                yield found.span()


def _layout_of(text: str) -> Layout:
    with warnings.catch_warnings(action="ignore"):
        stream = list(YAML(typ="safe", pure=True).parse(text))
    layout = Layout(next(event for event in stream if isinstance(event, events.MappingStartEvent)), {}, {})
    anchors: dict[str, Any] = {}
    opened: list[Any] = []
    for event in stream:
        if isinstance(event, events.CollectionStartEvent):
            opened.append(event)
        elif isinstance(event, events.CollectionEndEvent):
            opened.pop().end_mark = event.end_mark
        if isinstance(event, events.NodeEvent):
            layout.values[event.start_mark.line + 1, event.start_mark.column + 1] = event
            if isinstance(event, events.AliasEvent):
                layout.anchored[event] = anchors[event.anchor]
            elif event.anchor:
                anchors[event.anchor] = event
    return layout


def _is_escaped_space(written: str) -> bool:
    if len(written) == 2:
        return written[1].isspace() or written[1] in "tnvfrN_LP"
    return 2 < len(written) <= 10 and chr(int(written[2:], 16)).isspace()


def _decoded(data: bytes, text: str, path: Path) -> tuple[str, str]:
    """The file with its mark and its own line ends, and the encoding in which it reads as `text`."""
    for encoding in _ENCODINGS:
        try:
            written = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if plain_text(written) == text:
            return written, encoding
    raise refusal(path, "unreadable", f"'{path.name}' changed while it was read. Try again.")
