"""Writes the earlier names that `was` gives. By them, core/src/matching.c knows what an edit has renamed."""

from collections.abc import Iterator, Mapping, Sequence

from tfaai.blackboard.keys import Key, coordinates_of
from tfaai.codes import codes
from tfaai.compiler.tables import Tables
from tfaai.gai.signals import Signal
from tfaai.graph.assignments import Target
from tfaai.loading.definition import Definition

_NAMES = codes("NAMES")


def add_aliases(tables: Tables, definition: Definition) -> None:
    rows = [
        {"names": _NAMES[kind], "number": number, "name": tables.text(name)}
        for kind, number, names in (*_of_keys(definition), *_of_roles(definition), *_of_states(definition))
        for name in names
    ]
    tables.extend("aliases", rows)


def _of_keys(definition: Definition) -> Iterator[tuple[str, int, Sequence[str]]]:
    """A signal and a target go by the key of their name."""
    model, contract = definition.model, definition.contract
    sections: list[Mapping[str, Key | Signal | Target]] = [
        model.contract.keys,
        model.keys,
        model.signals,
        model.targets,
    ]
    for section in (*sections, *(target.keys for target in model.targets.values())):
        for name, declared in section.items():
            if name not in contract.points:
                yield "keys", contract[name].number, declared.was
            for axis, column in enumerate(contract.points.get(name, ())):
                yield "keys", column.number, [coordinates_of(earlier)[axis] for earlier in declared.was]


def _of_roles(definition: Definition) -> Iterator[tuple[str, int, Sequence[str]]]:
    declared = definition.model.roles
    for number, name in enumerate(definition.roles):
        yield "roles", number, declared[name].was if declared and name in declared else ()


def _of_states(definition: Definition) -> Iterator[tuple[str, int, Sequence[str]]]:
    """The intents of a squad that is led are its agents' top-level states."""
    for number, spot in enumerate(definition.agent.spots):
        yield "tactic_paths", number, spot.model.was
        if definition.model.is_led and spot.path in definition.intent_paths:
            yield "intent_paths", definition.intent_paths.index(spot.path), spot.model.was
    for number, spot in enumerate(definition.squad.spots if definition.squad else ()):
        yield "intent_paths", number, spot.model.was
