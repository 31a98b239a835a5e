"""The forms that a rule is made of. Equal rules compare equal, so each is computed once."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from tfaai import _core


@dataclass(frozen=True)
class Constant:
    value: float


@dataclass(frozen=True)
class Read:
    key: str


@dataclass(frozen=True)
class Is:
    """A key's membership in a term, or whether a tag has a value."""

    key: str
    term: str


@dataclass(frozen=True)
class Compare:
    sign: str
    left: "Rule"
    right: "Rule"


@dataclass(frozen=True)
class Query:
    """Something that the step knows and the blackboard does not hold."""

    what: str  # score, active, gene or ordered
    name: str


@dataclass(frozen=True)
class Aggregate:
    how: str  # mean, max or min
    rule: "Rule"


@dataclass(frozen=True)
class Hedge:
    word: str  # not, very or somewhat
    rule: "Rule"


@dataclass(frozen=True)
class Join:
    how: Literal["*", "and", "or"]
    rules: tuple["Rule", ...]


Rule: TypeAlias = Constant | Read | Is | Compare | Query | Aggregate | Hedge | Join

NEVER = Constant(0.0)
ALWAYS = Constant(1.0)
TRUE_FROM = (
    _core.TRUE_FROM
)  # for a rule that counts as yes or no: a gate, a condition, or an edge with no threshold of its own


def join(how: Literal["*", "and", "or"], rules: list[Rule]) -> Rule:
    return rules[0] if len(rules) == 1 else Join(how, tuple(rules))


def parts_of(rule: Rule) -> tuple[Rule, ...]:
    """What the rule is directly made of. An aggregate has no parts, since other agents' values go into it."""
    match rule:
        case Compare(_, left, right):
            return left, right
        case Hedge(_, inner):
            return (inner,)
    return rule.rules if isinstance(rule, Join) else ()


def leaves_of(rule: Rule) -> list[Rule]:
    return [leaf for part in parts_of(rule) for leaf in leaves_of(part)] or [rule]


def describe(rule: Rule, inside: bool = False) -> str:
    """The rule as text that parses back to the same values."""
    match rule:
        case Constant(value):
            return f"{value:.12g}"
        case Read(key):
            return key
        case Is(key, term):
            return f"{key} is {term}"
        case Compare(sign, left, right):
            return f"{describe(left, inside=True)} {sign} {describe(right)}"
        case Query(what, name):
            return "ordered" if what == "ordered" else f"{what}({name})"
        case Aggregate(how, inner):
            return f"{how}({describe(inner)})"
        case Hedge(word, inner):
            words = [word]
            while isinstance(inner, Hedge):
                words.append(inner.word)
                inner = inner.rule
            if isinstance(inner, Is):
                return f"{inner.key} is {' '.join(words)} {inner.term}"
            text = f"not {describe(rule.rule, inside=True)}"
        case Join(how, rules):
            text = f" {how} ".join(describe(part, inside=True) for part in rules)
    return f"({text})" if inside else text
