"""Bullets, missiles, blasts and bites, which all end in `hurt`."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.chance import roll
from tfaai.sandbox.kernel.codes import DT, NOBODY
from tfaai.sandbox.kernel.geometry import WALL, free_run, in_line, length, sheltered, unit
from tfaai.sandbox.kernel.perception import suspect
from tfaai.sandbox.kernel.state import Game

ARMOR_SHARE = 0.6  # of each hit, while it lasts
SHELTER_CHANCE = 0.5  # that a crate stops a bullet


@compiled
def hurt(game: Game, victim: Record, attacker: Record, damage: float) -> None:
    """The only way to lose health. Deaths wait for the end of the tick, so nobody wins by acting first."""
    damage *= attacker.power
    absorbed = min(victim.armor, damage * ARMOR_SHARE)
    lost = absorbed + min(damage - absorbed, max(victim.hp, 0.0))
    if victim.hp > 0:
        victim.hurt_by = attacker.id
    victim.armor -= absorbed
    victim.hp -= damage - absorbed
    victim.suppression = unit(victim.suppression + 0.15 + damage / victim.max_hp)
    game.statistics[victim.id].damage_taken += lost
    if attacker.id != victim.id:
        game.statistics[attacker.id].damage_dealt += lost
        if attacker.alive:
            suspect(game, victim, attacker)


@compiled
def first_hit(game: Game, team: int, x: float, y: float, dx: float, dy: float) -> tuple[int, float]:
    """The first enemy of `team` along a line, and the share of the line before it or a wall. Near misses suppress."""
    reach, victim = length(dx, dy), NOBODY
    share = free_run(game.ground, x, y, dx, dy, WALL)
    for index in range(len(game.bodies)):
        other = game.bodies[index]
        ahead = ((other.x - x) * dx + (other.y - y) * dy) / reach
        if other.alive and other.team != team and 0 <= ahead <= share * reach:
            aside = abs((other.y - y) * dx - (other.x - x) * dy) / reach
            if aside < other.radius:
                victim, share = index, ahead / reach
            elif aside < 1.2:
                other.suppression = unit(other.suppression + 0.06)
    return victim, share


@compiled
def fire_bullet(game: Game, body: Record, weapon: Record, bearing: float) -> bool:
    dx, dy = math.cos(bearing) * weapon.reach, math.sin(bearing) * weapon.reach
    index, share = first_hit(game, body.team, body.x, body.y, dx, dy)
    body.shot_x, body.shot_y = body.x + dx * share, body.y + dy * share
    if index == NOBODY:
        return False
    victim = game.bodies[index]
    if sheltered(game.ground, victim.x, victim.y, body.x, body.y) and roll(game) < SHELTER_CHANCE:
        return False
    hurt(game, victim, body, weapon.damage)
    return True


@compiled
def launch(game: Game, body: Record, weapon: Record, bearing: float) -> None:
    match = game.match[0]
    if match.missiles < len(game.missiles):
        missile = game.missiles[match.missiles]
        match.missiles += 1
        missile.x, missile.y, missile.owner, missile.weapon = body.x, body.y, body.id, body.weapon
        missile.vx, missile.vy = math.cos(bearing) * weapon.speed, math.sin(bearing) * weapon.speed
        missile.until = match.time + weapon.reach / weapon.speed


@compiled
def blast(game: Game, owner: Record, weapon: Record, x: float, y: float) -> bool:
    """Hurt the owner's enemies around a spot, less with distance. A missile's blast hurts its owner too."""
    hit = False
    for index in range(len(game.bodies)):
        other = game.bodies[index]
        exposed = other.team != owner.team or (index == owner.id and not weapon.melee)
        force = unit(1 - (length(other.x - x, other.y - y) - other.radius) / weapon.splash)
        if other.alive and exposed and force > 0 and in_line(game.ground, other.x, other.y, x, y):
            hurt(game, other, owner, weapon.damage * force)
            hit = hit or index != owner.id
    return hit


@compiled
def fly_missiles(game: Game) -> None:
    match = game.match[0]
    for index in range(match.missiles - 1, -1, -1):
        missile = game.missiles[index]
        owner = game.bodies[missile.owner]
        _, share = first_hit(game, owner.team, missile.x, missile.y, missile.vx * DT, missile.vy * DT)
        flown = DT * (share if share == 1 else share * 0.9)  # it bursts on this side of a wall
        missile.x += missile.vx * flown
        missile.y += missile.vy * flown
        if share < 1 or match.time >= missile.until:
            if blast(game, owner, game.weapons[missile.weapon], missile.x, missile.y):
                game.statistics[owner.id].hits += 1
            match.missiles -= 1
            game.missiles[index] = game.missiles[match.missiles]
