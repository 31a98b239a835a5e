"""Hashes and random streams. Replays depend on every bit of these."""

import math
from typing import Any

from tfaai.native import Record, compiled

MASK = 0xFFFFFFFF
FNV_OFFSET = 2166136261
FNV_PRIME = 16777619
SQUAD_SEED = 0x53514144  # stands where an agent has its genome's seed


def fnv1a(data: bytes) -> int:
    state = FNV_OFFSET
    for byte in data:
        state = (state ^ byte) * FNV_PRIME & MASK
    return state


def mix(state: Any, word: Any) -> Any:
    """Fold a 32-bit word into a state with MurmurHash3's finaliser. Takes whole numbers or uint64 arrays."""
    state = (state ^ word) + 0x9E3779B9 & MASK
    state = (state ^ state >> 16) * 0x85EBCA6B & MASK
    state = (state ^ state >> 13) * 0xC2B2AE35 & MASK
    return state ^ state >> 16


def stream_start(genome_seed: Any, seed: int, spawn: Any = 0) -> Any:
    """The first state of a stream: the genome's seed mixed with the low and high words of a seed, then a number."""
    return mix(mix(mix(genome_seed, seed & MASK), seed >> 32 & MASK), spawn & MASK)


@compiled
def mulberry32(mind: Record) -> int:
    """Advance `mind.stream`, and return its next 32-bit number."""
    state = int(mind.stream) + 0x6D2B79F5 & MASK
    mind.stream = state
    word = (state ^ state >> 15) * (state | 1) & MASK
    word ^= word + (word ^ word >> 7) * (word | 61) & MASK
    return word ^ word >> 14


@compiled
def draw_whim(mind: Record) -> float:
    """A standard Gumbel draw. The highest of utility + temperature * whim follows the softmax exactly."""
    uniform = (mulberry32(mind) + 0.5) / 4294967296.0
    return -math.log(-math.log(uniform))
