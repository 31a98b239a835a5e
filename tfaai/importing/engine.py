"""Evaluates a fuzzylite engine over arrays, with the rule machine and the inference that brains use."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tfaai import _core
from tfaai.arrays import Array
from tfaai.blackboard.keys import LARGEST
from tfaai.compiler.engines import compile_engine
from tfaai.errors import ContractError, index_of
from tfaai.importing.fll import Fll, Output, read_fll


class FuzzyEngine:
    """An immutable engine read from an FLL file. Make one with `load_fll`."""

    def __init__(self, fll: Fll) -> None:
        self._fll = fll
        inputs = [given.name for given in fll.inputs.values()]
        self._systems = _core.Brain(compile_engine(inputs, {name: out.system for name, out in fll.outputs.items()}))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fll,)

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(self._fll.inputs)

    @property
    def outputs(self) -> tuple[str, ...]:
        return tuple(self._fll.outputs)

    def evaluate(self, inputs: Mapping[str, ArrayLike]) -> dict[str, Array]:
        """An array for each output, from a number or array for each input. Their shapes broadcast."""
        arrays, shape = self._checked(inputs)
        given = np.empty((len(arrays), int(np.prod(shape))))
        for row, array, variable in zip(given, arrays, self._fll.inputs.values(), strict=True):
            row.reshape(shape)[...] = np.clip(array, *(variable.range if variable.locked else (-LARGEST, LARGEST)))
        crisp = np.frombuffer(self._systems.infer_all(given, *given.shape)).reshape(len(self.outputs), given.shape[1])
        unknown = np.isnan(given)
        for row, output in zip(crisp, self._fll.outputs.values(), strict=True):
            read = np.array([variable.name in output.variable.reads for variable in self._fll.inputs.values()], bool)
            row[unknown[read].any(axis=0)] = np.nan
            _settle(row, output)
        return {name: row.reshape(shape) for name, row in zip(self.outputs, crisp, strict=True)}

    def _checked(self, inputs: Mapping[str, ArrayLike]) -> tuple[list[Array], tuple[int, ...]]:
        if not hasattr(inputs, "keys"):
            raise ContractError(f"evaluate takes a mapping from each input to its values, not {type(inputs).__name__}.")
        for name in inputs:
            index_of(name, self.inputs, "an input of this engine")
        arrays = []
        for name in self.inputs:
            if name not in inputs:
                raise ContractError(f"The input '{name}' is missing. Give a number or an array for it.")
            try:
                array = np.asarray(inputs[name])
            except ValueError:  # rows of different lengths
                array = np.asarray(None)
            if array.dtype.kind not in "biuf":
                raise ContractError(f"The input '{name}' takes a number or an array of numbers.")
            arrays.append(array.astype(np.float64, copy=False))
        try:
            return arrays, np.broadcast_shapes(*(array.shape for array in arrays))
        except ValueError:
            shapes = ", ".join(f"{name} {array.shape}" for name, array in zip(self.inputs, arrays, strict=True))
            raise ContractError(f"The shapes of the inputs do not fit together: {shapes}.") from None


def _settle(row: Array, output: Output) -> None:
    """Fill in the places where no rule fired, and apply lock-range."""
    if output.system.hold:
        row[:] = row[np.maximum.accumulate(np.where(np.isnan(row), 0, np.arange(len(row))))]
    row[np.isnan(row)] = output.default
    if output.variable.locked:
        np.clip(row, *output.variable.range, out=row)


def load_fll(path: str | os.PathLike[str]) -> FuzzyEngine:
    """Load an engine written in fuzzylite's language. Raises `AssetError` with every problem."""
    if not isinstance(path, str | os.PathLike):
        raise ContractError(f"load_fll takes a path, not {type(path).__name__}.")
    return FuzzyEngine(read_fll(Path(path)))
