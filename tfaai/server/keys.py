"""Holds the values of a tick to the core's rule for their keys, before any is written."""

from array import array
from functools import lru_cache
from typing import Any

from tfaai import _core
from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.blackboard.keys import Scope, coordinates_of
from tfaai.blackboard.points import columns_of, coordinates, numbers_of
from tfaai.brain import Brain, loaded_of
from tfaai.codes import NONE
from tfaai.errors import ContractError
from tfaai.server.wire import column


class Keys:
    """Some keys of one brain, in an order."""

    def __init__(self, brain: Brain, names: tuple[str, ...]) -> None:
        self.names, points = names, loaded_of(brain).contract.points
        self.columns = [loaded_of(brain).contract[name] for name in names]
        self.numbers = array("i", [key.number for key in self.columns])
        self.has_tags = any(key.type == "tag" for key in self.columns)
        self.points = tuple(name[:-2] for name in names if name[:-2] in points and name.endswith(".x"))
        self._brain = loaded_of(brain).core

    def accept(self, values: "Array | array[float]") -> bool:
        """`values` has equally many doubles for each key in turn."""
        return _core.first_misfit(self._brain, self.numbers, values) == NONE

    def check(self, values: Array) -> None:
        """`values` is keys x places."""
        misfit = _core.first_misfit(self._brain, self.numbers, values)
        if misfit != NONE:
            key, place = divmod(misfit, values.shape[1])
            raise self.columns[key].refusal(float(values[key, place]), f" at index {place}")


keys_of = lru_cache(maxsize=256)(Keys)  # hosts name the same keys on every tick


def check_writable(brain: Brain, key: str, scope: Scope | None = None) -> Column:
    """For a point, its first column."""
    contract = loaded_of(brain).contract
    name = columns_of(contract, key)[0].name
    for kind, target in brain.targets.items():
        if name in target.keys:
            raise ContractError(f"'{key}' belongs to the candidates for '{kind}'. Send it in 'offers'.")
    return contract.writable(name, scope)


def scope_of_key(brain: Brain, key: str) -> Scope:
    return columns_of(loaded_of(brain).contract, key)[0].scope


def by_coordinate(brain: Brain, senses: dict[str, Any]) -> dict[str, Any]:
    """With each point as its three coordinates."""
    points = loaded_of(brain).contract.points
    spread: dict[str, Any] = {}
    for name, value in senses.items():
        if name in points:
            spread.update(zip(coordinates_of(name), numbers_of(name, points[name], value), strict=True))
        else:
            spread[name] = value
    return spread


def columns_by_coordinate(
    brain: Brain, senses: dict[str, Any], data: memoryview | None, count: int
) -> dict[str, Array]:
    """A column of `count` numbers for each key, and three for a point."""
    points = loaded_of(brain).contract.points
    columns: dict[str, Array] = {}
    for name, value in senses.items():
        if name in points:
            columns.update(zip(coordinates_of(name), _coordinates(name, value, data, count), strict=True))
        else:
            columns[name] = named_column(name, value, data, count)
    return columns


def named_column(name: str, value: Any, data: memoryview | None, count: int | None) -> Array:
    try:
        return column(value, data, count)
    except ContractError as error:
        raise ContractError(f"'{name}': {error}") from None


def _coordinates(name: str, value: Any, data: memoryview | None, count: int) -> Array:
    """3 x `count`, from one column or from a list of points."""
    if type(value) is list and value and all(type(point) is list for point in value):
        if len(value) != count or set(map(len, value)) not in ({2}, {3}):
            raise ContractError(f"'{name}' needs {count} points, all of two numbers or all of three.")
        value = [number for point in value for number in point]
    numbers = named_column(name, value, data, None)
    if len(numbers) not in (2 * count, 3 * count):
        wanted = f"{2 * count} or {3 * count} numbers, x and y or x, y and z for each in turn"
        raise ContractError(f"'{name}' is a point, so its column needs {wanted}, not {len(numbers)}.")
    return coordinates(numbers.reshape(count, -1) if count else numbers, (count,), name)
