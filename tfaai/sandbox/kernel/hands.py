"""Requests that use a weapon."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.armoury import RELOAD_SECONDS, SWITCH_SECONDS
from tfaai.sandbox.kernel.chance import scatter
from tfaai.sandbox.kernel.codes import NOBODY, Deed, Status
from tfaai.sandbox.kernel.damage import blast, fire_bullet, hurt, launch
from tfaai.sandbox.kernel.deeds import note
from tfaai.sandbox.kernel.geometry import length, turn_between, unit
from tfaai.sandbox.kernel.legs import head_for
from tfaai.sandbox.kernel.state import Game

ON_TARGET = math.radians(8)  # it fires once it faces the enemy this closely
TRACKING_SECONDS = 1.5  # how long an unseen enemy is still aimed at
LUNGE_PACE = 1.5
CROSSING_SPEED = 8.0  # m/s across the line of fire that doubles the aim error


@compiled
def draw_chosen_weapon(game: Game, body: Record) -> None:
    chosen = int(game.choices[body.id].weapon)
    if chosen != NOBODY and chosen != body.weapon and game.rounds[body.id, chosen] > 0:
        body.weapon, body.fired = chosen, 0.0
        body.ready_at = max(body.ready_at, game.match[0].time + SWITCH_SECONDS)


@compiled
def take_aim(game: Game, body: Record, enemy: int) -> bool:
    """Turn toward the enemy, and say whether it is in sight, in reach and in front."""
    now, trace, weapon = game.match[0].time, game.traces[body.squad, enemy], game.weapons[body.weapon]
    dx, dy = trace.x - body.x, trace.y - body.y
    apart, seen = length(dx, dy), game.in_view[body.id, enemy] > 0
    if seen:
        if enemy != body.aimed or now - body.aimed_at > TRACKING_SECONDS:
            body.aimed, body.aimed_since = enemy, now
        body.aimed_at = now
    if weapon.speed and body.leads:
        dx, dy = dx + trace.vx * apart / weapon.speed, dy + trace.vy * apart / weapon.speed
    if now - trace.at < TRACKING_SECONDS:
        body.gaze = math.atan2(dy, dx)
    in_reach = apart <= weapon.reach + (game.bodies[enemy].radius if weapon.melee else 0.0)
    return bool(seen and in_reach and abs(turn_between(body.facing, body.gaze)) < ON_TARGET)


@compiled
def aim_error(game: Game, body: Record, enemy: Record) -> float:
    """The half-angle of a shot's error: up to double on a new target, and wider for one that moves across."""
    settling = unit(1 - (game.match[0].time - body.aimed_since) / body.settle) if body.settle else 0.0
    across = abs(enemy.vy * math.cos(body.gaze) - enemy.vx * math.sin(body.gaze))
    return float(body.cone * (1 + settling) * (1 + across / CROSSING_SPEED))


@compiled
def attack(game: Game, body: Record, enemy: Record) -> None:
    now, weapon, hit = game.match[0].time, game.weapons[body.weapon], False
    body.shot_at, body.shot_x, body.shot_y = now, body.x, body.y
    bearing = body.gaze + scatter(game, aim_error(game, body, enemy))
    if weapon.melee:
        hit = True
        if weapon.splash:
            hit = blast(game, body, weapon, body.x, body.y)
        else:
            hurt(game, enemy, body, weapon.damage)
        note(game, Deed.STRUCK, body.id, enemy.id)
    elif weapon.speed:
        launch(game, body, weapon, bearing)
    else:
        for _ in range(int(weapon.pellets)):
            hit |= fire_bullet(game, body, weapon, bearing + scatter(game, math.radians(weapon.scatter)))
    body.ready_at, body.loudness, body.busy = now + weapon.interval - 1e-6, weapon.noise, True
    body.fired += 1
    game.rounds[body.id, body.weapon] -= 1
    game.statistics[body.id].shots += 1
    game.statistics[body.id].hits += 1 if hit else 0


@compiled
def loaded(game: Game, body: Record) -> bool:
    ready = game.match[0].time >= body.ready_at and body.fired < game.weapons[body.weapon].magazine
    return bool(ready and game.rounds[body.id, body.weapon] > 0)


@compiled
def shoot(game: Game, body: Record) -> Status:
    """Fire whenever it can, from a reaction time after the chosen enemy comes into view, until the magazine ends."""
    enemy = int(game.choices[body.id].enemy)
    if body.fired >= game.weapons[body.weapon].magazine:
        return Status.SUCCEEDED
    aimed = enemy != NOBODY and take_aim(game, body, enemy)
    if aimed and loaded(game, body) and game.match[0].time - body.aimed_since >= body.reaction:
        attack(game, body, game.bodies[enemy])
    return Status.RUNNING


@compiled
def strike(game: Game, body: Record, task: Record) -> Status:
    """Lunge at the chosen enemy and attack it once, with the weapon that the task names or the one in hand."""
    enemy = int(game.choices[body.id].enemy)
    weapon = body.weapon if task.weapon == NOBODY else task.weapon
    if enemy == NOBODY or game.rounds[body.id, weapon] <= 0:
        return Status.FAILED
    body.weapon, body.crouched = weapon, False
    trace = game.traces[body.squad, enemy]
    if game.in_view[body.id, enemy] == 0 or length(trace.x - body.x, trace.y - body.y) > game.weapons[weapon].reach:
        head_for(game, body, trace.x, trace.y, LUNGE_PACE)
    if take_aim(game, body, enemy) and loaded(game, body):
        attack(game, body, game.bodies[enemy])
        return Status.SUCCEEDED
    return Status.RUNNING


@compiled
def telegraph(game: Game, body: Record) -> Status:
    """Stand and wind up, in plain view of the victim."""
    enemy = int(game.choices[body.id].enemy)
    if enemy == NOBODY:
        return Status.FAILED
    take_aim(game, body, enemy)
    body.winding, body.busy, body.crouched = True, True, False
    body.wish_x, body.wish_y = 0.0, 0.0
    return Status.RUNNING


@compiled
def reload(game: Game, body: Record, task: Record) -> Status:
    if body.fired and game.match[0].time - task.began < RELOAD_SECONDS:
        return Status.RUNNING
    body.fired = 0.0
    return Status.SUCCEEDED
