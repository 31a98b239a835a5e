"""The core's functions on arrays. Unlike NumPy's and the platform's, they give the same bits everywhere."""

import numpy as np
from numpy.typing import ArrayLike

from tfaai import _core
from tfaai.arrays import Array, plain


def _apply(name: str, *arguments: ArrayLike) -> Array:
    xs, *rest = np.broadcast_arrays(*arguments)
    return np.frombuffer(_core.apply(name, plain(xs), plain(rest[0]) if rest else None)).reshape(xs.shape)


def log(x: ArrayLike) -> Array:
    return _apply("log", x)


def exp(x: ArrayLike) -> Array:
    return _apply("exp", x)


def sin(x: ArrayLike) -> Array:
    return _apply("sin", x)


def cos(x: ArrayLike) -> Array:
    return _apply("cos", x)


def pow(x: ArrayLike, y: ArrayLike) -> Array:
    """For x from 0 up."""
    return _apply("pow", x, y)


def atan2(y: ArrayLike, x: ArrayLike) -> Array:
    return _apply("atan2", y, x)
