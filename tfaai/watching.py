"""Notices when a file that some work has read is saved again."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tfaai.files import on_read

POLL = 0.1  # seconds; a file must also hold still for this long, since editors save in several steps


class Stamp(NamedTuple):
    written: float  # seconds of the wall clock
    changed: float  # which no editor can set back
    size: int
    inode: int


class Watch:
    """Goes by name, so it follows a file that an editor replaces, and one that is not there yet."""

    def __init__(self) -> None:
        self._stamps: dict[Path, Stamp | None] = {}

    def __contains__(self, path: Path) -> bool:
        return path in self._stamps

    @contextmanager
    def reading(self, *paths: Path) -> Iterator[None]:
        """From now on, watch these, and whatever this thread reads or tries to read within the block."""
        stamps = _stamps(paths)

        def note(path: Path) -> None:
            stamps.setdefault(path, stamp_of(path))  # as it was before it was read, so that no save is missed

        try:
            with on_read(note):
                yield
        finally:
            self._stamps = stamps

    def polls(self, stop: threading.Event) -> Iterator[bool]:
        """At each poll, whether something has been saved since the last `reading`."""
        seen = self._stamps
        while not stop.wait(POLL):
            before, seen = seen, _stamps(self._stamps)
            yield seen != self._stamps and seen == before


def stamp_of(path: Path) -> Stamp | None:
    """None for a file that is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp(status.st_mtime, status.st_ctime, status.st_size, status.st_ino)


def _stamps(paths: Iterable[Path]) -> dict[Path, Stamp | None]:
    return {path: stamp_of(path) for path in paths}
