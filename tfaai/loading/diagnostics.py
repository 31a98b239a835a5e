"""Collects the problems of a document, so that all of them are reported at once, and each only once."""

from collections.abc import Iterable

from tfaai.errors import AssetError, Problem, nearest, suggest
from tfaai.loading.document import Items, Place, Table, locate, value_at
from tfaai.model import Where

MOST_PROBLEMS = 200
# What a kind of name has to be, where "a known gene" would not say enough.
_HOMES = {
    "key": "in the contract",
    "verb": "one of the brain's verbs",
    "conclusion": "one of the system's terms or values",
    "field": "a field here",
    "name": "a key or a parameter",
    "parameter": "declared in the graph's 'params'",
    "sibling": "a state of this level",
    "inherited": "in the base graph, so null cannot remove it",
}
_DECLARED_UNDER = {
    "role": "Roles are declared under 'roles'.",
    "event": "An event is known by an edge that listens for it, or from the brain's 'events'.",
}
_CODES = {"sibling": "state", "inherited": "state", "name": "key"}


class Diagnostics:
    def __init__(self) -> None:
        self.root = Table(Place("", 1, 1))  # the document that paths are followed in
        self.lost: set[str] = set()  # names whose declarations were reported, so that their uses are not
        self.blind: set[str] = set()  # kinds of name, such as "key", whose declarations are in a file that is not here
        self.version = 1  # of the first file, as which all is read
        self.old_places: set[Place] = set()  # where a newer brain holds what a file of version 1 wrote
        self.parameters: dict[str, Place] = {}  # the brain's
        self.graph_parameters: dict[str, Place] = {}  # those of its graphs of version 2
        self._problems: dict[Problem, None] = {}
        self._dangling: set[tuple[Place, str, str]] = set()

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._problems)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._problems)

    def extend(self, problems: Iterable[Problem]) -> None:
        """Raises `AssetError` with all so far at a `limit` problem, since going on could take any amount of time."""
        problems = list(problems)
        self._problems.update(dict.fromkeys(problems))
        if any(problem.code == "limit" for problem in problems):
            raise AssetError(self.problems)
        if len(self._problems) >= MOST_PROBLEMS and self.failed:
            last = self.problems[-1]
            message = f"Checking stopped after {MOST_PROBLEMS} problems. Fix these first."
            self.at(Place(last.file, last.line, last.column + 1), "limit", message)

    def at(self, place: Place, code: str, message: str) -> None:
        self.extend([Problem(*place, code, message)])

    def error(self, where: Where, code: str, message: str) -> None:
        self.at(locate(self.root, where, name=code == "misplaced"), code, message)

    def warn(self, where: Where, code: str, message: str) -> None:
        self.extend([Problem(*locate(self.root, where), code, message, "warning")])

    def unknown(self, where: Where, what: str, name: str, known: Iterable[str], of: str = "") -> None:
        self.unknown_at(locate(self.root, where, name=where[-1:] == (name,)), what, name, known, of)

    def unknown_at(self, place: Place, what: str, name: str, known: Iterable[str], of: str = "") -> None:
        is_parameter = name[:1] == "$" and self.version > 1
        is_excused = (
            what in self.blind
            or (is_parameter and "parameter" in self.blind)
            or not self.lost.isdisjoint((name, *name.split(".")))
        )
        if not is_excused and (place, name, of) not in self._dangling:  # finding the nearest name is slow
            self._dangling.add((place, name, of))
            home = f"a {what} of '{of}'" if of else _HOMES.get(what, f"a known {what}")
            advice = "Declare it there." if name[:1] == "$" and what == "parameter" else suggest(name, known)
            if is_parameter and what == "parameter" and not of:
                home = "a parameter, and no key can stand here, since this is fixed when the brain loads"
                advice = self._parameter_advice(name)
            elif self.version > 1 and what in _DECLARED_UNDER:
                advice += f" {_DECLARED_UNDER[what]}"
            self.at(place, f"unknown-{_CODES.get(what, what)}", f"'{name}' is not {home}. {advice}")

    def _parameter_advice(self, name: str) -> str:
        meant = nearest(name[1:], [*self.parameters, *self.graph_parameters])
        return f"Did you mean '${meant}'?" if meant else "Write the value, or declare it under 'params'."

    def is_old(self, where: Where) -> bool:
        if self.version == 1 or not self.old_places:
            return self.version == 1
        value = value_at(self.root, where)
        return self.is_old_at(value.place if isinstance(value, Table | Items) else locate(self.root, where))

    def is_old_at(self, place: Place) -> bool:
        return self.version == 1 or place in self.old_places

    def intact(self, where: Where) -> bool:
        value = value_at(self.root, where)
        return not (isinstance(value, Table) and value.damaged)

    def raise_errors(self) -> None:
        if self.failed:
            raise AssetError(self.problems)
