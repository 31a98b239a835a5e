"""Plain data that remembers where in which file it was written."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from tfaai.model import Where

TEXT_PER_VALUE = 20  # characters


class Place(NamedTuple):
    file: str
    line: int
    column: int


class Placed(NamedTuple):
    """Where an entry's name and its value start."""

    name: Place
    value: Place


class Table(dict[str, Any]):
    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: dict[str, Placed] = {}
        self.damaged = False  # true once a faulty entry has been dropped

    def put(self, name: str, value: Any, placed: Placed) -> None:
        self[name] = value
        self.places[name] = placed


class Items(list[Any]):
    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: list[Placed] = []

    def put(self, value: Any, placed: Placed) -> None:
        self.append(value)
        self.places.append(placed)

    def keep(self, kept: Sequence[bool]) -> None:
        """Remove each item for which `kept` is false, with its place."""
        self[:], self.places = compress(self, kept), list(compress(self.places, kept))

    def discard(self, value: Any) -> None:
        """Remove this very item, if it is still here, with its place."""
        for index in (index for index, item in enumerate(self) if item is value):
            del self[index], self.places[index]
            return


def follow(root: Any, where: Where) -> list[tuple[Any, Any]]:
    """Each container on the way to a value, with the step taken from it.

    Models let one value stand for a list or a mapping, so a step that the document lacks is passed over. They also
    let a list of names stand for a mapping, so a name is looked for among a list's items.
    """
    trail = []
    for step in where:
        if isinstance(root, list) and isinstance(step, str):
            step = root.index(step) if step in root else -1
        steps = root if isinstance(root, dict) else range(len(root)) if isinstance(root, list) else ()
        if step in steps:
            trail.append((root, step))
            root = root[step]
    return trail


def value_at(root: Any, where: Where) -> Any:
    if not (trail := follow(root, where)):
        return root
    container, step = trail[-1]
    return container[step]


def locate(root: Table, where: Where, name: bool = False) -> Place:
    """Where a value was written. For a mapping or list, or if `name` is set, where its name was."""
    for container, step in reversed(follow(root, where)):
        if isinstance(container, Table | Items):
            placed: Placed = container.places[step]
            return placed.name if name or isinstance(container[step], dict | list) else placed.value
    return root.place


def copied(value: Any) -> Any:
    if isinstance(value, Table):
        table = Table(value.place)
        for name, item in value.items():
            table.put(name, copied(item), value.places[name])
        return table
    if isinstance(value, Items):
        items = Items(value.place)
        for item, placed in zip(value, value.places, strict=True):
            items.put(copied(item), placed)
        return items
    return value


def placed_at(value: Any, place: Place) -> Any:
    """Plain data as if all of it were written at one place."""
    placed = Placed(place, place)
    if isinstance(value, dict):
        table = Table(place)
        for name, item in value.items():
            table.put(name, placed_at(item, place), placed)
        return table
    if isinstance(value, list | tuple):
        items = Items(place)
        for item in value:
            items.put(placed_at(item, place), placed)
        return items
    return value


def size_of(value: Any) -> int:
    """How many values it holds. Long text counts as several, or copies of it could fill the memory."""
    if isinstance(value, dict):
        return 1 + sum(len(name) // TEXT_PER_VALUE + size_of(item) for name, item in value.items())
    if isinstance(value, list):
        return 1 + sum(map(size_of, value))
    return 1 + (len(value) // TEXT_PER_VALUE if isinstance(value, str) else 0)


def depth_of(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(depth_of, children), default=0)
