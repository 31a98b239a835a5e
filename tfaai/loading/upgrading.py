"""Changes a version 1 document so that, read as version 2, it means the same.

Only rules differ: in version 1, `*` binds more loosely than comparisons and `not`.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from tfaai.loading.document import Table
from tfaai.model import PARAMETER

Entry: TypeAlias = tuple[Any, str | int]  # a mapping or a list, and a step into it

_TOKEN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[\w$]+(?:\.[\w$]+)*|\S")
_STATE_RULES = ("desire", "smell", "demand", "gate", "urgent")
_BRANCHES = ("sequence", "selector", "parallel", "invert", "do", "subtree")
_SECTION_RULES = {"broadcasts": ("send",), "targets": ("desire", "gate"), "roles": ("fitness",)}
_SECTION_PARTS = {"signals": "signal", "systems": "system", "difficulties": "difficulty", "genomes": "genome"}


class _Token(NamedTuple):
    word: str  # in lower case; all that stands in a pair of brackets is one "("
    start: int
    end: int


def upgrade_document(document: Table, kind: str) -> None:
    """In place, keeping every place. It opens no other file, and leaves what is faulty for the checks to find."""
    for holder, step in list(rules_in(document, kind)):
        holder[step] = bracketed(holder[step])
    for part in with_headers(document, kind):
        if "version" in part:
            part["version"] = 2


def bracketed(rule: str) -> str:
    cuts = pairwise([(0, ""), *brackets_for(rule), (len(rule), "")])
    return "".join(bracket + rule[start:end] for (start, bracket), (end, _) in cuts)


def brackets_for(rule: str) -> list[tuple[int, str]]:
    """Each bracket to add, after its offset. They go around each factor that is a comparison or starts with `not`."""
    brackets = []
    for tokens in _bracket_levels(rule) if "*" in rule else ():
        for factor in filter(_is_loose, _factors(tokens)):
            brackets += [(factor[0].start, "("), (factor[-1].end, ")")]
    return sorted(brackets)


def _bracket_levels(rule: str) -> Iterator[list[_Token]]:
    """The tokens of the rule, and of each pair of brackets in it. It is not parsed, since it may hold `$parameters`."""
    levels: list[list[_Token]] = [[]]
    for found in _TOKEN.finditer(rule):
        if found[0] == ")" and len(levels) > 1:
            yield levels.pop()
            levels[-1][-1] = levels[-1][-1]._replace(end=found.end())
        else:
            levels[-1].append(_Token(found[0].lower(), *found.span()))
        if found[0] == "(":
            levels.append([])
    if len(levels) == 1:
        yield levels[0]


def _factors(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """Each run of tokens that has a `*` before or after it."""
    ends = [index for index, token in enumerate(tokens) if token.word in ("*", "and", "or", "with")]
    stars = {index for index in ends if tokens[index].word == "*"}
    for before, after in pairwise([-1, *ends, len(tokens)]):
        if after > before + 1 and (before in stars or after in stars):
            yield tokens[before + 1 : after]


def _is_loose(factor: list[_Token]) -> bool:
    words = [token.word for token in factor]
    if words[0] == "not" or "<" in words or ">" in words:
        return True
    # In `Range $sign 5`, a parameter stands for the comparison's sign.
    return len(words) > 1 and words[1] not in ("is", "(") and any("$" in word for word in words)


def rules_in(document: Table, kind: str) -> Iterator[Entry]:
    """Where each rule's text stands in a version 1 document."""
    if kind == "brain":
        yield from _in_brain(document)
    elif kind == "graph":
        yield from _in_level(document)
    elif kind == "tree":
        yield from _in_tree(document.get("do"))
    elif kind == "signal":
        yield from _texts(document, "input")
    elif kind == "system" and isinstance(rules := document.get("rules"), dict):
        yield from _texts(rules, *rules)


