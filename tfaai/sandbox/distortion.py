"""Bad sensors: a caller's function that stands between the game and the brains."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tfaai import Brain, ContractError, Crowd
from tfaai.arrays import Array

# Changes an array of keys x agents (x candidates) or keys x squads on its way to a brain.
Distortion = Callable[[Brain, tuple[str, ...], Array], Array]
Feed = tuple[int, list[str], bytearray, tuple[int, ...]]  # a crowd's place, some keys, and their values and shape


def distorted(distort: Distortion, feeds: Iterable[Feed], crowds: Sequence[Crowd]) -> bytes:
    """The new values of all the feeds, one after another."""
    parts = []
    for crowd, keys, values, shape in feeds:
        changed = distort(crowds[crowd].brain, tuple(keys), np.frombuffer(values).reshape(shape))
        parts.append(_checked(changed, shape).tobytes())
    return b"".join(parts)


def _checked(values: object, shape: tuple[int, ...]) -> Array:
    wanted = f"distort must return one number or an array of numbers of shape {shape}"
    try:
        array = np.asarray(values)
    except ValueError:
        raise ContractError(f"{wanted}, but the rows differ in length.") from None
    if array.dtype.kind not in "biuf" or array.shape not in ((), shape):
        raise ContractError(f"{wanted}, not {array.dtype} of shape {array.shape}.")
    return np.full(shape, array, np.float64)
