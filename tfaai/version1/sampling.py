"""Curves and output grids as version 1 sampled them: with NumPy's functions, whose last bits vary by processor."""

from collections.abc import Callable, Sequence

import numpy as np

from tfaai.arrays import Array
from tfaai.compiler.rules import Sampling
from tfaai.fuzzy import curves
from tfaai.fuzzy.systems import System
from tfaai.fuzzy.terms import Term

SAMPLING_ERROR, TAIL_ERROR, FAINTEST = 2e-5, 2e-4, 1e-11


def _gaussian(xs: Array, mean: float, sigma: float) -> Array:
    return np.exp(-((xs - mean) ** 2.0) / (2 * sigma**2.0))


def _sigmoid(xs: Array, centre: float, slope: float) -> Array:
    return 1.0 / (1.0 + np.exp(-slope * (xs - centre)))


def _parabolas(xs: Array, zero: float, one: float, middle_is_high: bool) -> Array:
    """From 0 at `zero` to 1 at `one`, either way round. The point half-way belongs to one of the two halves."""
    xs, middle = xs.clip(min(zero, one), max(zero, one)), (zero + one) / 2.0
    is_high = np.where(xs == middle, middle_is_high, (xs > middle) == (one > zero))
    return np.where(is_high, 1 - 2.0 * ((xs - one) / (one - zero)) ** 2.0, 2.0 * ((xs - zero) / (one - zero)) ** 2.0)


def _formula(shape: str, values: Sequence[float]) -> Callable[[Array], Array]:
    a, b, *rest = values
    formulas: dict[str, Callable[[Array], Array]] = {
        "gaussian": lambda xs: _gaussian(xs, a, b),
        "bell": lambda xs: 1.0 / (1.0 + np.abs((xs - rest[0]) / a) ** (2 * b)),
        "sigmoid": lambda xs: _sigmoid(xs, a, b),
        "s": lambda xs: _parabolas(xs, a, b, True),
        "z": lambda xs: _parabolas(xs, b, a, False),
        "pi": lambda xs: np.minimum(_parabolas(xs, a, b, False), _parabolas(xs, rest[1], rest[0], False)),
        "cosine": lambda xs: (1 + np.cos(np.pi * np.minimum(np.abs(xs - a) * 2 / b, 1))) / 2,
        "spike": lambda xs: np.exp(-10 * np.abs(xs - a) / b),
        "concave": lambda xs: 1 / (1 + np.maximum((b - xs) / (b - a), 0)),
        "gaussian_product": lambda xs: _gaussian(np.minimum(xs, a), a, b) * _gaussian(np.maximum(xs, rest[0]), *rest),
        "sigmoid_product": lambda xs: _sigmoid(xs, a, b) * _sigmoid(xs, *rest),
        "sigmoid_difference": lambda xs: np.abs(_sigmoid(xs, a, b) - _sigmoid(xs, *rest)),
    }
    return formulas[shape]


def _landmarks(shape: str, values: Sequence[float]) -> Array:
    if shape in ("s", "z", "pi"):
        return np.array(values)
    if shape == "bell":
        spots = [(values[2], values[0])]
    elif shape == "concave":
        spots = [(values[1], abs(values[1] - values[0]))]
    else:
        pairs = zip(values[::2], values[1::2], strict=True)
        spots = [(centre, 1 / abs(size) if "sigmoid" in shape else size) for centre, size in pairs]
    reach = 2.0 ** np.arange(-8, 64)
    return np.concatenate([centre + width * np.r_[-reach, 0, reach] for centre, width in spots])


def _knots_of(term: Term, tails: bool) -> Array:
    shape, values = term.shape
    if shape == "points":
        return curves.knots_of(term)
    curve, xs = _formula(shape, values), np.unique(_landmarks(shape, values))
    with np.errstate(all="ignore"):
        for _ in range(199):
            ys, middles = curve(xs), (xs[:-1] + xs[1:]) / 2
            chords = (ys[:-1] + ys[1:]) / 2
            allowed = np.minimum(SAMPLING_ERROR, TAIL_ERROR * np.maximum(chords, FAINTEST)) if tails else SAMPLING_ERROR
            finer = np.union1d(xs, middles[(np.abs(curve(middles) - chords) > allowed) | (np.abs(np.diff(ys)) > 0.01)])
            if len(finer) == len(xs):
                break
            xs = finer
        return np.rec.fromarrays([xs, curve(xs).clip(0, 1)], dtype=curves.KNOT)


def _memberships(term: Term, xs: Array) -> Array:
    if curves.corners_of(term) or term.shape[0] == "points":
        return curves.stepped_memberships(term, xs)
    with np.errstate(all="ignore"):
        return _formula(*term.shape)(xs.copy()).clip(0, 1)


def _samples_of(system: System) -> Array:
    (low, high), count = system.range, system.samples
    if system.midpoints:
        step = (high - low) / count
        xs = low + (np.arange(count) + 0.5) * step
        return np.rec.fromarrays([xs, np.full(count, step), xs * step], dtype=curves.SAMPLE)
    xs, step = np.linspace(low, high, count, retstep=True)
    areas, centres = np.full(count, step), xs.copy()
    areas[[0, -1]] = step / 2
    centres[[0, -1]] += (step / 3, -step / 3)
    return np.rec.fromarrays([xs, areas, centres * areas], dtype=curves.SAMPLE)


SAMPLING = Sampling(_knots_of, _memberships, _samples_of)
