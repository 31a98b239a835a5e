"""Plain data that remembers where in which file it was written."""

from typing import Any, NamedTuple

from tfaai.model import Where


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


def follow(root: Any, where: Where) -> list[tuple[Any, Any]]:
    """Each container on the way to a value, with the step taken from it.

    Models let one value stand for a list or a mapping, so a step that the document lacks is passed over.
    """
    trail = []
    for step in where:
        if step in root if isinstance(root, dict) else isinstance(root, list) and step in range(len(root)):
            trail.append((root, step))
            root = root[step]
    return trail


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


def size_of(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(size_of, children))


def depth_of(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(depth_of, children), default=0)
