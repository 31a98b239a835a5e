"""A checked tree, as immutable nodes."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from tfaai.fuzzy.rules import Read, Rule, describe

Argument: TypeAlias = float | bool | str | Read  # a literal, or a key to read when the request is made
FOREVER = 0


class Kind(Enum):
    """The core's NODE codes have the same names."""

    REQUEST = auto()
    CONDITION = auto()
    WAIT = auto()
    SEQUENCE = auto()
    SELECTOR = auto()
    PARALLEL = auto()
    TOGETHER = auto()  # a list of trees
    INVERT = auto()
    TIMEOUT = auto()
    COOLDOWN = auto()
    REPEAT = auto()
    RETRY = auto()  # repeat until success
    SET = auto()
    SEND = auto()
    WHILE = auto()
    RANDOM = auto()


@dataclass(frozen=True)
class Node:
    kind: Kind
    children: tuple["Node", ...] = ()
    rule: Rule | None = None  # a condition, or the seconds of a wait, timeout or cooldown
    count: int = 0  # the successes that a parallel needs, or the rounds of a repeat
    verb: str = ""
    params: tuple[tuple[str, Argument], ...] = ()
    operands: tuple[Rule, ...] = ()  # the weight of each child of a random, or the longest time of a wait
    writes: tuple[tuple[str, Rule], ...] = ()  # the columns that a set writes, with their values
    event: str = ""  # what a send sends; its `count` is 1 if that goes to the squad

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()

    def __str__(self) -> str:
        name = self.kind.name.lower()
        if self.kind == Kind.REQUEST:
            values = (
                f"{param}={f'${value.key}' if isinstance(value, Read) else value}" for param, value in self.params
            )
            return f"{self.verb}({', '.join(values)})" if self.params else self.verb
        if self.rule is not None:
            return f"{name} {describe(self.rule)}{'' if self.kind == Kind.CONDITION else ' s'}"
        if self.kind in (Kind.REPEAT, Kind.RETRY):
            return f"{name} {self.count or 'forever'}"
        return f"parallel, {self.count} needed" if self.kind == Kind.PARALLEL else name
