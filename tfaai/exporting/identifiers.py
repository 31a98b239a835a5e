"""Spells a brain's names as identifiers that C#, C++ and TypeScript all accept.

They are in PascalCase, which no keyword is. None depends on the order of the names, so no edit of a brain can silently
give an identifier another meaning.
"""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

LONGEST = 100  # C# allows 512
_INHERITED = ("Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString")  # in C#


def identifiers(names: Iterable[str], reserved: Collection[str] = ()) -> dict[str, str]:
    """Each name's identifier. Names that would share one each get a suffix made from their own spelling."""
    stems = {name: _pascal_case(name)[:LONGEST] for name in names}
    uses, spelled = Counter(stems.values()), {}
    for name, stem in stems.items():
        if uses[stem] > 1 or not stem:
            stem = with_hash(stem or "X", name)
        while stem in reserved or stem in _INHERITED:
            stem += "_"
        spelled[name] = stem
    return spelled


def with_hash(stem: str, name: str) -> str:
    return f"{stem}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _pascal_case(name: str) -> str:
    letters = "".join(map(_portable, unicodedata.normalize("NFKC", name)))
    words = (letters.lower() if letters.isupper() else letters).split()
    joined = "".join(_portable(word[0].upper()[0]).strip() + word[1:] for word in words)
    if joined.isascii() and joined.isupper():  # C++ has macros such as EOF and NULL
        joined = joined.capitalize()
    return f"_{joined}" if joined[:1].isdigit() else joined


def _portable(char: str) -> str:
    """Without its accent if it is Latin, and a space unless even old compilers know it as a letter or a digit."""
    base = unicodedata.normalize("NFD", char)[0]
    if base.isascii():
        return base if base.isalnum() else " "
    known = unicodedata.ucd_3_2_0.category(char) in ("Lu", "Ll", "Lo", "Lm")
    return char if known and char.isidentifier() and ord(char) < 0x10000 else " "
