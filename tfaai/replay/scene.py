"""Where everyone stood, for hosts that have positions. No decision depends on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfaai.api import scenery
from tfaai.arrays import Array
from tfaai.errors import SnapshotError

FIELDS = (*scenery.FIELDS, "label")
LARGEST_BODY_ID = 2**24  # poses are 32-bit floats
MOST_CELLS = 2**26  # frames x bodies, in a scene that is read whole


class SceneTooLargeError(SnapshotError):
    """The replay is sound, and all but its scene can be read."""


class Scene(NamedTuple):
    """`bodies[field]` is frames x `ids`, and NaN where a body is absent. A label indexes `labels`; -1 is none."""

    rows: tuple[str, ...]
    legend: dict[str, str]
    cell: float
    teams: tuple[str, ...]
    ids: Array
    labels: tuple[str, ...]
    bodies: dict[str, Array]


def gather(frames: int, drawn: Sequence[int], rows: Sequence[Array], labels: int) -> tuple[Array, dict[str, Array]]:
    """The ids and fields of a scene. A frame that was not drawn repeats the last one that was."""
    poses = np.concatenate(rows).reshape(-1, len(FIELDS))
    if len(drawn) != len(rows) or (np.diff([0, *drawn, frames - 1]) < 0).any():
        raise ValueError("its poses do not match its frames")
    if not _are_poses(poses) or not np.isin(poses[:, -1], np.arange(-1, labels)).all():
        raise ValueError("a pose is out of range")
    ids, places = np.unique(poses[:, 0], return_inverse=True)
    if frames * len(ids) > MOST_CELLS:
        raise SceneTooLargeError(f"The scene has more than {MOST_CELLS} poses. Record in shorter parts.")
    drawings = np.repeat(np.arange(1, len(rows) + 1), [len(row) // len(FIELDS) for row in rows])
    latest = np.searchsorted(drawn, np.arange(frames), side="right")
    table, bodies = np.full((len(rows) + 1, len(ids)), np.nan, np.float32), {}
    for name, values in list(zip(FIELDS, poses.T, strict=True))[1:]:  # one at a time, which halves the peak memory
        table[drawings, places] = values
        bodies[name] = table[latest]
    return ids.astype(np.int64), bodies


def _are_poses(table: Array) -> bool:
    return bool(np.isfinite(table).all() and (np.abs(table[:, 0]) < LARGEST_BODY_ID).all())
