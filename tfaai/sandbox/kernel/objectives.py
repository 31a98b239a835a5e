"""Flags, control points, goals, and who has won."""

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.codes import DT, FAR, NOBODY, Deed, Mode
from tfaai.sandbox.kernel.deeds import note
from tfaai.sandbox.kernel.geometry import length
from tfaai.sandbox.kernel.state import Game

TOUCH_RADIUS = 1.0
FLAG_RETURN_SECONDS = 20.0
POINT_RADIUS = 2.5
CAPTURE_SECONDS = 3.0
GOAL_RADIUS = 1.5


@compiled
def send_home(flag: Record) -> None:
    flag.x, flag.y, flag.home, flag.carrier = flag.home_x, flag.home_y, True, NOBODY


@compiled
def touch_flags(game: Game, body: Record) -> None:
    """Take theirs, return ours, and score by bringing theirs to ours while it is home."""
    ours, theirs = game.flags[body.team], game.flags[1 - body.team]
    if theirs.carrier == NOBODY and length(theirs.x - body.x, theirs.y - body.y) < TOUCH_RADIUS:
        theirs.carrier, theirs.home = body.id, False
        note(game, Deed.TOOK_FLAG, body.id, 1 - body.team)
    if ours.carrier == NOBODY and length(ours.x - body.x, ours.y - body.y) < TOUCH_RADIUS:
        if not ours.home:
            send_home(ours)
            game.statistics[body.id].returns += 1
            note(game, Deed.RETURNED_FLAG, body.id, body.team)
        elif theirs.carrier == body.id:
            send_home(theirs)
            game.teams[body.team].score += 1
            game.statistics[body.id].captures += 1
            note(game, Deed.CAPTURED_FLAG, body.id, 1 - body.team)


@compiled
def carry_flag(game: Game, flag: Record) -> None:
    now = game.match[0].time
    if flag.carrier != NOBODY:
        carrier = game.bodies[flag.carrier]
        flag.x, flag.y, flag.dropped_at = carrier.x, carrier.y, now
        game.statistics[carrier.id].objective_seconds += DT
        if not carrier.alive:
            flag.carrier = NOBODY
    elif not flag.home and now - flag.dropped_at > FLAG_RETURN_SECONDS:
        send_home(flag)


@compiled
def contest_point(game: Game, index: int) -> None:
    """A team that stands alone on a point takes it. Its owner scores one a second."""
    point, present, disputed = game.points[index], NOBODY, False
    for body in game.bodies:
        if body.alive and length(point.x - body.x, point.y - body.y) < POINT_RADIUS:
            game.statistics[body.id].objective_seconds += DT
            disputed = disputed or (present != NOBODY and game.bodies[present].team != body.team)
            present = body.id
    if present == NOBODY or (game.bodies[present].team == point.owner and not disputed):
        point.progress = 0.0
    elif not disputed:
        team = game.bodies[present].team
        point.progress = (point.progress if team == point.taker else 0.0) + DT / CAPTURE_SECONDS
        point.taker = team
        if point.progress >= 1:
            point.owner, point.progress = team, 0.0
            game.statistics[present].captures += 1
            note(game, Deed.TOOK_POINT, present, index)
    if point.owner != NOBODY:
        game.teams[point.owner].score += DT


@compiled
def has_arrived(game: Game, body: Record) -> bool:
    """Whether the body wins by being at its squad's goal."""
    squad, mode = game.squads[body.squad], game.match[0].mode
    if not squad.has_goal or length(squad.goal_x - body.x, squad.goal_y - body.y) > GOAL_RADIUS:
        return False
    if mode == Mode.RAID:
        for other in game.squads:
            if other.team != body.team and other.ward != NOBODY and game.bodies[other.ward].alive:
                return False
    return bool(mode != Mode.ESCORT or squad.ward == body.id)


@compiled
def is_beaten(game: Game, team: int) -> bool:
    """Whether the team has lost everyone, or the ward that it escorts."""
    standing = False
    for body in game.bodies:
        if body.team == team:
            squad = game.squads[body.squad]
            if game.match[0].mode == Mode.ESCORT and squad.has_goal and squad.ward == body.id and not body.alive:
                return True
            standing = standing or body.alive
    return not standing


@compiled
def judge_mission(game: Game) -> None:
    match, standing, last, holder = game.match[0], 0, NOBODY, NOBODY
    for body in game.bodies:
        if body.alive and has_arrived(game, body):
            match.over, match.winner = True, body.team
            note(game, Deed.ARRIVED, body.id, body.team)
            return
    for team in range(len(game.teams)):
        if not is_beaten(game, team):
            standing, last = standing + 1, team
            holder = team if game.teams[team].holds else holder
    if standing <= 1 or match.time >= match.time_limit:
        match.over, match.winner = True, last if standing <= 1 else holder


@compiled
def judge_scores(game: Game) -> None:
    """The outright leader wins at either limit. A tie plays on through the overtime."""
    match, leader, best = game.match[0], NOBODY, -FAR
    for team in range(len(game.teams)):
        score = int(game.teams[team].score)
        if score >= best:
            leader, best = team if score > best else NOBODY, float(score)
    decided = leader != NOBODY and (best >= match.score_limit or match.time >= match.time_limit)
    if decided or match.time >= match.time_limit + match.overtime:
        match.over, match.winner = True, leader
