"""The constants as nested classes of GDScript.

Identifiers are in capitals here. Godot refuses a member that is named like one of its classes, such as Timer or
Range, and an inner class that is named like one of the game's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tfaai.exporting.catalogue import Entry, Enumeration, Scalar, Texts
from tfaai.exporting.identifiers import with_hash
from tfaai.exporting.text import literal, one_line

_TYPES = {str: "String", bool: "bool", int: "int", float: "float"}
_RESERVED = {
    *("INF", "NAN", "PI", "TAU"),  # keywords
    *("AABB", "IP", "JSON", "JSONRPC", "OS", "RID", "UPNP"),  # types
    # Every class inherits the rest.
    *(f"CONNECT_{flag}" for flag in ("APPEND_SOURCE_OBJECT", "DEFERRED", "ONE_SHOT", "PERSIST", "REFERENCE_COUNTED")),
    *(f"NOTIFICATION_{what}" for what in ("EXTENSION_RELOADED", "POSTINITIALIZE", "PREDELETE")),
}


def lines(root: Entry) -> list[str]:
    members = root.value if isinstance(root.value, list) else []
    return ["extends RefCounted", *_comment(root.doc), "", *_members(members)]


def _members(entries: Sequence[Entry]) -> Iterator[str]:
    for name, (_, value, doc) in zip(_in_capitals([entry.name for entry in entries]), entries, strict=True):
        yield from _comment(doc)
        match value:
            case list():
                yield f"class {name}:"
                yield from (f"\t{line}" for line in (_members(value) if value else ["pass"]))
            case Texts(items):
                yield f"const {name}: Array[String] = [{', '.join(map(_literal, items))}]"
            case Enumeration(members):
                numbered = ", ".join(f"{member} = {n}" for n, member in enumerate(_in_capitals(members)))
                yield f"enum {name} {{ {numbered} }}"
            case _:
                yield f"const {name}: {_TYPES[type(value)]} = {_literal(value)}"


def _in_capitals(identifiers: Sequence[str]) -> list[str]:
    """Those that differ only in the case of their letters each get a suffix."""
    stems = [_capitals(identifier) for identifier in identifiers]
    uses = Counter(stems)
    pairs = zip(stems, identifiers, strict=True)
    return [with_hash(stem, identifier).upper() if uses[stem] > 1 else stem for stem, identifier in pairs]


def _capitals(identifier: str) -> str:
    shape = "".join("A" if char.isupper() else "_" if char == "_" else "a" for char in identifier)
    starts = {found.start() for found in re.finditer("(?<=a)A|(?<=A)A(?=a)", shape)}
    stem = "".join("_" * (place in starts) + char for place, char in enumerate(identifier)).upper()
    return f"{stem}_" if stem in _RESERVED else stem


def _literal(value: Scalar) -> str:
    """Godot's texts cannot hold a zero."""
    return literal(value.replace("\0", "\ufffd") if isinstance(value, str) else value)


def _comment(doc: str) -> list[str]:
    """With no BBCode inside, and no tag such as @deprecated at its start."""
    text = re.sub("^@", r"\\@", one_line(doc).replace("[", "[lb]"))
    return [f"## {text}"] if text else []
