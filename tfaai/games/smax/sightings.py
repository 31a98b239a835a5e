"""Reads the units' observations, and pools them for a squad that shares what it sees."""

from typing import NamedTuple

import numpy as np

from tfaai.arrays import Array
from tfaai.games.smax.rules import MOVES, Rules

# Columns of an observation. Each block ends with a flag for each kind of unit.
HEALTH, EAST, NORTH = 0, 1, 2
OWN_COOLDOWN, OWN_KINDS = 3, 4
ATTACK, COOLDOWN, KINDS = 5, 6, 7


class Units(NamedTuple):
    """Arrays of one shape. Where `seen` is false, the other values mean nothing."""

    seen: Array
    kind: Array
    point: Array
    health: Array  # as a share of full health
    reload: Array  # seconds until it can fire


class Sightings(NamedTuple):
    """`own` is episodes x units. The rest is episodes x viewpoints x units, with one viewpoint for each unit or,
    once shared, one for all."""

    own: Units
    mates: Units  # the viewer among them
    enemies: Units
    victims: Array  # the mate that each enemy attacked in the last step, or -1


def read(observations: Array, allies: int, rules: Rules) -> Sightings:
    """What each unit sees by itself. A dead unit's observation is all zeros."""
    kinds = len(rules.health)
    mine = observations[..., -OWN_KINDS - kinds :]
    kind = mine[..., OWN_KINDS:].argmax(-1)
    point = (mine[..., EAST] + 1j * mine[..., NORTH]) * rules.side
    own = Units(mine[..., HEALTH] > 0, kind, point, mine[..., HEALTH], mine[..., OWN_COOLDOWN] * rules.cooldown[kind])

    rest = observations[..., : -OWN_KINDS - kinds].reshape(*kind.shape, -1, KINDS + kinds)
    point = point[..., None] + (rest[..., EAST] + 1j * rest[..., NORTH]) * rules.sight[kind][..., None]
    kind = rest[..., KINDS:].argmax(-1)
    others = Units(rest[..., HEALTH] > 0, kind, point, rest[..., HEALTH], rest[..., COOLDOWN] * rules.cooldown[kind])

    viewer, mate = np.indices((allies, allies))
    place = mate - (mate > viewer)  # an observation leaves its own unit out
    mates = (
        np.where(viewer == mate, self[..., None], other[:, viewer, place])
        for self, other in zip(own, others, strict=True)
    )
    last_action = allies + len(MOVES) - 1
    attack = np.rint(rest[..., allies - 1 :, ATTACK] * last_action).astype(int)
    victims = np.where(attack >= len(MOVES), last_action - attack, -1)  # the enemy numbers our units backwards
    return Sightings(own, Units(*mates), Units(*(field[..., allies - 1 :] for field in others)), victims)


def shared(sightings: Sightings) -> Sightings:
    """One viewpoint, which has every living mate, and every enemy that any of them sees."""
    witness = sightings.enemies.seen.argmax(1, keepdims=True)
    *enemies, victims = (np.take_along_axis(field, witness, 1) for field in (*sightings.enemies, sightings.victims))
    return Sightings(sightings.own, Units(*(field[:, None] for field in sightings.own)), Units(*enemies), victims)


def mean_of(values: Array, seen: Array) -> Array:
    """The mean over the units that are seen, or 0 with none."""
    return (values * seen).sum(-1) / np.maximum(seen.sum(-1, dtype=np.float32), 1)
