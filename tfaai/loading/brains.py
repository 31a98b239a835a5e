"""Loads a brain from its files, or from the text that a snapshot carries."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tfaai.errors import AssetError
from tfaai.files import plain_text, refusal
from tfaai.loading.assets import check_header, find_asset, read_asset, take_header
from tfaai.loading.built import is_built, read_built, source_in
from tfaai.loading.definition import Definition, define
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Place, Placed, Table, depth_of
from tfaai.loading.including import DECLARED_BY, DEEPEST_BRAIN, Includer
from tfaai.loading.locks import check_lock, lock_of
from tfaai.loading.models import BrainModel
from tfaai.loading.parsing import LARGEST_FILE, parse_text
from tfaai.loading.validation import validate

_STAND_INS = {"name": "unnamed", "product": "unnamed", "agent": {"states": {"idle": {}}}}


def read_brain(name: str | Path, report: Diagnostics) -> Definition:
    """Raises `AssetError` with every problem if any is an error. Warnings stay in the report."""
    path = find_asset(name, "brain")
    with _with_every_problem(report):
        if is_built(path):
            return brain_from_source(source_in(read_built(path), path), str(path), report)
        return brain_from_document(read_asset(path, "brain", report), report)


def brain_from_text(text: str) -> Definition:
    """Reads no file: `text` is a brain in YAML or JSON that names no other."""
    text, report = plain_text(text), Diagnostics()
    path = Path("<text>.json" if re.match(r'\s*\{\s*"', text) else "<text>")
    if len(text.encode()) > LARGEST_FILE:
        raise refusal(path, "limit", f"The text is larger than {LARGEST_FILE // 2**20} MB.")
    with _with_every_problem(report):
        document = check_header(parse_text(text, path, report), path, "brain", report)
        return brain_from_document(document, report, alone=True)


def brain_from_document(document: Table, report: Diagnostics, alone: bool = False) -> Definition:
    report.root = take_header(document)
    Includer(document, report, alone).brain(document)
    return _defined(document, report)


def brain_from_source(source: str, file: str = "<snapshot>", report: Diagnostics | None = None) -> Definition:
    """Reads no file: `source` is a `Definition.source`, and `file` what holds it."""
    document = Table(Place(file, 1, 1))
    try:
        fields = json.loads(source)
        if depth_of(fields) > DEEPEST_BRAIN:
            raise RecursionError
        json.dumps(fields, ensure_ascii=False).encode()  # JSON can spell half a surrogate pair, which is no text
        for name, value in fields.items():
            document.put(name, value, Placed(document.place, document.place))
    except (ValueError, AttributeError, RecursionError):
        raise refusal(document.place.file, "syntax", "The brain is not a JSON object.") from None
    return _defined(document, report or Diagnostics())


def locked_contract(document: Table) -> Path | None:
    """The lock beside the brain's contract file, if it has both."""
    contract = document.get("contract")
    if not isinstance(contract, Table) or contract.place.file == document.place.file:
        return None
    lock = lock_of(Path(contract.place.file))
    return lock if lock.is_file() else None


@contextmanager
def _with_every_problem(report: Diagnostics) -> Iterator[None]:
    """A problem that stops the reading is raised with those that were found before it."""
    try:
        yield
    except AssetError as error:
        raise AssetError(sorted({*report.problems, *error.problems})) from None


def _defined(document: Table, report: Diagnostics) -> Definition:
    model = validate(BrainModel, document, report)
    if model is None:  # a required field is missing or was dropped; the rest can still be checked
        for field in _STAND_INS.keys() - document.keys():
            document.put(field, _STAND_INS[field], Placed(document.place, document.place))
            report.blind.update(DECLARED_BY["graph"] if field == "agent" else ())
        model = validate(BrainModel, document, report)
    if model is None:
        raise AssetError(report.problems)
    if lock := locked_contract(document):
        check_lock(lock, model.contract.keys, ("contract", "keys"), report)
    definition = define(model, report)
    report.raise_errors()
    return definition
