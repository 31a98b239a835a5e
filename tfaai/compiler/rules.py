"""Turns rules into operations on registers, computing each distinct part once."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, NamedTuple

from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.codes import codes
from tfaai.compiler.tables import Span, Tables
from tfaai.fuzzy import curves
from tfaai.fuzzy.rules import (
    ALWAYS,
    NEVER,
    Arithmetic,
    Call,
    Compare,
    Constant,
    Degree,
    Distance,
    Hedge,
    Is,
    Join,
    Query,
    Read,
    Rule,
)
from tfaai.fuzzy.systems import System
from tfaai.fuzzy.terms import Term

STEEPNESS = Query("steepness", "")
_OPS = codes("OP")
_JOINS = {"and": "and", "or": "or", "*": "product"}
_SIGNS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
_HEDGES = {"not": "not", "very": "product", "somewhat": "root"}


class Sampling(NamedTuple):
    """How curves and a system's output become numbers. Only replays of version 1 need another way than this."""

    knots_of: Callable[[Term, bool], Array] = curves.knots_of
    memberships: Callable[[Term, Array], Array] = curves.memberships
    samples_of: Callable[[System], Array] = curves.samples_of


class Curves:
    """The curves of some terms, each written to the tables once. A fuzzy system has its own, with `tails`."""

    def __init__(
        self, tables: Tables, terms: Mapping[str, Mapping[str, Term]], sampling: Sampling, tails: bool = False
    ) -> None:
        self._tables, self._terms, self._sampling, self._tails = tables, terms, sampling, tails
        self._written: dict[Is, tuple[str, Span]] = {}

    def curve(self, rule: Is) -> tuple[str, Span]:
        """The operation, and its knots."""
        if rule not in self._written:
            term = self._terms[rule.key][rule.term]
            corners = curves.corners_of(term)
            knots = curves.corner_knots(corners) if corners else self._sampling.knots_of(term, self._tails)
            span = self._tables.add_columns("knots", x=knots["x"], y=knots["y"])
            self._written[rule] = ("trapezoid" if corners else "knots", span)
        return self._written[rule]


def _in_simpler_forms(rule: Call | Degree | Distance) -> Rule:
    """`and` and `or` take the lesser and the greater of any two numbers, and `somewhat` the square root."""
    if isinstance(rule, Degree):
        return Call("clamp", (rule.rule, NEVER, ALWAYS))
    if isinstance(rule, Distance):
        gaps = [Arithmetic("-", one, other) for one, other in zip(rule.start, rule.end, strict=True)]
        x, y, z = (Arithmetic("*", gap, gap) for gap in gaps)
        return Hedge("somewhat", Arithmetic("+", Arithmetic("+", x, y), z))
    first, *rest = rule.arguments
    if rule.name == "abs":
        return Join("or", (first, Arithmetic("-", NEVER, first)))
    if rule.name == "clamp":
        return Join("and", (Join("or", (first, rest[0])), rest[1]))
    return Join("and" if rule.name == "min" else "or", rule.arguments)


class Assembler:
    """Assembles one program. `fetch` gives the register of a leaf, which is filled before the program runs."""

    def __init__(self, keys: Mapping[str, Column], curves: Curves, fetch: Callable[[Rule], int]) -> None:
        self.size = 0  # in registers
        self.operations: list[dict[str, Any]] = []
        self.registers: dict[Rule, int] = {}
        self._keys, self._curves, self._fetch = keys, curves, fetch
        self._results: dict[tuple[str, int, int, Span], int] = {}

    def reserve(self, count: int = 1) -> int:
        self.size += count
        return self.size - count

    def register(self, rule: Rule) -> int:
        """The register that holds the rule's value once the program has run."""
        if rule not in self.registers:
            self.registers[rule] = self._assemble(rule)
        return self.registers[rule]

    def _assemble(self, rule: Rule) -> int:
        match rule:
            case Is(key, term) if self._keys[key].type == "tag":
                value = Constant(self._keys[key].values.index(term))
                return self._emit("equal", self.register(Read(key)), self.register(value))
            case Is(key, _):
                op, knots = self._curves.curve(rule)
                return self._emit(op, self.register(Read(key)), self.register(STEEPNESS), knots)
            case Compare("==", left, right):
                return self._emit("equal", self.register(left), self.register(right))
            case Compare("!=", left, right):
                return self.register(Hedge("not", Compare("==", left, right)))
            case Compare(sign, left, right):
                lesser, greater = (left, right) if "<" in sign else (right, left)
                return self._emit("at_most" if "=" in sign else "below", self.register(lesser), self.register(greater))
            case Hedge(word, inner):
                return self._emit(_HEDGES[word], self.register(inner), self.register(inner))
            case Join(how, rules):
                return reduce(lambda left, right: self._emit(_JOINS[how], left, right), map(self.register, rules))
            case Arithmetic(sign, left, right):
                return self._emit(_SIGNS[sign], self.register(left), self.register(right))
            case Call() | Degree() | Distance():
                return self.register(_in_simpler_forms(rule))
        return self._fetch(rule)

    def _emit(self, op: str, left: int, right: int, knots: Span | None = None) -> int:
        operation = (op, left, right, knots or Span())
        if operation not in self._results:
            result = self._results[operation] = self.reserve()
            self.operations.append(
                {"op": _OPS[op], "result": result, "left": left, "right": right, "knots": knots or Span()}
            )
        return self._results[operation]
