"""What each agent and squad is told about itself."""

import math

from tfaai.native import Record, compiled
from tfaai.sandbox.armoury import MAX_ARMOR
from tfaai.sandbox.kernel.codes import CANDIDATES, FAR, NOBODY
from tfaai.sandbox.kernel.geometry import length, unit
from tfaai.sandbox.kernel.hands import loaded
from tfaai.sandbox.kernel.lives import ammo_missing
from tfaai.sandbox.kernel.paths import walking_distance
from tfaai.sandbox.kernel.perception import noise_heard
from tfaai.sandbox.kernel.places import gaps
from tfaai.sandbox.kernel.state import Game

THREAT_RANGE = 20.0
COMPANY_RANGE = 9.0
CALL_SECONDS = 20.0  # for a call to fade


@compiled
def sense_self(game: Game, body: Record) -> None:
    senses, squad, ground = game.senses.agents[body.id], game.squads[body.squad], game.ground
    senses.hp, senses.armor = unit(body.hp / body.max_hp), body.armor / MAX_ARMOR
    senses.suppression, senses.danger, senses.noise = body.suppression, body.danger, noise_heard(game, body)
    senses.ready = 1.0 if loaded(game, body) else 0.0
    senses.ammo = max(ammo_missing(game, body, body.weapon), unit(body.fired / game.weapons[body.weapon].magazine))
    senses.home_distance = walking_distance(ground, body.x, body.y, squad.home_x, squad.home_y)
    senses.strayed = length(body.x - squad.home_x, body.y - squad.home_y) / squad.territory
    senses.rally_distance = walking_distance(ground, body.x, body.y, squad.rally_x, squad.rally_y)
    senses.is_ward = 1.0 if squad.ward == body.id else 0.0
    senses.ward_distance = from_ward(game, squad, body.x, body.y)
    senses.own_flag_distance, senses.enemy_flag_distance = FAR, FAR
    if len(game.flags):
        ours, theirs = game.flag_traces[body.squad, body.team], game.flag_traces[body.squad, 1 - body.team]
        senses.own_flag_distance = walking_distance(ground, body.x, body.y, ours.x, ours.y)
        senses.enemy_flag_distance = walking_distance(ground, body.x, body.y, theirs.x, theirs.y)
        senses.carrying = 1.0 if game.flags[1 - body.team].carrier == body.id else 0.0


@compiled
def from_ward(game: Game, squad: Record, x: float, y: float) -> float:
    if squad.ward == NOBODY or not game.bodies[squad.ward].alive:
        return FAR
    return length(game.bodies[squad.ward].x - x, game.bodies[squad.ward].y - y)


@compiled
def sense_company(game: Game, body: Record) -> None:
    """Sum up the enemies on offer, and the squadmates."""
    senses, squad = game.senses.agents[body.id], game.squads[body.squad]
    senses.nearest, senses.focus, senses.los, senses.enemies = 0.0, 0.0, 0.0, 0.0
    for slot in range(CANDIDATES):
        if game.senses.enemies.ids[body.id, slot] != NOBODY:
            enemy = game.senses.enemies.senses[body.id, slot]
            senses.los, senses.focus = max(senses.los, enemy.seen), max(senses.focus, enemy.aiming)
            if enemy.age < 2:
                senses.nearest = max(senses.nearest, unit(1 - enemy.distance / THREAT_RANGE))
                senses.enemies += 1 if enemy.seen or enemy.distance < COMPANY_RANGE else 0
    senses.allies, senses.ally_distance = 0.0, FAR
    for index in range(squad.first, squad.first + squad.count):
        mate = game.bodies[index]
        if mate.alive and index != body.id:
            apart = length(mate.x - body.x, mate.y - body.y)
            senses.allies += 1 if apart < COMPANY_RANGE else 0
            senses.ally_distance = min(senses.ally_distance, apart)


@compiled
def sense_squad(game: Game, index: int) -> None:
    match, squad, senses = game.match[0], game.squads[index], game.senses.squads[index]
    rival, held, living, widest = -FAR, 0, 0, 0.0
    for team in range(len(game.teams)):
        if team != squad.team:
            rival = max(rival, game.teams[team].score)
    senses.has_mates = 1.0 if squad.count > 1 else 0.0
    senses.has_flags, senses.has_points = 1.0 if len(game.flags) else 0.0, 1.0 if len(game.points) else 0.0
    senses.lead = (game.teams[squad.team].score - rival) / match.score_limit
    senses.elapsed = unit(match.time / match.time_limit)
    senses.hour = (match.first_hour + match.time / match.hour_seconds) % 24
    senses.called = unit(1 - (match.time - squad.called_at) / CALL_SECONDS)
    for point in game.points:
        held += 1 if point.owner == squad.team else 0
    senses.points_held = held / max(len(game.points), 1)
    if len(game.flags):
        senses.flag_stolen = 0.0 if game.flags[squad.team].home else 1.0
        senses.flag_held = 0.0 if game.flags[1 - squad.team].carrier == NOBODY else 1.0
    if squad.ward != NOBODY:
        senses.ward_hp = unit(game.bodies[squad.ward].hp / game.bodies[squad.ward].max_hp)
        senses.ward_down = 0.0 if game.bodies[squad.ward].alive else 1.0
    for member in range(squad.first, squad.first + squad.count):
        body, enemy = game.bodies[member], int(game.choices[member].enemy)
        living += 1 if body.alive else 0
        if body.alive and enemy != NOBODY and squad.territory < FAR:
            trace = game.traces[index, enemy]
            if length(trace.x - body.x, trace.y - body.y) < COMPANY_RANGE:
                widest = max(widest, gaps(game, body, trace, COMPANY_RANGE)[0])
    senses.strength = living / squad.count
    senses.encircled = unit((math.tau - widest) / math.pi) if widest else 0.0
