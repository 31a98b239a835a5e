"""The formulas of smooth terms, and the places where they bend."""

from collections.abc import Callable, Sequence

import numpy as np

from tfaai.native import Array

_SKFUZZY = {"gaussian": "gaussmf", "bell": "gbellmf", "sigmoid": "sigmf", "s": "smf", "z": "zmf", "pi": "pimf"}


def formula(shape: str, values: Sequence[float]) -> Callable[[Array], Array]:
    from skfuzzy import membership  # slow to import, so only brains with smooth shapes pay for it

    if shape in _SKFUZZY:
        return lambda xs: getattr(membership, _SKFUZZY[shape])(xs, *values)
    a, b, *rest = values
    gaussian, sigmoid = membership.gaussmf, membership.sigmf
    formulas: dict[str, Callable[[Array], Array]] = {
        "cosine": lambda xs: (1 + np.cos(np.pi * np.minimum(np.abs(xs - a) * 2 / b, 1))) / 2,
        "spike": lambda xs: np.exp(-10 * np.abs(xs - a) / b),
        "concave": lambda xs: 1 / (1 + np.maximum((b - xs) / (b - a), 0)),
        "gaussian_product": lambda xs: gaussian(np.minimum(xs, a), a, b) * gaussian(np.maximum(xs, rest[0]), *rest),
        "sigmoid_product": lambda xs: sigmoid(xs, a, b) * sigmoid(xs, *rest),
        "sigmoid_difference": lambda xs: np.abs(sigmoid(xs, a, b) - sigmoid(xs, *rest)),
    }
    return formulas[shape]


def landmarks(shape: str, values: Sequence[float]) -> Array:
    """Places to start sampling from. The curve is flat beyond the outermost."""
    if shape in ("s", "z", "pi"):
        return np.array(values)
    if shape == "bell":
        return _around(values[2], values[0])
    if shape == "concave":
        return _around(values[1], abs(values[1] - values[0]))
    pairs = zip(values[::2], values[1::2], strict=True)
    return np.concatenate([_around(centre, 1 / abs(size) if "sigmoid" in shape else size) for centre, size in pairs])


def _around(centre: float, width: float) -> Array:
    """Dense at the centre, and out to where any tail is flat."""
    reach = width * 2.0 ** np.arange(-8, 64)
    return np.concatenate([centre - reach, [centre], centre + reach])
