"""Turns rules into operations, computing each distinct part once."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import reduce

import numpy as np

from tfaai.blackboard.columns import Column
from tfaai.fuzzy.curves import KNOT, corners_of, knots_of
from tfaai.fuzzy.machine import OPERATION, Code, Op
from tfaai.fuzzy.rules import Compare, Constant, Hedge, Is, Join, Query, Read, Rule
from tfaai.fuzzy.terms import Term

STEEPNESS = Query("steepness", "")
_JOINS = {"and": Op.AND, "or": Op.OR, "*": Op.PRODUCT}


class Listing:
    """The operations and curves of all of a brain's programs."""

    def __init__(self, keys: Mapping[str, Column], terms: Mapping[str, Mapping[str, Term]]) -> None:
        self.keys = keys
        self.operations: list[tuple[int, ...]] = []
        self._terms = terms
        self._knots: list[tuple[float, float]] = []
        self._curves: dict[Is, tuple[Op, int, int]] = {}
        self._tails = False

    def of_system(self, terms: Mapping[str, Mapping[str, Term]]) -> "Listing":
        """The same listing, for the program of a fuzzy system, which has terms of its own."""
        listing = copy(self)
        listing._terms, listing._curves, listing._tails = terms, {}, True
        return listing

    def curve(self, rule: Is) -> tuple[Op, int, int]:
        if rule not in self._curves:
            term, first = self._terms[rule.key][rule.term], len(self._knots)
            corners = corners_of(term)
            self._knots += zip(corners, (0, 1, 1, 0), strict=True) if corners else knots_of(term, self._tails).tolist()
            self._curves[rule] = (Op.TRAPEZOID if corners else Op.KNOTS, first, len(self._knots))
        return self._curves[rule]

    def code(self) -> Code:
        return Code(operations=np.array(self.operations, OPERATION), knots=np.array(self._knots, KNOT))


class Assembler:
    """Assembles one program. `fetch` gives the register of a leaf, which its caller fills before the program runs."""

    def __init__(self, listing: Listing, fetch: Callable[[Rule], int]) -> None:
        self.registers = 0
        self.operations: list[tuple[int, ...]] = []
        self._listing = listing
        self._fetch = fetch
        self._held: dict[Rule | tuple[int, ...], int] = {}

    def reserve(self, count: int = 1) -> int:
        self.registers += count
        return self.registers - count

    def register(self, rule: Rule) -> int:
        """The register that holds the rule's value once the program has run."""
        if rule not in self._held:
            self._held[rule] = self._assemble(rule)
        return self._held[rule]

    def _assemble(self, rule: Rule) -> int:
        match rule:
            case Is(key, term) if self._listing.keys[key].type == "tag":
                value = Constant(self._listing.keys[key].values.index(term))
                return self._emit(Op.EQUAL, self.register(Read(key)), self.register(value))
            case Is(key, _):
                op, first, stop = self._listing.curve(rule)
                return self._emit(op, self.register(Read(key)), self.register(STEEPNESS), first, stop)
            case Compare(sign, left, right):
                lesser, greater = (left, right) if "<" in sign else (right, left)
                return self._emit(
                    Op.AT_MOST if "=" in sign else Op.BELOW, self.register(lesser), self.register(greater)
                )
            case Hedge(word, inner):
                source = self.register(inner)
                return self._emit({"not": Op.NOT, "very": Op.PRODUCT, "somewhat": Op.ROOT}[word], source, source)
            case Join(how, rules):
                return reduce(lambda left, right: self._emit(_JOINS[how], left, right), map(self.register, rules))
        return self._fetch(rule)

    def _emit(self, op: Op, left: int, right: int, first: int = 0, stop: int = 0) -> int:
        operation = (op, left, right, first, stop)
        if operation not in self._held:
            self._held[operation] = self.reserve()
            self.operations.append((op, self._held[operation], left, right, first, stop))
        return self._held[operation]
