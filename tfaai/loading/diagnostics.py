"""Collects the problems of a document, so that all of them are reported at once."""

from collections.abc import Iterable

from tfaai.errors import AssetError, Problem, suggest
from tfaai.loading.document import Place, Table, locate
from tfaai.model import Where

MOST_PROBLEMS = 200
_HOMES = {"key": "in the contract", "verb": "one of the brain's verbs", "term": "a term of that key"}


class Diagnostics:
    def __init__(self) -> None:
        self.root = Table(Place("", 1, 1))  # the document that paths are followed in
        self.lost: set[str] = set()  # names whose declarations were reported, so that their uses are not
        self.complete = True  # false if a whole file is missing, and with it any number of names
        self._problems: dict[Problem, None] = {}

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._problems)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._problems)

    def extend(self, problems: Iterable[Problem]) -> None:
        self._problems.update(dict.fromkeys(problems))
        if len(self._problems) >= MOST_PROBLEMS and self.failed:
            last = self.problems[-1]
            message = f"Checking stopped after {MOST_PROBLEMS} problems. Fix these first."
            raise AssetError([*self.problems, Problem(last.file, last.line, last.column, "limit", message)])

    def at(self, place: Place, code: str, message: str) -> None:
        self.extend([Problem(*place, code, message)])

    def error(self, where: Where, code: str, message: str) -> None:
        self.at(locate(self.root, where, name=code == "misplaced"), code, message)

    def warn(self, where: Where, code: str, message: str) -> None:
        self.extend([Problem(*locate(self.root, where), code, message, "warning")])

    def unknown(self, where: Where, what: str, name: str, known: Iterable[str]) -> None:
        if self.lost.isdisjoint((name, *name.split("."))) and (self.complete or what == "field"):
            place = locate(self.root, where, name=where[-1:] == (name,))
            home = _HOMES.get(what, f"a known {what}")
            self.at(place, f"unknown-{what}", f"'{name}' is not {home}. {suggest(name, known)}")

    def raise_errors(self) -> None:
        if self.failed:
            raise AssetError(self.problems)
