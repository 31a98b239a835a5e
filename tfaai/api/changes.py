"""What a step did, by name."""

from typing import Literal, NamedTuple

from tfaai.api.link import Link
from tfaai.api.members import Agent, Squad
from tfaai.codes import AGENT, NONE, names, scope_of

_KINDS = names("CHANGE")


class Change(NamedTuple):
    kind: Literal["enter", "exit", "request", "cancel"]
    who: Agent | Squad
    name: str  # a state's path, or a verb
    request: int | None


def list_changes(link: Link, with_earlier: bool) -> list[Change]:
    """`with_earlier` leads with those that deaths, removals and reloads made before the step."""
    with link.core:
        records, brains = link.changes()
        changes = []
        for who, request, address, subject, kind, is_earlier in records.tolist():
            if with_earlier or not is_earlier:
                brain = brains[address]
                paths = brain.tactic_paths if scope_of(who) == AGENT else brain.intent_paths
                known = paths if request == NONE else brain.verbs
                name = known[subject] if known else ""
                changes.append(Change(_KINDS[kind], link.object_for(who), name, None if request == NONE else request))
        return changes
