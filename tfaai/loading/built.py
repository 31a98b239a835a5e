"""Opens a .tfb, which `tfaai build` writes."""

from pathlib import Path

from tfaai import _core
from tfaai.codes import LARGEST_BRAIN
from tfaai.errors import SnapshotError
from tfaai.files import read_bytes, refusal

SUFFIX = ".tfb"


def is_built(path: Path) -> bool:
    """By its name or, since engines rename what they import, by its first bytes."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():  # to look into a pipe would use it up
            return False
        with path.open("rb") as file:
            return file.read(len(_core.BRAIN_MAGIC)) == _core.BRAIN_MAGIC
    except (OSError, ValueError):
        return False


def read_built(path: Path) -> _core.Brain:
    """The core checks it whole. Raises `AssetError`."""
    try:
        return _core.Brain(read_bytes(path, LARGEST_BRAIN))
    except SnapshotError as error:
        raise refusal(path, "unreadable", str(error)) from None


def source_in(built: _core.Brain, path: Path | str) -> str:
    source = built.describe()[2]
    if source is None:
        message = "This needs the brain's source, and it was built with --strip. Use its YAML, or build it without."
        raise refusal(path, "stripped", message)
    return source
