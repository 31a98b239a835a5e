"""Random draws that are the same on every platform, and in every version of Python."""

import random
import zlib


class Dice:
    """Seeded by any words. Of `random.Random`, only `random()` is promised to keep its sequence."""

    def __init__(self, *words):
        self._next = random.Random(zlib.crc32(" ".join(map(str, words)).encode())).random

    def chance(self, probability):
        return self._next() < probability

    def whole(self, low, high):
        """From `low` to `high`, both included."""
        return low + int(self._next() * (high - low + 1))

    def number(self, low=0, high=1):
        """A whole number of thousandths."""
        return self.whole(round(low * 1000), round(high * 1000)) / 1000

    def pick(self, items):
        return items[self.whole(0, len(items) - 1)]

    def shuffled(self, items):
        return sorted(items, key=lambda _: self._next())

    def some(self, items, least, most):
        return self.shuffled(items)[: self.whole(least, most)]

    def fields(self, probability, **candidates):
        """Keeps each candidate with that probability."""
        return {name: value for name, value in candidates.items() if self.chance(probability)}
