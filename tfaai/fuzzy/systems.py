"""A fuzzy system as a designer writes it: rules that give one crisp value."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tfaai.blackboard.keys import Key
from tfaai.fuzzy.terms import Term, score_terms
from tfaai.model import KeyName, Model, Name, Rules

CONSTANT = "constant"  # in a linear value, the part that multiplies no key
MOST_SAMPLES = 10_000
MOST_CELLS = 1_000_000  # rules x samples, which is the work of one inference
Method = Literal["centroid", "bisector", "mean_of_maximum", "weighted_average", "weighted_sum"]
Bound = Annotated[float, Field(ge=-1e100, le=1e100)]
Linear = Annotated[
    dict[str, float],
    BeforeValidator(
        lambda value: value if isinstance(value, dict) else {CONSTANT: value},
        json_schema_input_type=float | dict[str, float],
    ),
]
_MAMDANI_FIELDS = ("terms", "implication", "aggregation", "samples", "midpoints")


class _Variable(Model):
    min: Bound | None = None
    max: Bound | None = None
    terms: dict[Name, Term] = Field(default_factory=dict)
    unit: str = ""
    doc: str = ""

    @model_validator(mode="after")
    def _has_both_bounds_or_none(self) -> Self:
        if (self.min, self.max) != (None, None) and (self.min is None or self.max is None or self.min >= self.max):
            raise ValueError("'min' and 'max' go together, with min below max.")
        return self


class Input(_Variable):
    """Terms of a key for this system alone. With `min` and `max`, it declares the key unless the brain does."""


class System(_Variable):
    """Declares and writes a key: a number with `min` and `max`, or else a score."""

    rules: dict[str, Rules] = Field(description="For each term or value, when it applies.")
    values: dict[Name, Linear] = Field(default_factory=dict, description="Takagi-Sugeno: numbers, or factors by key.")
    inputs: dict[KeyName, Input] = Field(default_factory=dict)
    scope: Literal["agent", "squad"] = "agent"
    default: float | None = Field(default=None, description="The value before the first step, and when no rule fires.")
    hold: bool = Field(default=False, description="When no rule fires, keep the last value.")
    method: Method | None = Field(default=None, description="centroid, or weighted_average with 'values'.")
    implication: Literal["min", "product"] = "min"
    aggregation: Literal["max", "sum"] = "max"
    samples: int = Field(default=101, ge=2, le=MOST_SAMPLES, description="Points at which the output set is taken.")
    midpoints: bool = Field(default=False, description="Sample the middles of equal cells, as fuzzylite does.")

    @property
    def range(self) -> tuple[float, float]:
        return (0.0, 1.0) if self.min is None or self.max is None else (self.min, self.max)

    @property
    def sets(self) -> dict[str, Term]:
        """The terms that a Mamdani system's rules may conclude."""
        return (score_terms() if self.min is None else {}) | self.terms

    @property
    def key(self) -> Key:
        return Key(
            type="score" if self.min is None else "number",
            scope=self.scope,
            writer="runtime",
            min=self.min,
            max=self.max,
            default=self.default,
            unit=self.unit,
            doc=self.doc,
        )

    @model_validator(mode="before")
    @classmethod
    def _has_rules_by_conclusion(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and isinstance(fields.get("rules"), list):
            raise ValueError("'rules' maps each conclusion to its rule, as in rules: {high: Self.HP is low}.")
        return fields

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if self.method and self.method.startswith("weighted") != bool(self.values):
            needs = "concludes 'terms', not 'values'" if self.values else "needs 'values' for its rules to conclude"
            raise ValueError(f"The method {self.method} {needs}. Change one of the two.")
        for field in _MAMDANI_FIELDS if self.values else ():
            if field in self.model_fields_set:
                raise ValueError(f"'{field}' is for a Mamdani system, and 'values' for a Takagi-Sugeno one. Keep one.")
        low, high = self.range
        if self.default is not None and not low <= self.default <= high:
            raise ValueError(f"The default must be a number from {low:g} to {high:g}.")
        if not self.values and sum(map(len, self.rules.values())) * self.samples > MOST_CELLS:
            raise ValueError(f"Rules times samples is more than {MOST_CELLS}. Use fewer of either.")
        return self
