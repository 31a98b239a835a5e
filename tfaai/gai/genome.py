"""A genome: named tendencies in [0, 1] that hash to a seed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from numbers import Real
from typing import Self

import numpy as np

from tfaai.errors import ContractError, suggest
from tfaai.gai.random import FNV_OFFSET, FNV_PRIME, fnv1a
from tfaai.native import Array

GENE_LIST_VERSION = 1
CORE_GENES = (
    "aggression",
    "caution",
    "curiosity",
    "patience",
    "teamwork",
    "leadership",
    "discipline",
    "greed",
    "mobility",
    "territoriality",
    "vengeance",
)
PATIENCE, TEAMWORK, LEADERSHIP = (CORE_GENES.index(gene) for gene in ("patience", "teamwork", "leadership"))
NEUTRAL = 0.5


class Genome(Mapping[str, float]):
    """An immutable value for each core gene, and for any `extra` genes that a brain appends."""

    def __init__(self, genes: Mapping[str, float] | None = None, extra: Sequence[str] = ()) -> None:
        if not isinstance(genes, Mapping | None):
            raise ContractError(f"A genome takes a mapping from gene to value, not {type(genes).__name__}.")
        self._genes = dict.fromkeys((*CORE_GENES, *extra), NEUTRAL)
        for gene, value in (genes or {}).items():
            if gene not in self._genes:
                raise ContractError(f"{gene!r} is not a gene. {suggest(gene, self._genes)}")
            if not isinstance(value, Real) or not 0 <= value <= 1:
                raise ContractError(f"The gene '{gene}' must be a number from 0 to 1, not {value!r}.")
            self._genes[gene] = float(value) + 0.0

    @cached_property
    def seed(self) -> int:
        """32-bit FNV-1a over `id=0.5000;` for each gene."""
        return fnv1a("".join(f"{gene}={_four_places(value)};" for gene, value in self.items()).encode())

    def to_json(self, product: str = "gai") -> str:
        """The text of a genome file that a brain can name."""
        document = {"kind": "genome", "version": GENE_LIST_VERSION, "product": product, "genes": self._genes}
        return json.dumps(document, indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read what `to_json` wrote. Genes that the text lacks are 0.5."""
        try:
            document = json.loads(text.lstrip("\ufeff"))
            kind, version, genes = document["kind"], document["version"], dict(document["genes"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ContractError("This is not a saved genome: it needs 'kind', 'version' and 'genes'.") from None
        if (kind, version) != ("genome", GENE_LIST_VERSION):
            raise ContractError(f"Expected a genome of version {GENE_LIST_VERSION}, not a {kind} of version {version}.")
        return cls(genes, [gene for gene in genes if gene not in CORE_GENES])

    def __getitem__(self, gene: str) -> float:
        return self._genes[gene]

    def __iter__(self) -> Iterator[str]:
        return iter(self._genes)

    def __len__(self) -> int:
        return len(self._genes)

    def __hash__(self) -> int:
        return hash(frozenset(self._genes.items()))

    def __repr__(self) -> str:
        return f"Genome({ {gene: value for gene, value in self.items() if value != NEUTRAL} })"


def _four_places(value: float) -> Decimal:
    """Rounds the exact binary value with halves up, as JavaScript's `toFixed(4)` does."""
    return Decimal(value).quantize(Decimal("0.0001"), ROUND_HALF_UP)


def seeds_of(genes: Sequence[str], values: Array) -> Array:
    """`Genome.seed` for each row of agents x genes."""
    hashes = np.full(len(values), FNV_OFFSET, np.uint32)
    for gene, column in zip(genes, values.T, strict=True):
        scaled = column * 10_000 + 0.5
        digits = np.floor(scaled).astype(np.uint32)
        for row in np.flatnonzero(np.abs(scaled - np.rint(scaled)) < 1e-6):  # too near a half to trust floats
            digits[row] = int(_four_places(column[row]) * 10_000)
        whole, *decimals = (digits // 10**power % 10 + ord("0") for power in range(4, -1, -1))
        for byte in (*f"{gene}=".encode(), whole, ord("."), *decimals, ord(";")):
            hashes ^= byte
            hashes *= FNV_PRIME
    return hashes
