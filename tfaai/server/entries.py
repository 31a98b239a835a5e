"""Checks what a tick says of squads and agents. Each check returns the act that carries it out."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tfaai.api.arguments import difficulty_of, event_of, role_of, target_of
from tfaai.api.handle import Handle, handle_of, link_of_member
from tfaai.blackboard.columns import Column
from tfaai.blackboard.keys import Scope
from tfaai.brain import Brain, loaded_of
from tfaai.errors import ContractError, index_of
from tfaai.server.keys import Keys, check_writable, keys_of, offered_keys
from tfaai.server.messages import AgentEntry, Candidate

Act = Callable[[Handle], None]


class Offer(NamedTuple):
    """As the core takes it."""

    target: int
    candidates: int
    ids: "array[int]"
    values: "array[float]"  # keys x candidates


def check_entry(brain: Brain, scope: Scope, entry: AgentEntry) -> Act:
    """A squad's entry is an agent's with fewer fields."""
    senses = entry.get("senses", {})
    keys = _writable(brain, scope, tuple(senses))
    write = partial(_write, keys, _sensed(keys, senses))
    if len(entry) == 2 and senses:  # only an id and senses, as on most ticks
        return write
    offers = [_offer(brain, kind, offered) for kind, offered in entry.get("offers", {}).items()]
    if "difficulty" in entry:
        difficulty_of(brain, entry["difficulty"])
    if "role" in entry:
        role_of(brain, entry["role"])
    for event in entry.get("events", ()):
        event_of(brain, event)
    for key in entry.get("read", ()):
        if loaded_of(brain).contract.readable(key).scope == "agent" and scope == "squad":
            raise ContractError(f"'{key}' has agent scope. Read it through an agent.")
    return partial(_carry_out, entry, write, offers)


@lru_cache(maxsize=1024)
def _writable(brain: Brain, scope: Scope, names: tuple[str, ...]) -> Keys:
    for name in names:
        check_writable(brain, name, scope)
    return keys_of(brain, names)


def _sensed(keys: Keys, senses: dict[str, Any]) -> "array[float]":
    """Plain numbers that fit take one call. Anything else goes key by key, which names a fault."""
    if not keys.has_tags:
        try:
            values = array("d", [*senses.values()])
        except (TypeError, OverflowError):
            pass
        else:
            if keys.accept(values):
                return values
    return array("d", map(_encoded, keys.columns, senses.values()))


def _encoded(column: Column, value: Any) -> float:
    if value is None:
        raise ContractError(f"'{column.name}' cannot be null, which is also how JavaScript writes NaN.")
    return column.encode(value)


def _offer(brain: Brain, kind: str, offered: list[Candidate]) -> Offer:
    keys = offered_keys(brain, kind, len(offered))
    ids = [candidate["id"] for candidate in offered]
    if len(set(ids)) < len(ids):
        raise ContractError(f"Candidate {max(ids, key=ids.count)} is offered twice as '{kind}'.")
    senses = [candidate.get("senses", {}) for candidate in offered]
    for given in senses:
        for name in given:
            if name not in keys.names:
                index_of(name, keys.names, f"a key of '{kind}'")  # raises
    return Offer(target_of(brain, kind), len(ids), array("q", ids), _offered(keys, senses))


def _offered(keys: Keys, senses: list[dict[str, Any]]) -> "array[float]":
    """Keys x candidates. Keys that a candidate lacks take their defaults."""
    if not keys.has_tags:
        with suppress(TypeError, OverflowError):
            values = array("d", [given.get(key.name, key.default) for key in keys.columns for given in senses])
            if keys.accept(values):
                return values
    cells = [(key, given) for key in keys.columns for given in senses]
    return array("d", [key.encode(given[key.name]) if key.name in given else key.default for key, given in cells])


def _write(keys: Keys, values: "array[float]", member: Handle) -> None:
    link_of_member(member).core.write_keys(handle_of(member), keys.numbers, values)


def _carry_out(entry: Any, write: Act, offers: list[Offer], member: Handle) -> None:
    for field in ("alive", "difficulty", "role"):
        if field in entry:
            setattr(member, field, entry[field])
    write(member)
    for offer in offers:
        link_of_member(member).core.offer(handle_of(member), *offer)
    for event in entry.get("events", ()):
        member.send(event)
