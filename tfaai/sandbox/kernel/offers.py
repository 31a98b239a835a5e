"""The candidates that each agent may choose among: enemies, items, weapons and control points."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.codes import CANDIDATES, NOBODY
from tfaai.sandbox.kernel.geometry import length, unit
from tfaai.sandbox.kernel.lives import ammo_in, ammo_missing, can_take
from tfaai.sandbox.kernel.paths import walking_distance
from tfaai.sandbox.kernel.senses import from_ward
from tfaai.sandbox.kernel.state import Game, Offers


@compiled
def withdraw(offers: Offers, body: int) -> None:
    for slot in range(CANDIDATES):
        offers.ids[body, slot] = NOBODY


@compiled
def slot_for(offers: Offers, body: int, candidate: int, distance: float) -> int:
    """Put a candidate in an empty place, or in that of the farthest if it is nearer. NOBODY if it is left out."""
    chosen, farthest = NOBODY, distance
    for slot in range(CANDIDATES):
        if offers.ids[body, slot] == NOBODY:
            chosen = slot
            break
        if offers.senses[body, slot].distance > farthest:
            chosen, farthest = slot, offers.senses[body, slot].distance
    if chosen != NOBODY:
        offers.ids[body, chosen] = candidate
        offers.senses[body, chosen].distance = distance
    return chosen


@compiled
def offer_enemies(game: Game, body: Record) -> None:
    """Those that the squad remembers, at the places where it last sensed them."""
    offers, squad, now = game.senses.enemies, game.squads[body.squad], game.match[0].time
    withdraw(offers, body.id)
    for index in range(len(game.bodies)):
        trace, other = game.traces[body.squad, index], game.bodies[index]
        if now - trace.at > body.memory:
            continue
        apart = length(trace.x - body.x, trace.y - body.y)
        slot = slot_for(offers, body.id, index, apart)
        if slot == NOBODY:
            continue
        senses = offers.senses[body.id, slot]
        senses.seen, senses.age, senses.hp = game.in_view[body.id, index], now - trace.at, trace.hp
        senses.aiming, senses.winding, senses.carrier = 0.0, 0.0, 0.0
        if senses.seen:
            toward = (body.x - other.x) * math.cos(other.facing) + (body.y - other.y) * math.sin(other.facing)
            senses.aiming = unit((toward / apart - 0.85) / 0.14)
            senses.winding = 1.0 if other.winding else 0.0
            senses.carrier = 1.0 if len(game.flags) and game.flags[body.team].carrier == index else 0.0
        senses.is_ward = 1.0 if game.squads[other.squad].ward == index else 0.0
        senses.ward_distance = from_ward(game, squad, trace.x, trace.y)
        senses.trespass = length(trace.x - squad.home_x, trace.y - squad.home_y) / squad.territory


@compiled
def offer_items(game: Game, body: Record) -> None:
    """The nearest that the body could take and that its squad believes are there."""
    offers = game.senses.items
    withdraw(offers, body.id)
    for index in range(len(game.pickups)):
        pickup = game.pickups[index]
        if game.expected[body.squad, index] > game.match[0].time or not can_take(game, body, pickup):
            continue
        slot = slot_for(offers, body.id, index, walking_distance(game.ground, body.x, body.y, pickup.x, pickup.y))
        if slot != NOBODY:
            senses = offers.senses[body.id, slot]
            senses.health, senses.armor = 1.0 if pickup.health else 0.0, 1.0 if pickup.armor else 0.0
            senses.weapon = 1.0 if pickup.weapon != NOBODY and game.rounds[body.id, pickup.weapon] <= 0 else 0.0
            senses.ammo = ammo_in(game, body, pickup)


@compiled
def offer_weapons(game: Game, body: Record) -> None:
    offers, slot, firepower = game.senses.weapons, 0, 0.0
    withdraw(offers, body.id)
    for index in range(len(game.weapons)):
        weapon = game.weapons[index]
        if game.rounds[body.id, index] > 0 and slot < CANDIDATES:
            offers.ids[body.id, slot] = index
            senses = offers.senses[body.id, slot]
            senses.close, senses.medium, senses.long = weapon.close, weapon.medium, weapon.long
            senses.splash, senses.held = 1.0 if weapon.splash else 0.0, 1.0 if index == body.weapon else 0.0
            senses.ammo = 1 - ammo_missing(game, body, index)
            slot, firepower = slot + 1, max(firepower, weapon.close, weapon.medium, weapon.long)
    game.senses.agents[body.id].firepower = firepower


@compiled
def offer_points(game: Game, body: Record) -> None:
    """All of them: who holds a point, and whether it is being taken, is on everyone's scoreboard."""
    offers, squad = game.senses.points, game.squads[body.squad]
    for index in range(len(game.points)):
        point, senses = game.points[index], offers.senses[body.id, index]
        offers.ids[body.id, index] = index
        senses.distance = walking_distance(game.ground, body.x, body.y, point.x, point.y)
        senses.home_distance = walking_distance(game.ground, squad.home_x, squad.home_y, point.x, point.y)
        senses.ours = 1.0 if point.owner == body.team else 0.0
        senses.contested = 1.0 if point.progress > 0 and point.taker != body.team else 0.0
        senses.enemies = 0.0
        for other in range(len(game.bodies)):
            trace = game.traces[body.squad, other]
            if game.match[0].time - trace.at < 4 and length(trace.x - point.x, trace.y - point.y) < 8:
                senses.enemies += 1
