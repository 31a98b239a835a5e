"""The match's one stream of random numbers: the Park-Miller generator, which is exact in 64-bit integers."""

from tfaai.native import compiled
from tfaai.sandbox.kernel.state import Game

MODULUS = 2**31 - 1


@compiled
def roll(game: Game) -> float:
    """Uniform between 0 and 1, both excluded."""
    match = game.match[0]
    match.dice = match.dice * 48271 % MODULUS
    return float(match.dice / MODULUS)


@compiled
def scatter(game: Game, most: float) -> float:
    return (2 * roll(game) - 1) * most
