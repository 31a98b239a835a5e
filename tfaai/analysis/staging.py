"""Puts situations in a rehearsal: a squad for each."""

import numpy as np

from tfaai.analysis.situations import NOW, Space
from tfaai.arrays import Array
from tfaai.codes import NONE
from tfaai.explaining.rehearsal import Rehearsal


def stage(space: Space, situations: Array) -> Rehearsal:
    size, is_agent = space.size, space.scope == "agent"

    def pick(kind: str) -> Array:
        return space.pick(situations, kind)

    genes = np.array(list(space.genomes.values()))[pick("genome")].repeat(size, axis=0)
    rehearsal = Rehearsal.staged(space.brain, genes, size, size - 1 if is_agent else None, NOW)
    rehearsal.arrange("squad", "difficulty", pick("difficulty"))
    rehearsal.arrange("agent", "difficulty", pick("difficulty").repeat(size))
    rehearsal.arrange("agent", "role", _by_agent(size, pick("role"), pick("mates_role")))
    if is_agent:
        rehearsal.arrange("squad", "held_state", pick("intent"))
    else:
        rehearsal.arrange("squad", "state", pick("state"))
    own_states = pick("state" if is_agent else "agent_state")
    rehearsal.arrange("agent", "state", _by_agent(size, own_states, pick("mates_state")))
    write(space, rehearsal, situations)
    rehearsal.follow()
    if space.brain.targets:  # what runs before targets are chosen reads those of the last step
        rehearsal.step(["only_targets"])
    return rehearsal


def write(space: Space, rehearsal: Rehearsal, situations: Array) -> None:
    """The keys and offers of each situation. A kind of target that is offered has one candidate, whose id is 0."""
    for place, axis in enumerate(space.axes):
        own = situations[:, place]
        if axis.kind == "offer":
            rehearsal.write(space.column(axis), np.where(own, 0, NONE).repeat(space.size))
        elif axis.kind == "key" and ("mates", axis.name) in space.places:
            mates = situations[:, space.places["mates", axis.name]]
            rehearsal.write(space.column(axis), _by_agent(space.size, own, np.where(np.isnan(mates), own, mates)))
        elif axis.kind == "key":
            rehearsal.write(space.column(axis), own)
    for column in space.unread_offers:
        rehearsal.write(column, column.default)


def _by_agent(size: int, own: Array, mates: Array) -> Array:
    """From a value for the last agent of each squad, and one for its squadmates."""
    everyone = mates.repeat(size)
    everyone[size - 1 :: size] = own
    return everyone
