"""Turns fuzzylite's terms into ours."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import ValidationError

from tfaai.fuzzy.systems import CONSTANT
from tfaai.fuzzy.terms import Term
from tfaai.importing.fll_syntax import FllError, UnsupportedError, choose, number

FAR = 1e100  # stands for infinity, which assets do not hold


def _binary(start: float, direction: float) -> list[float]:
    return [start, start, FAR, FAR] if direction > start else [-FAR, -FAR, start, start]


def _as_given(*values: float) -> list[float]:
    return list(values)


# For each of their shapes: how many parameters it has, our shape, and its parameters.
_SHAPES: dict[str, tuple[int, str, Callable[..., list[Any]]]] = {
    "Triangle": (3, "triangle", _as_given),
    "Trapezoid": (4, "trapezoid", _as_given),
    "Rectangle": (2, "trapezoid", lambda start, end: sorted([start, start, end, end])),
    "Binary": (2, "trapezoid", _binary),
    "Ramp": (2, "ramp", _as_given),
    "Discrete": (0, "points", lambda *flat: [list(pair) for pair in zip(flat[::2], flat[1::2], strict=True)]),
    "Constant": (1, "points", lambda level: [[0.0, level], [1.0, level]]),
    "Gaussian": (2, "gaussian", _as_given),
    "GaussianProduct": (4, "gaussian_product", _as_given),
    "Bell": (3, "bell", lambda centre, width, slope: [abs(width), slope, centre]),
    "Sigmoid": (2, "sigmoid", _as_given),
    "SigmoidProduct": (4, "sigmoid_product", lambda left, rise, fall, right: [left, rise, right, fall]),
    "SigmoidDifference": (4, "sigmoid_difference", lambda left, rise, fall, right: [left, rise, right, fall]),
    "SShape": (2, "s", _as_given),
    "ZShape": (2, "z", _as_given),
    "PiShape": (4, "pi", _as_given),
    "Cosine": (2, "cosine", _as_given),
    "Spike": (2, "spike", _as_given),
    "Concave": (2, "concave", _as_given),
}


def membership_term(shape: str, words: Sequence[str]) -> dict[str, Any]:
    """The fields of a `Term`."""
    _refuse_function(shape)
    if shape.lower() == "linear":
        raise FllError("A Linear term belongs to an output with a weighted defuzzifier. Use a membership shape.")
    count, ours, arrange = choose(shape, _SHAPES, "term")
    values = [min(max(number(word), -FAR), FAR) for word in words]
    count = count or max(4, len(values) // 2 * 2)
    if len(values) not in (count, count + 1):
        raise FllError(f"{shape} takes {count} numbers, not {len(values)}.")
    if values[count:] not in ([], [1.0]):
        raise UnsupportedError("A term's height", "Remove the last number, and weight the rules instead.")
    term = {ours: arrange(*values[:count])}
    try:
        Term.model_validate(term)
    except ValidationError as failure:
        error = failure.errors()[0]
        raise FllError(str(error.get("ctx", {}).get("error", f"{error['msg']}."))) from None
    return term


def linear_term(shape: str, words: Sequence[str], inputs: Sequence[str]) -> float | dict[str, float]:
    """One of a system's `values`."""
    _refuse_function(shape)
    if shape.lower() not in ("constant", "linear"):
        choose(shape, _SHAPES, "term")
        feature = f"Tsukamoto inference (a weighted defuzzifier over a {shape} term)"
        raise UnsupportedError(feature, "Use Constant or Linear terms, or Centroid.")
    values = [number(word) for word in words]
    counts = (1,) if shape.lower() == "constant" else (len(inputs) + 1, len(inputs))
    if len(values) not in counts or not all(map(math.isfinite, values)):
        raise FllError(f"{shape} takes {counts[0]} finite {'numbers' if counts[0] > 1 else 'number'} here.")
    if shape.lower() == "constant":
        return values[0]
    return {key: factor for key, factor in zip([*inputs, CONSTANT], values, strict=False) if factor}


def _refuse_function(shape: str) -> None:
    if shape.lower() == "function":
        raise UnsupportedError("A Function term", "Sample the formula into a Discrete term, or use Linear.")
