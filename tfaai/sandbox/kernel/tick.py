"""One tick of the game."""

from tfaai.native import compiled
from tfaai.sandbox.kernel.chance import roll
from tfaai.sandbox.kernel.codes import DT, Mode
from tfaai.sandbox.kernel.damage import fly_missiles
from tfaai.sandbox.kernel.lives import collect, die, spawn
from tfaai.sandbox.kernel.motion import move, steer
from tfaai.sandbox.kernel.objectives import carry_flag, contest_point, judge_mission, judge_scores, touch_flags
from tfaai.sandbox.kernel.offers import offer_enemies, offer_items, offer_points, offer_weapons
from tfaai.sandbox.kernel.perception import perceive, survey
from tfaai.sandbox.kernel.senses import sense_company, sense_self, sense_squad
from tfaai.sandbox.kernel.state import Game
from tfaai.sandbox.kernel.tasks import act

SURVEY_TICKS = 6  # items, weapons, points and the squad's own senses change slowly; a multiple of every `think_every`


def advance(game: Game) -> tuple[int, bool, bool]:
    """Play one tick. Returns how many requests ended, whether anyone died or spawned, and whether the match is over."""
    match = game.match[0]
    match.answers, match.deeds, match.roster_changed = 0, 0, False
    match.time = match.tick * DT
    # Each stage ends for everyone before the next begins, so the order of the bodies favours nobody.
    for body in game.bodies:
        if body.alive:
            act(game, body)
    for body in game.bodies:
        if body.alive:
            steer(game, body)
    for body in game.bodies:
        if body.alive:
            move(game, body)
    fly_missiles(game)
    settle(game)
    sense(game)
    match.tick += 1
    return match.answers, match.roster_changed, match.over


@compiled
def settle(game: Game) -> None:
    """Deaths, spawns, pickups and the score. A race for one thing is won by lot."""
    match, bodies = game.match[0], len(game.bodies)
    first = int(roll(game) * bodies)
    for turn in range(bodies):
        body = game.bodies[(first + turn) % bodies]
        if not body.alive:
            if match.time >= body.respawn_at:
                spawn(game, body)
        elif body.hp <= 0:
            die(game, body)
        else:
            collect(game, body)
            if len(game.flags):
                touch_flags(game, body)
    for flag in game.flags:
        carry_flag(game, flag)
    for point in range(len(game.points)):
        contest_point(game, point)
    if match.mode >= Mode.CROSSING:
        judge_mission(game)
    else:
        judge_scores(game)


@compiled
def sense(game: Game) -> None:
    surveying = game.match[0].tick % SURVEY_TICKS == 0
    for body in game.bodies:
        if body.alive:
            perceive(game, body)
            if surveying:
                survey(game, body)
    for body in game.bodies:
        if body.alive and game.match[0].tick % game.match[0].think_every == 0:
            offer_enemies(game, body)
            sense_self(game, body)
            sense_company(game, body)
            if surveying:
                offer_items(game, body)
                offer_weapons(game, body)
                offer_points(game, body)
    if surveying:
        for squad in range(len(game.squads)):
            sense_squad(game, squad)
