"""Spawning, dying and picking things up."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.armoury import MAX_ARMOR
from tfaai.sandbox.kernel.chance import roll, scatter
from tfaai.sandbox.kernel.codes import FAR, NEVER, NOBODY, Deed, Mode
from tfaai.sandbox.kernel.deeds import note
from tfaai.sandbox.kernel.geometry import length, unit
from tfaai.sandbox.kernel.perception import forget
from tfaai.sandbox.kernel.state import Game

PICKUP_RADIUS = 0.8


@compiled
def spawn(game: Game, body: Record) -> None:
    """At one of the squad's spawns, by chance but away from enemies."""
    squad, now, best = game.squads[body.squad], game.match[0].time, -FAR
    for index in range(squad.first_spawn, squad.first_spawn + squad.spawns):
        x, y, room = game.spawns[index, 0], game.spawns[index, 1], 20.0
        for other in game.bodies:
            if other.alive and other.team != body.team:
                room = min(room, length(other.x - x, other.y - y))
        worth = room + 10 * roll(game)
        if worth > best:
            best, body.x, body.y = worth, x + scatter(game, 0.15), y + scatter(game, 0.15)
    body.alive, body.hp, body.armor, body.facing = True, body.max_hp, 0.0, scatter(game, math.pi)
    body.vx, body.vy, body.suppression, body.fired, body.noise_level, body.loudness = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    body.aimed, body.shot_at, body.dash_until, body.crouched = NOBODY, NEVER, NEVER, False
    body.anchor_x, body.anchor_y, body.anchor_at = body.x, body.y, now
    for weapon in range(len(game.weapons) - 1, -1, -1):
        game.rounds[body.id, weapon] = game.loadouts[body.id, weapon]
        if game.loadouts[body.id, weapon] > 0:
            body.weapon = weapon
    game.match[0].roster_changed = True


@compiled
def die(game: Game, body: Record) -> None:
    match, killer = game.match[0], game.bodies[body.hurt_by]
    body.alive, body.hp, body.respawn_at, body.winding = False, 0.0, match.time + match.respawn, False
    match.roster_changed = True
    game.statistics[body.id].deaths += 1
    if killer.id != body.id:
        game.statistics[killer.id].kills += 1
    if match.mode == Mode.DEATHMATCH:
        game.teams[killer.team].score += 1 if killer.id != body.id else -1
    forget(game, body)
    note(game, Deed.KILLED, killer.id, body.id)


@compiled
def ammo_missing(game: Game, body: Record, weapon: int) -> float:
    """The share of a full load that the body lacks; 0 for a weapon that it does not have or that never runs out."""
    held, full = game.rounds[body.id, weapon], 2 * game.weapons[weapon].rounds
    return unit(1 - held / full) if 0 <= held < FAR else 0.0


@compiled
def ammo_in(game: Game, body: Record, pickup: Record) -> float:
    """How short the body is of the ammunition that a pickup holds."""
    missing = 0.0
    for weapon in range(len(game.weapons)):
        if pickup.ammo or pickup.weapon == weapon:
            missing = max(missing, ammo_missing(game, body, weapon))
    return missing


@compiled
def can_take(game: Game, body: Record, pickup: Record) -> bool:
    if pickup.health:
        return bool(body.hp < body.max_hp)
    if pickup.armor:
        return bool(body.armor < MAX_ARMOR)
    if pickup.weapon != NOBODY and game.rounds[body.id, pickup.weapon] < 0:
        return True
    return ammo_in(game, body, pickup) > 0


@compiled
def collect(game: Game, body: Record) -> None:
    now = game.match[0].time
    for index in range(len(game.pickups)):
        pickup = game.pickups[index]
        if pickup.back_at > now or length(pickup.x - body.x, pickup.y - body.y) > PICKUP_RADIUS:
            continue
        if can_take(game, body, pickup):
            body.hp = min(body.hp + pickup.health, body.max_hp)
            body.armor = min(body.armor + pickup.armor, MAX_ARMOR)
            for weapon in range(len(game.weapons)):
                held, more = game.rounds[body.id, weapon], game.weapons[weapon].rounds
                if pickup.weapon == weapon or (pickup.ammo and held >= 0):
                    game.rounds[body.id, weapon] = min(max(held, 0.0) + more, 2 * more)
            pickup.back_at = game.expected[body.squad, index] = now + pickup.respawn
            game.statistics[body.id].pickups += 1
