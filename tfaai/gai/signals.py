"""Signals, which are moods that build and fade, and broadcasts between peers."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tfaai.model import Model, Rules


def _pair(value: Any) -> Any:
    return value if isinstance(value, list) else [value, value]


class Signal(Model):
    """A score key that follows `input` with a time constant of tau[0] + (tau[1] - tau[0]) * gene seconds."""

    input: Rules
    tau: Annotated[
        list[Annotated[float, Field(gt=0)]],
        Field(min_length=2, max_length=2),
        BeforeValidator(_pair, json_schema_input_type=float | list[float]),
    ]
    gene: str | None = None
    doc: str = ""

    @property
    def rising(self) -> list[float]:
        """The time constants while the input is above the signal."""
        return self.tau

    @property
    def falling(self) -> list[float]:
        return self.tau

    @model_validator(mode="after")
    def _has_a_gene_for_its_range(self) -> Self:
        if self.gene is None and self.tau[0] != self.tau[1]:
            raise ValueError("A range for 'tau' needs a 'gene' to choose within it. Name one, or give one number.")
        return self


class Broadcast(Model):
    """A score key that receives what the other agents of the squad send."""

    send: Rules
    combine: Literal["mean", "max", "sum"] = "mean"
    within: str | None = None
    doc: str = ""
