"""The game's weapons, bodies and pickups. Lengths are in metres, times in seconds and angles in degrees."""

from math import inf
from typing import NamedTuple


class Weapon(NamedTuple):
    damage: float  # of each pellet
    interval: float
    reach: float
    speed: float = 0  # of its projectile; 0 is hitscan
    splash: float = 0  # radius of the blast
    pellets: float = 1
    scatter: float = 0  # half-angle, added to the shooter's own error
    rounds: float = inf  # in one pickup; a body carries twice as many
    magazine: float = inf
    noise: float = 22  # how far it is heard
    melee: float = 0
    close: float = 0.3  # how well it does under 5 m, around 8 m and beyond 12 m
    medium: float = 0.3
    long: float = 0.3


class Build(NamedTuple):
    hp: float
    speed: float
    weapons: tuple[str, ...]
    radius: float = 0.4
    sight: float = 26
    fov: float = 140  # the full cone
    turn: float = 300  # per second
    hearing: float = 1  # multiplies the distance at which a sound is heard
    footsteps: float = 7  # how far it is heard when it runs
    memory: float = 8  # how long its squad remembers an enemy


class Pickup(NamedTuple):
    respawn: float
    health: float = 0
    armor: float = 0
    weapon: str = ""
    ammo: bool = False  # one pickup's rounds for every weapon carried


WEAPONS = {
    "pistol": Weapon(13, 0.3, 30),
    "minigun": Weapon(8, 0.1, 30, scatter=1, rounds=90, close=0.75, medium=0.85, long=0.65),
    "flak": Weapon(11, 0.9, 14, pellets=8, scatter=6, rounds=10, close=1, medium=0.55, long=0.1),
    "rockets": Weapon(75, 0.95, 30, speed=17, splash=2.5, rounds=9, close=0.5, medium=1, long=0.45),
    "lightning": Weapon(70, 1.2, 40, rounds=10, close=0.4, medium=0.7, long=1),
    "rifle": Weapon(9, 0.23, 20, magazine=12),
    "fangs": Weapon(25, 1, 1.2, noise=5, melee=1),
    "maul": Weapon(38, 1, 1.4, noise=5, melee=1),
    "slam": Weapon(45, 1.2, 2, splash=3.5, noise=15, melee=1),
    "spit": Weapon(26, 0.4, 14, speed=11, splash=1.6, noise=10),
}

BUILDS = {
    "bot": Build(100, 5, ("pistol",)),
    "soldier": Build(100, 4.2, ("rifle",), sight=10, fov=120, turn=180),
    "grunt": Build(80, 6, ("fangs",), sight=14, fov=240, turn=600, hearing=4, footsteps=4, memory=15),
    "elite": Build(180, 5.6, ("maul",), 0.45, sight=14, fov=240, turn=600, hearing=4, footsteps=4, memory=15),
    "boss": Build(1250, 4, ("maul", "slam", "spit"), 0.7, sight=16, fov=240, hearing=2, memory=15),
    "guard": Build(100, 4.2, ("rifle",), sight=11, fov=110, turn=200, memory=25),
    "intruder": Build(100, 4.8, ("pistol",), sight=14, fov=200, turn=400, hearing=1.3),
    "envoy": Build(150, 3.6, (), sight=10),
}

# By the character that places each on a map.
PICKUPS = {
    "h": Pickup(20, health=40),
    "v": Pickup(30, armor=50),
    "a": Pickup(20, ammo=True),
    "m": Pickup(12, weapon="minigun"),
    "f": Pickup(12, weapon="flak"),
    "r": Pickup(12, weapon="rockets"),
    "l": Pickup(12, weapon="lightning"),
}
