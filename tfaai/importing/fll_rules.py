"""Rewrites fuzzylite's rules in our rule language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tfaai.errors import suggest
from tfaai.fuzzy.parser import DEEPEST_RULE, HEDGES, LONGEST_RULE, RuleSyntaxError, parse_rule
from tfaai.importing.fll_syntax import FllError, UnsupportedError, number
from tfaai.importing.names import Names

CONJUNCTIONS = {"Minimum": "and", "AlgebraicProduct": "*"}
DISJUNCTIONS = {"Maximum": "or", "AlgebraicSum": "+"}
_OTHER_HEDGES = ("extremely", "seldom")


@dataclass
class Variable:
    name: str  # as our rules spell it
    enabled: bool
    locked: bool
    range: tuple[float, float]
    fields: dict[str, Any]  # those of our `Input`, or for an output of our `System`
    terms: Names = field(default_factory=Names)
    reads: set[str] = field(default_factory=set)  # for an output, the inputs that it depends on

    def term(self, word: str) -> str:
        if word not in self.terms:
            raise FllError(f"'{word[:80]}' is not a term of {self.name}. {suggest(word, self.terms)}")
        return self.terms[word]


class RuleReader:
    """Reads the rules of one block."""

    def __init__(
        self, inputs: Mapping[str, Variable], outputs: Mapping[str, Variable], conjunction: str, disjunction: str
    ) -> None:
        self._inputs, self._outputs = inputs, outputs
        self._operators = {"and": conjunction, "or": disjunction}
        self._words: list[str] = []
        self._reads: set[str] = set()

    def read(self, text: str) -> list[tuple[Variable, str, str, set[str]]]:
        """For each conclusion: the output, its term, our rule, and the inputs that the rule reads."""
        if len(text) > LONGEST_RULE:
            raise FllError(f"The rule is longer than {LONGEST_RULE} characters. Split it.")
        self._words, self._reads = ["", *reversed(re.findall(r"[()]|[^\s()]+", text))], set()
        self._expect("if")
        rule = self._either(0)
        self._expect("then")
        conclusions = [self._conclusion()]
        while self._take("and"):
            conclusions.append(self._conclusion())
        weight = number(self._word("a weight")) if self._take("with") else 1.0
        self._expect("")
        if not 0 <= weight <= 1:
            raise UnsupportedError("A rule's weight outside 0 to 1", "Scale the weights down.")
        rule = rule if weight == 1 else f"{rule} with {weight!r}"
        try:
            parse_rule(rule)
        except RuleSyntaxError as error:
            raise FllError(f"With the rules that it builds on written out: {error}") from None
        return [(output, term, rule, self._reads) for output, term in conclusions]

    def _take(self, *words: str) -> str:
        return self._words.pop().lower() if self._words[-1].lower() in words else ""

    def _expect(self, word: str) -> None:
        found = self._words.pop()
        if found.lower() != word:
            wanted, shown = (f"'{text[:80]}'" if text else "the end of the rule" for text in (word, found))
            raise FllError(f"Expected {wanted} but found {shown}.")

    def _word(self, what: str) -> str:
        if not self._words[-1]:
            raise FllError(f"Expected {what} but found the end of the rule.")
        return self._words.pop()

    def _either(self, depth: int) -> str:
        if depth > DEEPEST_RULE:
            raise FllError(f"The rule nests more than {DEEPEST_RULE} deep. Simplify it.")
        return self._chain("or", lambda: self._chain("and", lambda: self._proposition(depth)))

    def _chain(self, word: str, read: Callable[[], str]) -> str:
        parts, operator = [read()], self._operators[word]
        while self._take(word):
            parts.append(read())
        if len(parts) == 1:
            return parts[0]
        if not operator:
            needed = "conjunction: Minimum" if word == "and" else "disjunction: Maximum"
            raise FllError(f"The rule uses '{word}', but its block has no operator for that. Add '{needed}'.")
        if operator == "+":  # a + b - ab
            return f"not ({' * '.join(f'not ({part})' for part in parts)})"
        return f" {operator} ".join(parts)

    def _proposition(self, depth: int) -> str:
        if self._take("("):
            inner = self._either(depth + 1)
            self._expect(")")
            return f"({inner})"
        name = self._word("a variable")
        variable = self._inputs.get(name) or self._outputs.get(name)
        if variable is None:
            raise FllError(f"'{name[:80]}' is not a variable. {suggest(name, [*self._inputs, *self._outputs])}")
        self._expect("is")
        hedges = self._hedges(variable)
        if self._words[-1] not in variable.terms and self._take("any"):
            return str(int(variable.enabled and hedges.count("not") % 2 == 0))
        term = variable.term(self._word("a term"))
        if not variable.enabled:
            return "0"
        if name in self._outputs:
            return self._chained(variable, term, hedges)
        self._reads.add(variable.name)
        return " ".join([variable.name, "is", *hedges, term])

    def _hedges(self, variable: Variable) -> list[str]:
        hedges = []
        while self._words[-1].lower() in (*HEDGES, *_OTHER_HEDGES):
            last = self._words[-2].lower() in ("", ")", "and", "or", "then", "with")
            if last and self._words[-1] in variable.terms:
                break
            hedges.append(self._words.pop().lower())
            if hedges[-1] in _OTHER_HEDGES:
                raise UnsupportedError(f"The hedge '{hedges[-1]}'", f"Use {', '.join(HEDGES)} or any.")
        return hedges

    def _chained(self, output: Variable, term: str, hedges: list[str]) -> str:
        """An output's term stands for how strongly the rules so far have concluded it, not for a membership."""
        rules = [f"({rule})" for rule in output.fields["rules"].get(term, ["0"])]
        if set(hedges) - {"not"}:
            raise UnsupportedError(f"A hedge other than 'not' on the output {output.name}", "Remove it.")
        if len(rules) > 1 and ("values" in output.fields or "aggregation" in output.fields):
            raise UnsupportedError("A condition on an output whose rules add up", "Repeat those rules' conditions.")
        self._reads |= output.reads
        return "not " * len(hedges) + (rules[0] if len(rules) == 1 else f"({' or '.join(rules)})")

    def _conclusion(self) -> tuple[Variable, str]:
        name = self._word("an output")
        if name not in self._outputs:
            raise FllError(f"'{name[:80]}' is not an output. {suggest(name, self._outputs)}")
        self._expect("is")
        if hedges := self._hedges(self._outputs[name]):
            raise UnsupportedError(f"The hedge '{hedges[0]}' in a conclusion", "Move it into the condition.")
        return self._outputs[name], self._outputs[name].term(self._word("a term"))
