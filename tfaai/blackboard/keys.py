"""A key as a contract declares it."""

from typing import Literal, Self, TypeAlias

from pydantic import model_validator

from tfaai.errors import suggest
from tfaai.model import Model, Name

Scope: TypeAlias = Literal["agent", "squad", "world"]
Writer: TypeAlias = Literal["host", "runtime", "profile", "brain"]
LARGEST = 1e300  # of a time, either way
NO_TAG = -1.0  # what a column holds for no value of a tag, or no target
FARTHEST = 1e100  # of a coordinate, either way


def coordinates_of(point: str) -> tuple[str, str, str]:
    """The names of a point's three columns, or of a point parameter's three values."""
    return f"{point}.x", f"{point}.y", f"{point}.z"


class Key(Model):
    """A named, typed value on the blackboard."""

    type: Literal["score", "number", "flag", "tag", "time"]
    scope: Scope = "agent"
    writer: Literal["host", "runtime", "profile"] = "host"
    min: float | None = None
    max: float | None = None
    values: list[Name] = []  # noqa: RUF012
    default: float | bool | str | None = None
    unit: str = ""
    doc: str = ""

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.type == "number":
            if self.min is None or self.max is None or self.min >= self.max:
                raise ValueError("A number needs 'min' and 'max', with min below max.")
            if max(-self.min, self.max) > LARGEST:  # as a bias, it would overflow a utility
                raise ValueError(f"A number's range must lie within {LARGEST:g} of 0. Narrow it.")
        elif self.min is not None or self.max is not None:
            raise ValueError(f"A {self.type} takes no 'min' or 'max'. Use type: number.")
        if self.type != "tag" and self.values:
            raise ValueError(f"A {self.type} takes no 'values'. Use type: tag.")
        if self.type == "tag" and not self.values and self.writer != "runtime":
            raise ValueError("A tag needs 'values'. List them, as in values: [day, night].")
        if len(set(self.values)) < len(self.values):
            raise ValueError("A value is listed twice. Remove one.")
        self._check_default()
        return self

    def _check_default(self) -> None:
        if self.default is None:
            return
        if self.type == "tag":
            if self.default not in self.values:
                raise ValueError(f"The default {self.default!r} is not a value. {suggest(self.default, self.values)}")
        elif self.type == "flag" and self.default not in (0, 1):
            raise ValueError("The default of a flag must be true or false.")
        elif isinstance(self.default, str) or not self.range[0] <= self.default <= self.range[1]:
            raise ValueError(f"The default must be a number from {self.range[0]:g} to {self.range[1]:g}.")

    @property
    def range(self) -> tuple[float, float]:
        if self.min is not None and self.max is not None:
            return self.min, self.max
        if self.type == "tag":
            return 0.0, len(self.values) - 1.0
        return (-LARGEST, LARGEST) if self.type == "time" else (0.0, 1.0)

    @property
    def initial(self) -> float:
        """The default as a column stores it."""
        if self.type == "tag":
            return self.values.index(str(self.default)) if self.default else 0.0 if self.values else NO_TAG
        low, high = self.range
        return min(max(float(self.default or 0), low), high)
