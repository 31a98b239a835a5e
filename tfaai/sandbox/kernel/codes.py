"""The small whole numbers that stand for names in compiled code."""

from enum import IntEnum

DT = 1 / 30
NOBODY = -1
NEVER = -1e9  # the time of something that has not happened
FAR = 1e9
CANDIDATES = 8  # the most that an agent is offered of one kind


class Mode(IntEnum):
    DEATHMATCH = 0
    CTF = 1
    DOMINATION = 2
    CROSSING = 3
    RAID = 4
    ESCORT = 5


class Limb(IntEnum):
    """Each limb carries out one request at a time: the newest."""

    LEGS = 0
    EYES = 1
    HANDS = 2
    REFLEX = 3
    VOICE = 4


class Verb(IntEnum):
    MOVE_TO = 0
    FOLLOW = 1
    STRAFE = 2
    HOLD = 3
    LOOK = 4
    SCAN = 5
    SHOOT = 6
    TELEGRAPH = 7
    STRIKE = 8
    RELOAD = 9
    DODGE = 10
    CALL = 11
    SAY = 12


class Place(IntEnum):
    HERE = 0
    ANYWHERE = 1
    HOME = 2
    POST = 3
    RALLY = 4
    GOAL = 5
    WAYPOINT = 6
    ENEMY = 7
    FLANK = 8
    COVER = 9
    AWAY = 10
    NOISE = 11
    ITEM = 12
    POINT = 13
    OWN_FLAG = 14
    ENEMY_FLAG = 15
    WARD = 16
    SCREEN = 17
    ALLY = 18


class Status(IntEnum):
    RUNNING = 0
    SUCCEEDED = 1
    FAILED = 2


class Deed(IntEnum):
    """What the story of a match is made of."""

    KILLED = 0
    TOOK_FLAG = 1
    RETURNED_FLAG = 2
    CAPTURED_FLAG = 3
    TOOK_POINT = 4
    ARRIVED = 5
    CALLED = 6
    SAID = 7
    STRUCK = 8
