"""Leaves a replay of a case."""

import re
from itertools import count
from pathlib import Path

from tfaai.api.recording import Recording
from tfaai.api.world import World
from tfaai.testing.reading import Suite
from tfaai.testing.running import Observer, run_case
from tfaai.testing.stage import Stage

LONGEST_STEM = 60  # characters, which take up to 240 bytes of a file name's 255


class ReplayFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: set[str] = set()

    def record(self, suite: Suite, name: str) -> Path:
        """Runs the case again. A replay of an earlier run is replaced, and one of this run never is."""
        stem = re.sub(r"[^\w.-]+", "_", f"{suite.path.stem.removesuffix('.test')}.{name}")[:LONGEST_STEM].strip(".")
        stems = (stem if number == 1 else f"{stem}.{number}" for number in count(1))
        stem = next(stem for stem in stems if stem.casefold() not in self._taken)
        self._taken.add(stem.casefold())
        self._folder.mkdir(parents=True, exist_ok=True)
        recorder = _Recorder(self._folder / f"{stem}.replay")
        try:
            run_case(suite, name, recorder)
        finally:
            recorder.close()
        return recorder.path


class _Recorder(Observer):
    """A save that is opened with a patch is a new world, so the replay starts again there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._world: World | None = None
        self._recording: Recording | None = None

    def begin(self, stage: Stage) -> None:
        if self._recording is None or stage.world is not self._world:
            self.close()
            self._world, self._recording = stage.world, stage.world.record(self.path)
        for name in (*stage.squads, *stage.agents):
            self._recording.name(stage[name], name)

    def close(self) -> None:
        if self._recording:
            self._recording.close()
