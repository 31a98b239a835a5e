"""Everything that a match holds, as arrays. Lengths are in metres, times in seconds and angles in radians."""

import numpy as np

from tfaai.native import Array, Views, record
from tfaai.sandbox.armoury import Weapon


def _row(floats: str, ints: str = "", flags: str = "") -> np.dtype[np.void]:
    groups = (("f8", floats), ("i8", ints), ("?", flags))
    return record(**{name: kind for kind, names in groups for name in names.split()})


MATCH = _row(
    "time time_limit overtime score_limit respawn first_hour hour_seconds",
    "tick think_every mode dice winner deeds answers missiles",
    "over roster_changed",
)
TEAM = _row("score", flags="holds")  # `holds`: wins if the time runs out
SQUAD = _row(
    "home_x home_y rally_x rally_y goal_x goal_y territory called_at",
    "team first count ward first_spawn spawns",
    "has_goal",
)
BODY = _row(
    "x y vx vy facing hp max_hp armor radius respawn_at post_x post_y"
    # What it can do, from its build and its difficulty.
    " speed turn fov sight hearing footsteps memory cone settle reaction footwork power"
    # What its requests ask of this tick.
    " wish_x wish_y gaze dash_x dash_y dash_until sidestep sidestep_until"
    " ready_at fired aimed_since aimed_at shot_x shot_y shot_at loudness"
    " suppression noise_x noise_y noise_at noise_level danger danger_x danger_y"
    " anchor_x anchor_y anchor_at",
    "id squad team weapon aimed hurt_by first_waypoint waypoints waypoint",
    "alive crouched winding busy dodges leads",
)
CHOICE = _row("enemy pickup weapon point")  # the ids of the targets that its brain chose
TASK = _row(
    "pace within around seconds began x y",
    "request running verb place weapon cry",
    "sneak fresh",
)
ANSWER = _row("", "request body", "succeeded")
TRACE = _row("x y vx vy at hp")  # what a squad knows of an enemy
WEAPON = _row(" ".join(Weapon._fields))
MISSILE = _row("x y vx vy until", "owner weapon")
PICKUP = _row("x y respawn health armor back_at", "weapon", "ammo")
FLAG = _row("x y home_x home_y dropped_at", "carrier", "home")
POINT = _row("x y progress", "owner taker")
DEED = _row("", "kind who what")
STATISTICS = _row(
    "kills deaths damage_dealt damage_taken shots hits pickups captures returns"
    " objective_seconds seconds_alive metres longest_stall"
)

# What the brains are told. The vocabulary gives each its key.
AGENT_SENSES = _row(
    "hp armor nearest focus los ammo suppression ready firepower carrying danger noise allies enemies ally_distance"
    " home_distance strayed rally_distance ward_distance is_ward own_flag_distance enemy_flag_distance"
)
SQUAD_SENSES = _row(
    "has_mates has_flags has_points lead elapsed strength flag_stolen flag_held points_held ward_hp ward_down"
    " encircled hour called"
)
ENEMY_SENSES = _row("distance seen age hp aiming winding carrier is_ward ward_distance trespass")
ITEM_SENSES = _row("distance health armor weapon ammo")
WEAPON_SENSES = _row("close medium long splash ammo held")
POINT_SENSES = _row("distance home_distance ours contested enemies")


class Ground(Views):
    terrain: Array
    nodes: Array
    links: Array
    nearest_node: Array
    distances: Array  # goal node x node, in decimetres; a row is filled when first needed
    charted: Array
    queue: Array
    queued: Array


class Offers(Views):
    ids: Array  # bodies x candidates; NOBODY for an empty place
    senses: Array


class Senses(Views):
    agents: Array
    squads: Array
    enemies: Offers
    items: Offers
    weapons: Offers
    points: Offers


class Phrasebook(Views):
    """How one crowd's requests read in the game's own codes."""

    first_body: int
    bodies: int
    verbs: Array
    limbs: Array
    columns: Array  # where each of the game's parameters is among the brain's, or -1
    places: Array  # this and the next two: by the brain's words
    weapons: Array
    cries: Array


class Game(Views):
    match: Array  # one row
    ground: Ground
    teams: Array
    squads: Array
    bodies: Array
    choices: Array
    tasks: Array  # bodies x limbs
    answers: Array  # the requests that ended in this tick
    statistics: Array
    spawns: Array  # rows of (x, y)
    waypoints: Array
    weapons: Array
    loadouts: Array  # bodies x weapons: the rounds that each spawns with; -1 for a weapon that it lacks
    rounds: Array
    missiles: Array
    pickups: Array
    flags: Array  # by team
    points: Array
    deeds: Array
    in_view: Array  # viewer x body: how clearly, from 0 to 1
    traces: Array  # squads x bodies
    expected: Array  # squads x pickups: when the squad believes that each is back
    flag_traces: Array  # squads x flags
    senses: Senses
