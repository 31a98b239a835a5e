"""Checks a brain's fuzzy systems against its contract."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from tfaai.blackboard.keys import Key
from tfaai.fuzzy.curves import memberships, samples_of
from tfaai.fuzzy.parser import RESERVED
from tfaai.fuzzy.rules import Rule
from tfaai.fuzzy.systems import CONSTANT, System
from tfaai.fuzzy.terms import Term
from tfaai.fuzzy.vocabulary import Vocabulary
from tfaai.model import Report, Where

Conclusions: TypeAlias = Mapping[str, Sequence[Rule]]  # the rules that conclude each term or value


class SystemRules(NamedTuple):
    conclusions: Conclusions
    terms: Mapping[str, Mapping[str, Term]]  # the brain's, with the system's own input terms laid over them


def input_keys(systems: Mapping[str, System]) -> Iterator[tuple[str, Key, Where]]:
    """The keys that systems declare if nothing else does."""
    for name, system in systems.items():
        for key, given in system.inputs.items():
            if given.min is not None:
                declared = Key(
                    type="number", scope=system.scope, min=given.min, max=given.max, unit=given.unit, doc=given.doc
                )
                yield key, declared, ("systems", name, "inputs", key)


def read_system(system: System, where: Where, words: Vocabulary) -> SystemRules:
    report, terms = words.report, dict(words.terms)
    for key, given in system.inputs.items():
        at = (*where, "inputs", key)
        if key not in words.keys:
            words.report_missing(key, at)
        elif given.terms and words.keys[key].type in ("flag", "tag", "target"):
            report.error(at, "key-type", f"A {words.keys[key].type} has no terms. Remove them.")
        check_term_names(given.terms, (*at, "terms"), report)
        terms[key] = {**terms.get(key, {}), **given.terms}
    check_term_names(system.terms, (*where, "terms"), report)
    words = replace(words, terms=terms, for_squad=system.scope == "squad")
    for name, factors in system.values.items():
        for key in factors.keys() - {CONSTANT}:
            words.quantity(key, (*where, "values", name, key))
    known = system.values or system.sets
    conclusions = {}
    for name, texts in system.rules.items():
        conclusions[name] = words.each(texts, (*where, "rules", name))
        if name not in known:
            report.unknown((*where, "rules", name), "conclusion", name, known)
        elif not system.values and not memberships(system.sets[name], samples_of(system)["x"]).any():
            message = f"'{name}' is 0 at every sample, so its rules do nothing. Check 'min', 'max' and 'samples'."
            report.warn((*where, "terms", name), "empty-term", message)
    return SystemRules(conclusions, terms)


def check_term_names(terms: Mapping[str, Term], where: Where, report: Report) -> None:
    for word in (word for word in terms if word.lower() in RESERVED):
        report.error((*where, word), "bad-value", f"'{word}' is a word of the rule language. Rename it.")
