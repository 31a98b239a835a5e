"""Splits a file in fuzzylite's language into sections and fields, each with its line."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from tfaai.errors import suggest
from tfaai.files import read_text, refusal
from tfaai.loading.diagnostics import Diagnostics
from tfaai.loading.document import Place
from tfaai.loading.parsing import LARGEST_FILE

T = TypeVar("T")
_VARIABLE = ("description", "enabled", "range", "lock-range", "term")
_FIELDS = {
    "Engine": ("description",),
    "InputVariable": _VARIABLE,
    "OutputVariable": (*_VARIABLE, "aggregation", "defuzzifier", "default", "lock-previous"),
    "RuleBlock": ("description", "enabled", "conjunction", "disjunction", "implication", "activation", "rule"),
}
_HEADINGS = {kind.lower(): kind for kind in _FIELDS}
_OLDER_NAMES = {"accumulation": "aggregation", "lock-valid": "lock-previous"}


class FllError(Exception):
    """What is wrong with one line."""

    code = "syntax"


class UnsupportedError(FllError):
    code = "unsupported"

    def __init__(self, feature: str, advice: str) -> None:
        super().__init__(f"{feature} is not supported. {advice}")


class Line(NamedTuple):
    text: str
    place: Place


@contextmanager
def reporting(place: Place, report: Diagnostics) -> Iterator[None]:
    try:
        yield
    except FllError as error:
        report.at(place, error.code, str(error))


def number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise FllError(f"'{word[:80]}' is not a number. Write decimals with a point.") from None


def choose(word: str, choices: Mapping[str, T], what: str) -> T:
    for name, choice in choices.items():
        if name.lower() == word.lower():
            return choice
    raise UnsupportedError(f"The {what} '{word[:80]}'", f"Use one of {', '.join(choices)}.")


@dataclass
class Section:
    kind: str
    name: str
    place: Place
    report: Diagnostics
    fields: dict[str, Line] = field(default_factory=dict)
    items: list[Line] = field(default_factory=list)  # its terms or rules

    def line(self, name: str) -> Line:
        return self.fields.get(name, Line("", self.place))

    def choice(self, name: str, choices: Mapping[str, T], otherwise: T) -> T:
        """The meaning of a field's first word. `otherwise` is for none, and stands in for a faulty one."""
        text, place = self.line(name)
        if text.lower() not in ("", "none"):
            with reporting(place, self.report):
                return choose(text.split()[0], choices, name)
        return otherwise

    def flag(self, name: str, otherwise: bool) -> bool:
        text, place = self.line(name)
        if text.lower() not in ("", "true", "false"):
            self.report.at(place, "syntax", f"'{name}' cannot be '{text[:80]}'. Write true or false.")
        return text.lower() == "true" if text else otherwise

    def range(self) -> tuple[float, float]:
        text, place = self.line("range")
        with reporting(place, self.report):
            bounds = [number(word) for word in text.split()] or [-math.inf, math.inf]
            if len(bounds) != 2 or not bounds[0] < bounds[1]:
                raise FllError("A range is two numbers. Put the lower first.")
            return bounds[0], bounds[1]
        return 0.0, 1.0


def read_sections(path: Path, report: Diagnostics) -> list[Section]:
    sections: list[Section] = []
    for row, whole in enumerate(read_text(path, LARGEST_FILE).replace("\u200b", "").split("\n"), 1):
        name, colon, text = (part.strip() for part in whole.partition("#")[0].partition(":"))
        if not name and not colon:
            continue
        place = Place(str(path), row, len(whole) - len(whole.lstrip()) + 1)
        if name.lower() in _HEADINGS:
            sections.append(Section(_HEADINGS[name.lower()], text, place, report))
        elif not sections:
            raise refusal(path, "syntax", "This is not fuzzylite's FLL, which starts with 'Engine:'.", row)
        else:
            with reporting(place, report):
                _put(sections[-1], _OLDER_NAMES.get(name.lower(), name.lower()), Line(text, place))
    for extra in [section for section in sections if section.kind == "Engine"][1:]:
        report.at(extra.place, "syntax", "A second engine starts here. Give it a file of its own.")
    return sections


def _put(section: Section, name: str, line: Line) -> None:
    known = _FIELDS[section.kind]
    if name not in known:
        raise FllError(f"'{name[:80]}' is not a field of {section.kind}. {suggest(name, (*known, *_FIELDS))}")
    if name in ("term", "rule"):
        section.items.append(line)
    elif name in section.fields:
        raise FllError(f"'{name}' is also given on line {section.fields[name].place.line}. Remove one.")
    else:
        section.fields[name] = line