def _in_brain(brain: Table) -> Iterator[Entry]:
    for level in _tables([brain.get("squad"), brain.get("agent")]):
        yield from _in_level(level)
    for tree in _values(brain.get("trees")):
        yield from _in_tree(tree)
    for section, fields in _SECTION_RULES.items():
        for entry in _tables(brain.get(section)):
            yield from _texts(entry, *fields)
    for section, kind in _SECTION_PARTS.items():
        for part in _tables(brain.get(section)):
            yield from rules_in(part, kind)


def _in_level(level: Table) -> Iterator[Entry]:
    own = list(_in_body(level))
    yield from own
    for name, default in level["params"].items() if isinstance(level.get("params"), dict) else ():
        if not _is_plain_text(name, default, level, own):
            yield from _in_argument(level["params"], name)


def _in_body(level: Table) -> Iterator[Entry]:
    yield from _texts(level, *_STATE_RULES)
    yield from _in_tree(level.get("do"))
    for edge in _tables(level.get("edges")):
        yield from _texts(edge, "when")
    for name in level["with"] if isinstance(level.get("with"), dict) else ():
        yield from _in_argument(level["with"], name)
    for inner in inner_levels(level):
        yield from _in_level(inner)


def inner_levels(level: Table) -> list[Table]:
    """A level's states and regions, and the graphs that it uses or extends if they are written in place."""
    linked = [level.get("use"), level.get("extends")]
    return [*_tables(level.get("states")), *_tables(level.get("parallel")), *_tables(linked)]


def _in_tree(node: Any) -> Iterator[Entry]:
    if isinstance(node, dict):
        yield from _texts(node, "condition")
        node = [node[field] for field in _BRANCHES if field in node]
    for child in node if isinstance(node, list) else ():
        yield from _in_tree(child)


def _in_argument(holder: Any, step: str | int) -> Iterator[Entry]:
    """A parameter's value may stand for a rule, a tree, an edge, a state, or a list or mapping of them."""
    value = holder[step]
    if isinstance(value, str):
        yield holder, step
    elif isinstance(value, list):
        for index in range(len(value)):
            yield from _in_argument(value, index)
    elif isinstance(value, Table):
        yield from _texts(value, "when", "condition", *_STATE_RULES)
        for field, inner in value.items():
            if field in ("with", "params") and isinstance(inner, dict):
                for name in inner:
                    yield from _in_argument(inner, name)
            elif isinstance(inner, dict) or (isinstance(inner, list) and field in ("edges", *_BRANCHES)):
                yield from _in_argument(value, field)


def _is_plain_text(name: str, default: Any, graph: Table, rules: list[Entry]) -> bool:
    """Whether the graph uses a parameter, but in no rule: it is then something like the words of a request."""
    if not isinstance(default, str) or "*" not in default:
        return False
    return _mentions(graph, name) and not _mentions([holder[step] for holder, step in rules], name)


def _mentions(value: Any, name: str) -> bool:
    if isinstance(value, str):
        return name in PARAMETER.findall(value)
    return any(_mentions(inner, name) for inner in _values(value))


def with_headers(document: Table, kind: str) -> Iterator[Table]:
    """The document, and each file's text that is pasted into it with its header."""
    if document.get("kind") == kind:
        yield document
    if kind == "graph":
        for inner in inner_levels(document):
            yield from with_headers(inner, "graph")
    elif kind == "brain":
        for field, part_kind in (("contract", "contract"), ("squad", "graph"), ("agent", "graph")):
            for part in _tables([document.get(field)]):
                yield from with_headers(part, part_kind)
        for section, part_kind in _SECTION_PARTS.items():
            for part in _tables(document.get(section)):
                yield from with_headers(part, part_kind)


def _texts(table: dict[str, Any], *fields: str) -> Iterator[Entry]:
    """The texts under some fields, each of which may hold one or a list."""
    for field in fields:
        value = table.get(field)
        if isinstance(value, str):
            yield table, field
        elif isinstance(value, list):
            yield from ((value, index) for index, item in enumerate(value) if isinstance(item, str))


def _values(holder: Any) -> list[Any]:
    return list(holder.values()) if isinstance(holder, dict) else holder if isinstance(holder, list) else []


def _tables(holder: Any) -> list[Table]:
    return [value for value in _values(holder) if isinstance(value, Table)]
