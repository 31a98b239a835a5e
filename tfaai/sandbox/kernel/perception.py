"""Sight, hearing and memory. A squad knows of an enemy, a pickup or a flag only what its members sensed."""

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.chance import scatter
from tfaai.sandbox.kernel.codes import DT, NEVER, NOBODY
from tfaai.sandbox.kernel.geometry import in_line, in_sight, length, sheltered, unit
from tfaai.sandbox.kernel.paths import middle, node_at
from tfaai.sandbox.kernel.state import Game
from tfaai.sandbox.maps import Terrain

CROUCHED_RANGE = 0.55  # shares of the viewer's range of sight
GRASS_RANGE = 0.55
MUFFLED_RANGE = 0.6  # share of a sound's range, through a wall
NOISE_SECONDS = 6.0  # for the loudest sound to fade from mind
DANGER_SECONDS = 0.7  # how long before it lands a missile is noticed


@compiled
def clarity(game: Game, viewer: Record, other: Record) -> float:
    """How well one body sees another: 1 within half of its range, falling to 0 at the end of it."""
    reach = viewer.sight
    if game.match[0].time - other.shot_at > 1:  # an attack gives anyone away
        if game.ground.terrain[int(other.y), int(other.x)] == Terrain.GRASS:
            reach *= GRASS_RANGE
        if other.crouched:
            reach *= CROUCHED_RANGE
            if sheltered(game.ground, other.x, other.y, viewer.x, viewer.y):
                return 0.0
    if not in_sight(game.ground, viewer, other.x, other.y, reach):
        return 0.0
    return unit(2 - 2 * length(other.x - viewer.x, other.y - viewer.y) / reach)


@compiled
def noise_heard(game: Game, body: Record) -> float:
    """What is left of the last sound that it heard."""
    return unit(body.noise_level - (game.match[0].time - body.noise_at) / NOISE_SECONDS)


@compiled
def hear(game: Game, listener: Record, x: float, y: float, carry: float) -> bool:
    """Offer the listener a sound that carries so many metres. It remembers the louder of this and the last."""
    apart, reach = length(x - listener.x, y - listener.y), carry * listener.hearing
    if apart < reach and not in_line(game.ground, listener.x, listener.y, x, y):
        reach *= MUFFLED_RANGE
    if apart >= reach:
        return False
    level = 1 - 0.5 * apart / reach
    if level >= noise_heard(game, listener):
        listener.noise_x, listener.noise_y = x, y
        listener.noise_at, listener.noise_level = game.match[0].time, level
    return True


@compiled
def suspect(game: Game, body: Record, other: Record) -> None:
    """Tell the body's squad roughly where an unseen enemy is, unless it has fresher news."""
    trace, now = game.traces[body.squad, other.id], game.match[0].time
    if now - trace.at > 0.5:
        error = 0.1 * length(other.x - body.x, other.y - body.y)
        node = node_at(game.ground, other.x + scatter(game, error), other.y + scatter(game, error))
        trace.x, trace.y = middle(game.ground, node)
        trace.vx, trace.vy, trace.at = 0.0, 0.0, now


@compiled
def forget(game: Game, body: Record) -> None:
    """A death is announced to everyone."""
    for squad in range(len(game.squads)):
        game.traces[squad, body.id].at = NEVER
        game.traces[squad, body.id].hp = 1.0


@compiled
def perceive(game: Game, body: Record) -> None:
    now = game.match[0].time
    body.danger = 0.0
    for index in range(len(game.bodies)):
        other = game.bodies[index]
        game.in_view[body.id, index] = 0.0
        if not other.alive or other.team == body.team:
            continue
        game.in_view[body.id, index] = clarity(game, body, other)
        if game.in_view[body.id, index] > 0:
            trace = game.traces[body.squad, index]
            trace.x, trace.y, trace.vx, trace.vy = other.x, other.y, other.vx, other.vy
            trace.at, trace.hp = now, unit(other.hp / other.max_hp)
            if other.winding and length(other.x - body.x, other.y - body.y) < 4:
                body.danger, body.danger_x, body.danger_y = 1.0, body.x - other.x, body.y - other.y
        elif hear(game, body, other.x, other.y, other.loudness):
            suspect(game, body, other)
    watch_missiles(game, body)
    body.suppression *= 1 - DT / 1.5


@compiled
def watch_missiles(game: Game, body: Record) -> None:
    """Notice a missile that will pass close by, and which way leads out of its path."""
    for index in range(game.match[0].missiles):
        missile = game.missiles[index]
        dx, dy, speed = body.x - missile.x, body.y - missile.y, length(missile.vx, missile.vy)
        ahead = (dx * missile.vx + dy * missile.vy) / speed
        aside = (dy * missile.vx - dx * missile.vy) / speed
        coming = 0 < ahead < speed * DANGER_SECONDS and abs(aside) < 1.5
        hostile = game.bodies[missile.owner].team != body.team
        if coming and hostile and in_sight(game.ground, body, missile.x, missile.y, body.sight):
            side = 1 if aside > 0 else -1
            body.danger, body.danger_x, body.danger_y = 1.0, -missile.vy * side, missile.vx * side


@compiled
def survey(game: Game, body: Record) -> None:
    """Update what the body's squad believes about the pickups and the flags."""
    now = game.match[0].time
    for index in range(len(game.pickups)):
        pickup = game.pickups[index]
        there = pickup.back_at <= now
        if there != (game.expected[body.squad, index] <= now) and in_sight(
            game.ground, body, pickup.x, pickup.y, body.sight
        ):
            game.expected[body.squad, index] = now if there else now + pickup.respawn / 2
    for index in range(len(game.flags)):
        flag, trace = game.flags[index], game.flag_traces[body.squad, index]
        ours = flag.carrier != NOBODY and game.bodies[flag.carrier].team == body.team
        if flag.home or ours or in_sight(game.ground, body, flag.x, flag.y, body.sight):
            trace.x, trace.y = flag.x, flag.y
        elif in_sight(game.ground, body, trace.x, trace.y, 3.0):
            # The trail is cold, but a thief has only one place to go.
            trace.x, trace.y = game.flags[1 - index].home_x, game.flags[1 - index].home_y
