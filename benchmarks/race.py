"""Times contenders in turns on one workload, and holds them to the same decisions."""

import gc
from collections.abc import Mapping
from time import perf_counter
from typing import Any, Protocol

from benchmarks.workload import DT, Floats, Workload


class Contender(Protocol):
    """One implementation of the wolves, with its agents spawned."""

    def prepare(self, frame: Floats) -> Any:
        """Turns INPUTS x agents into what a host of this contender would hold. Not timed."""

    def step(self, inputs: Any, dt: float) -> None:
        """Writes every input of every agent, then steps."""

    def intents(self) -> list[str]: ...

    def tactics(self) -> list[str]: ...


class DisagreementError(AssertionError):
    """Two contenders decided differently, so their times cannot be compared."""


def race(
    contenders: Mapping[str, Contender], workload: Workload, rounds: int, *, read_tactics: bool = False
) -> dict[str, float]:
    """The seconds per step of each contender's best round, which is the one that other programs disturbed least.

    In a round each plays the whole workload in turn, so a busy spell slows them all. Rounds go on from each other,
    forwards and backwards by turns, so the senses never jump. A contender may hold only the workload's first squads.
    With `read_tactics`, reading them after each step is timed too.
    """
    inputs = {}
    for name, contender in contenders.items():
        frames = workload.first(len(contender.tactics())).frames
        inputs[name] = [contender.prepare(frame) for frame in frames]
        contender.step(inputs[name][0], DT)  # touches every page

    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, contender in contenders.items():
            best[name] = min(best[name], play(contender, inputs[name], read_tactics))
            inputs[name].reverse()
        require_agreement(contenders)
    return best


def play(contender: Contender, inputs: list[Any], read_tactics: bool) -> float:
    """Seconds per step. The collector is off, or one contender would pay for walking the objects of another."""
    gc.disable()
    try:
        start = perf_counter()
        for frame in inputs:
            contender.step(frame, DT)
            if read_tactics:
                contender.tactics()
        return (perf_counter() - start) / len(inputs)
    finally:
        gc.enable()


def require_agreement(contenders: Mapping[str, Contender]) -> None:
    """Holds each contender to the first, for as many squads as both have."""
    for who, states in (
        ("squad", {name: contender.intents() for name, contender in contenders.items()}),
        ("agent", {name: contender.tactics() for name, contender in contenders.items()}),
    ):
        (first, expected), *others = states.items()
        for name, actual in others:
            wrong = [place for place, (a, b) in enumerate(zip(expected, actual, strict=False)) if a != b]
            if wrong:
                place = wrong[0]
                raise DisagreementError(
                    f"{who} {place} is in {expected[place]} for {first} but in {actual[place]} for {name}; "
                    f"{len(wrong):,} of {min(len(expected), len(actual)):,} differ"
                )
