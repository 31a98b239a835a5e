"""Records a served world to a file whose name the server chooses."""

import re
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from tfaai.api.recording import ReplayFile
from tfaai.api.world import World, link_of
from tfaai.errors import TfaaiError
from tfaai.server.replies import Recorded


def prepare_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TfaaiError(f"{path} cannot be used as the folder for replays: {error.strerror}.") from None
    return path


class Recorder:
    """Nothing here raises. A failure ends the recording, and is printed and kept for the world's status."""

    def __init__(self, name: str) -> None:
        self.error: str | None = None  # of the latest recording
        self._name = name
        self._file: ReplayFile | None = None

    @property
    def is_open(self) -> bool:
        return self._file is not None and self._file.is_open

    def start(self, world: World, folder: Path) -> None:
        self.error = self._file = None
        try:
            path = _new_file(folder, self._name)
        except OSError as error:
            return self._fail(TfaaiError(f"{folder} cannot be written: {error.strerror}. The world is not recording."))
        try:
            self._file = ReplayFile(link_of(world), path)
            self._file.on_failure = self._fail
        except TfaaiError as error:
            with suppress(OSError):
                path.unlink()
            self._fail(error)

    def flush(self) -> None:
        if self._file:
            self._file.flush()

    def stop(self) -> None:
        if self._file:
            self._file.close()

    def report(self) -> Recorded | None:
        report: Recorded = {"file": self._file.path.name if self._file else None, "open": self.is_open}
        if self.error:
            report["error"] = self.error
        return report if self._file or self.error else None

    def _fail(self, error: TfaaiError) -> None:
        self.error = str(error)
        with suppress(OSError):  # the log may be on the disk that is full
            print(f"warning: {error}", file=sys.stderr, flush=True)


def _new_file(folder: Path, name: str) -> Path:
    """NAME.0001.replay and so on. It is made at once, so that not even another server can take the same."""
    folder.mkdir(parents=True, exist_ok=True)  # it may have been cleared away
    found = (re.fullmatch(rf"{name}\.([0-9]{{1,9}})\.replay", file.name) for file in folder.iterdir())
    numbers = count(max((int(each[1]) for each in found if each), default=0) + 1)
    while True:
        with suppress(FileExistsError):
            (path := folder / f"{name}.{next(numbers):04}.replay").touch(exist_ok=False)
            return path
