"""Holds the values of a tick to the core's rule for their keys, before any is written."""

from array import array
from functools import lru_cache

from tfaai import _core
from tfaai.api.arguments import target_of
from tfaai.arrays import Array
from tfaai.blackboard.columns import Column
from tfaai.blackboard.keys import Scope
from tfaai.brain import Brain, loaded_of
from tfaai.codes import NONE
from tfaai.errors import ContractError


class Keys:
    """Some keys of one brain, in an order."""

    def __init__(self, brain: Brain, names: tuple[str, ...]) -> None:
        self.names = names
        self.columns = [loaded_of(brain).contract[name] for name in names]
        self.numbers = array("i", [column.number for column in self.columns])
        self.has_tags = any(column.type == "tag" for column in self.columns)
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
    for kind, target in brain.targets.items():
        if key in target.keys:
            raise ContractError(f"'{key}' belongs to the candidates for '{kind}'. Send it in 'offers'.")
    return loaded_of(brain).contract.writable(key, scope)


def offered_keys(brain: Brain, kind: str, candidates: int) -> Keys:
    """The keys of a target, if it takes so many candidates."""
    target_of(brain, kind)
    if candidates > (most := brain.targets[kind].max):
        raise ContractError(f"'{kind}' takes at most {most} candidates, not {candidates}.")
    return keys_of(brain, brain.targets[kind].keys)
