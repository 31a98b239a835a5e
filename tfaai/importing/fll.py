"""Reads a fuzzylite engine as one fuzzy system for each of its outputs."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from tfaai.files import refusal
from tfaai.fuzzy.parser import RESERVED
from tfaai.fuzzy.systems import CONSTANT, MOST_CELLS, MOST_SAMPLES, System
from tfaai.importing.fll_rules import CONJUNCTIONS, DISJUNCTIONS, RuleReader, Variable
from tfaai.importing.fll_syntax import FllError, Section, UnsupportedError, number, read_sections, reporting
from tfaai.importing.fll_terms import FAR, linear_term, membership_term
from tfaai.importing.names import Names
from tfaai.loading.diagnostics import Diagnostics

MOST_VARIABLES = 200
_METHODS = {
    "Centroid": "centroid",
    "Bisector": "bisector",
    "MeanOfMaximum": "mean_of_maximum",
    "WeightedAverage": "weighted_average",
    "WeightedSum": "weighted_sum",
}
_RESOLUTION = 100  # of a defuzzifier that gives none


class Output(NamedTuple):
    variable: Variable
    default: float  # may be NaN, or outside the range
    fields: dict[str, Any]  # as a system's file holds them
    system: System


class Fll(NamedTuple):
    """Variables are listed by the names in the file."""

    inputs: dict[str, Variable]
    outputs: dict[str, Output]
    names: Names


def read_fll(path: Path) -> Fll:
    """Raises `AssetError` with every problem."""
    report, names = Diagnostics(), Names((*RESERVED, CONSTANT), dots=True)
    sections = read_sections(path, report)
    declared = _declared(path, sections, report)
    inputs = {name: _input(s, names.add(name)) for name, s in declared.items() if s.kind == "InputVariable"}
    keys = [variable.name for variable in inputs.values()]
    outputs = {name: _output(s, names.add(name), keys) for name, s in declared.items() if name not in inputs}
    for block in sections:
        if block.kind == "RuleBlock" and block.flag("enabled", True):
            _read_block(block, inputs, outputs)
    finished = {}
    for name, variable in outputs.items():
        with reporting(declared[name].place, report):
            finished[name] = _finished(variable, _default(declared[name]), inputs)
    report.raise_errors()
    return Fll(inputs, finished, names)


def _declared(path: Path, sections: list[Section], report: Diagnostics) -> dict[str, Section]:
    declared: dict[str, Section] = {}
    for section in (section for section in sections if section.kind.endswith("Variable")):
        if section.name in declared:
            lines = f"on lines {declared[section.name].place.line} and {section.place.line}"
            report.at(section.place, "duplicate", f"'{section.name}' is defined twice, {lines}. Rename one.")
        declared.setdefault(section.name, section)
    if len(declared) > MOST_VARIABLES:
        raise refusal(path, "limit", f"The engine has more than {MOST_VARIABLES} variables. Split it.")
    if all(section.kind != "OutputVariable" for section in declared.values()):
        report.extend(refusal(path, "missing-field", "The engine has no OutputVariable. Add one.").problems)
    return declared


def _variable(section: Section, name: str) -> Variable:
    low, high = section.range()
    fields: dict[str, Any] = {"doc": text} if (text := section.line("description").text) else {}
    fields |= {"min": max(low, -FAR), "max": min(high, FAR)}
    return Variable(name, section.flag("enabled", True), section.flag("lock-range", False), (low, high), fields)


def _input(section: Section, name: str) -> Variable:
    variable = _variable(section, name)
    variable.fields["terms"] = _terms(section, variable, None)
    return variable


def _terms(section: Section, variable: Variable, inputs: list[str] | None) -> dict[str, Any]:
    """With `inputs`, the terms are Takagi-Sugeno values."""
    terms = {}
    for text, place in section.items:
        with reporting(place, section.report):
            if len(text.split()) < 2:
                raise FllError("A term needs a name, a shape and its numbers, as in 'term: low Ramp 1 0'.")
            name, shape, *words = text.split()
            if name in variable.terms:
                raise FllError(f"{variable.name} already has a term '{name[:80]}'. Rename one.")
            ours = variable.terms.add(name)
            terms[ours] = membership_term(shape, words) if inputs is None else linear_term(shape, words, inputs)
    return terms


def _output(section: Section, name: str, inputs: list[str]) -> Variable:
    variable, (defuzzifier, place) = _variable(section, name), section.line("defuzzifier")
    fields, option = variable.fields, "".join(defuzzifier.split()[1:])
    fields["method"] = section.choice("defuzzifier", _METHODS, "centroid")
    if section.flag("lock-previous", False):
        fields["hold"] = True
    weighted = fields["method"].startswith("weighted")
    with reporting(place, section.report):
        if defuzzifier.lower() in ("", "none"):
            raise FllError(f"{name} has no defuzzifier. Add one, such as 'defuzzifier: Centroid 100'.")
        if weighted and option.lower() not in ("", "automatic", "takagisugeno"):
            raise UnsupportedError(f"{option[:80]} inference", "Use TakagiSugeno, with Constant or Linear terms.")
        if not weighted:
            samples = number(option) if option else _RESOLUTION
            if not 2 <= samples <= MOST_SAMPLES:
                raise FllError(f"The resolution must be from 2 to {MOST_SAMPLES}.")
            if not all(map(math.isfinite, variable.range)):
                raise FllError(f"This defuzzifier needs a finite range. Give {name} one.")
            fields |= {"samples": int(samples), "midpoints": True}
    if not weighted and section.choice("aggregation", {"Maximum": False, "UnboundedSum": True}, False):
        fields["aggregation"] = "sum"
    fields["values" if weighted else "terms"] = _terms(section, variable, inputs if weighted else None)
    fields["rules"] = {}
    return variable


def _read_block(block: Section, inputs: dict[str, Variable], outputs: dict[str, Variable]) -> None:
    block.choice("activation", {"General": None}, None)
    operators = (("conjunction", CONJUNCTIONS, "and"), ("disjunction", DISJUNCTIONS, "or"))
    conjunction, disjunction = (
        block.choice(name, choices, "" if block.line(name).text.lower() in ("", "none") else stand_in)
        for name, choices, stand_in in operators
    )
    reader = RuleReader(inputs, outputs, conjunction, disjunction)
    for text, place in block.items:
        with reporting(place, block.report):
            for output, term, rule, reads in reader.read(text):
                if "terms" in output.fields:
                    implication = block.choice("implication", {"Minimum": "min", "AlgebraicProduct": "product"}, "min")
                    if output.fields.setdefault("implication", implication) != implication:
                        raise UnsupportedError(f"A second implication for {output.name}", "Use one in all its blocks.")
                if output.enabled:
                    output.fields["rules"].setdefault(term, []).append(rule)
                    output.reads |= reads


def _default(section: Section) -> float:
    text, place = section.line("default")
    with reporting(place, section.report):
        return number(text or "nan")
    return math.nan


def _finished(variable: Variable, default: float, inputs: dict[str, Variable]) -> Output:
    fields = dict(variable.fields)
    rules, kind = fields.pop("rules"), "values" if "values" in fields else "terms"
    conclusions = fields.pop(kind)
    if not variable.terms:
        raise FllError(f"{variable.name} has no terms. Add some.")
    if not math.isnan(default):
        fields["default"] = min(max(default, fields["min"]), fields["max"])
    for value in conclusions.values() if kind == "values" else ():
        variable.reads |= value.keys() - {CONSTANT} if isinstance(value, dict) else set()
    if sum(map(len, rules.values())) * fields.get("samples", 0) > MOST_CELLS:
        raise FllError(f"Rules times resolution is more than {MOST_CELLS}. Use fewer of either.")
    fields["inputs"] = {given.name: given.fields for given in inputs.values() if given.name in variable.reads}
    fields |= {kind: conclusions, "rules": {term: texts if texts[1:] else texts[0] for term, texts in rules.items()}}
    try:
        # Terms that were refused have been reported, and their absence need not be.
        return Output(
            variable, default, fields, System.model_validate(fields | ({} if conclusions else {"method": None}))
        )
    except ValidationError as failure:
        raise FllError(f"{variable.name} cannot be used: {failure.errors()[0]['msg']}") from None
