"""Reads a test file, with its brains, and checks all that can be known before it runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tfaai.errors import AssetError
from tfaai.loading.assets import read_asset, take_header
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Table, locate
from tfaai.loading.validation import validate
from tfaai.testing.brains import Brains, TestedBrain
from tfaai.testing.cases import check_case
from tfaai.testing.model import Case, TestFile


@dataclass(frozen=True)
class Suite:
    """A sound test file."""

    path: Path
    document: Table
    cases: Mapping[str, Case]  # each with what it takes from the file
    brains: Brains

    def brain_of(self, case: str, edit: str | None = None) -> TestedBrain:
        """The one that a case starts with, or an edit that one of its steps names."""
        return self.brains.get(edit or self.cases[case].brain or "", self.cases[case].params)

    def line_of(self, case: str) -> int:
        return locate(self.document, ("cases", case)).line


def load_suite(path: Path) -> Suite:
    return read_suite(path, Diagnostics())


def read_suite(path: Path, report: Diagnostics) -> Suite:
    """Raises `AssetError` with every problem."""
    report.root = document = read_asset(path, "test", report)
    file = validate(TestFile, take_header(document, "name"), report)
    if file is None:
        raise AssetError(report.problems)
    is_whole = not report.failed
    if is_whole and not file.cases:
        report.error(("cases",), "vacuous", "The file has no cases, so it tests nothing. Add one.")
    brains = Brains(path.parent, file.product, report)
    for name in file.cases:
        check_case(file, name, brains, report, is_whole)
    report.raise_errors()
    return Suite(path, document, {name: file.settled(case) for name, case in file.cases.items()}, brains)
