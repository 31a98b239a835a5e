"""Finds an asset file and checks its header."""

import re
from pathlib import Path
from typing import Any

from tfaai.errors import AssetError, Problem, suggest
from tfaai.files import BUNDLE, refusal
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Table
from tfaai.loading.models import FORMAT_VERSION
from tfaai.loading.parsing import parse_file

SUFFIXES = (".yaml", ".yml", ".json")


def is_path(value: Any) -> bool:
    return isinstance(value, str) and value.lower().endswith(SUFFIXES)


def bundled(kind: str) -> dict[str, Path]:
    """The bundled assets of a kind, by names such as `monster/pack`."""
    files = sorted((BUNDLE / "assets").glob(f"*/*.{kind}.yaml"))
    return {f"{file.parent.name}/{file.name.removesuffix(f'.{kind}.yaml')}": file for file in files}


def find_asset(name: str | Path, kind: str, folder: Path = Path()) -> Path:
    """The file that a path or a bundled name means."""
    path = folder / name
    if is_path(str(name)) or _is_file(path):
        return path if _is_file(path) else folder / str(name).replace("\\", "/")
    known = bundled(kind)
    if (portable := str(name).replace("\\", "/")) in known:
        return known[portable]
    raise refusal(name, "unreadable", f"'{name}' is neither a file nor a bundled {kind}. {suggest(name, known)}")


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def read_asset(path: Path, kind: str | None, report: Diagnostics) -> Table:
    """The file's document, of this kind if one is given. `take_header` then removes what a model does not hold."""
    document = parse_file(path, report)
    if not isinstance(document, Table) or not isinstance(document.get("kind"), str):
        raise refusal(path, "header", f"An asset starts with its kind and version. Add 'kind: {kind or 'brain'}'.")

    def refuse(field: str, message: str) -> AssetError:
        place = document.places[field].value if field in document else document.place
        return AssetError([Problem(*place, "header", message)])

    if kind and document["kind"] != kind:
        raise refuse("kind", f"A {kind} is needed here, but this is a '{document['kind']}'. Check the path and kind.")
    version = document.get("version")
    if type(version) is int and version > FORMAT_VERSION:
        raise refuse("version", f"Version {version} is newer than this release reads. Upgrade tfaai.")
    if version != FORMAT_VERSION or isinstance(version, bool):
        report.extend(
            refuse("version", f"The version is missing or wrong. Write 'version: {FORMAT_VERSION}'.").problems
        )
    if not isinstance(product := document.get("product"), str) or not re.fullmatch(r"\w[\w.-]*", product):
        report.extend(refuse("product", "Every file names its product, in one word. Add 'product: NAME'.").problems)
        report.lost.add("product")
        document.pop("product", None)
    return document


def take_header(document: Table, *fields: str) -> Table:
    for field in ("kind", "version", "$schema", *fields):
        document.pop(field, None)
    return document
