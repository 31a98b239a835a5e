"""Evaluates a fuzzylite engine over arrays, with the rule machine and the inference that brains use."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from tfaai.blackboard.columns import Contract
from tfaai.blackboard.keys import LARGEST, Key
from tfaai.errors import ContractError, index_of
from tfaai.fuzzy.assembler import Assembler, Listing
from tfaai.fuzzy.blocks import Blocks
from tfaai.fuzzy.inference import Systems, infer
from tfaai.fuzzy.machine import LANES, Code, evaluate
from tfaai.fuzzy.parser import parse_rule
from tfaai.fuzzy.rules import Constant, Read, Rule
from tfaai.importing.fll import Fll, Output, read_fll
from tfaai.native import Array, Entry


def _infer_all(
    code: Code, systems: Systems, given: Array, registers: Array, values: Array, heights: Array, crisp: Array
) -> None:
    """Each row of `given` goes to one of `registers`, and each row of `crisp` comes from one system."""
    for first in range(0, given.shape[1], LANES):
        count = min(LANES, given.shape[1] - first)
        for row in range(len(registers)):
            for lane in range(count):
                values[registers[row], lane] = given[row, first + lane]
        evaluate(code, 0, len(code.operations), values, count)
        for row in range(len(systems.blocks)):
            for lane in range(count):
                crisp[row, first + lane] = infer(systems, systems.blocks[row], values, lane, heights)


infer_all = Entry(_infer_all)


class FuzzyEngine:
    """An immutable engine read from an FLL file. Make one with `load_fll`."""

    def __init__(self, fll: Fll) -> None:
        self._fll = fll
        self._leaves: dict[Rule, int] = {}
        keys = Contract({given.name: Key(type="number", min=-LARGEST, max=LARGEST) for given in fll.inputs.values()}, 0)
        terms = {key: given.terms for output in fll.outputs.values() for key, given in output.system.inputs.items()}
        listing = Listing(keys, {}).of_system(terms)
        assembler = Assembler(listing, lambda leaf: self._leaves.setdefault(leaf, assembler.reserve()))
        blocks = Blocks()
        for system in (output.system for output in fll.outputs.values()):
            conclusions = {name: [parse_rule(text) for text in texts] for name, texts in system.rules.items()}
            blocks.add(system, conclusions, assembler.register)
        self._inputs = np.array([assembler.register(Read(key)) for key in keys], np.int64)
        self._values = np.ones((assembler.registers, LANES))  # the one leaf that stays 1 is the steepness
        for leaf, register in self._leaves.items():
            if isinstance(leaf, Constant):
                self._values[register] = leaf.value
        listing.operations += assembler.operations
        self._code, self._systems, self._samples = listing.code(), blocks.tables(), blocks.most_samples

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
        crisp = np.empty((len(self._fll.outputs), given.shape[1]))
        infer_all(self._code, self._systems, given, self._inputs, self._values.copy(), np.empty(self._samples), crisp)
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
