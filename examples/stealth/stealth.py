"""Four guards against an intruder. Watch, or take over with the arrow keys. The window needs pygame-ce.

The game only senses and acts. All that the guards know is in guard.yaml, and so in the world's snapshots.
"""

import argparse
import cmath
import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import yard

import tfaai

DT = 1 / 30
SIGHT, HALF_ANGLE = 15, math.radians(50)  # m
TURN_RATE = math.radians(300)  # a second
INTRUDER_SPEED = 4.5  # m/s
COVER_PLACES = np.array([(spot.real, spot.imag) for spot in yard.COVER])
# Stands in for a player, and starts again at its end: (seconds, where the intruder is by then).
ROUTE = [
    (0, 24 + 24j), (4, 24 + 24j), (5, 24 + 20j), (6.2, 24 + 20j), (7.2, 24 + 24j),  # a glimpse
    (12, 17 + 24j), (28, 17 + 24j), (30, 17 + 18j), (31.5, 20 + 13j), (43, 20 + 13j),  # into the open
    (44.5, 17 + 18j), (46, 17 + 24j), (52, 4 + 24j), (70, 4 + 24j), (80, 24 + 24j),  # and away
]  # fmt: skip


@dataclass
class Body:
    name: str
    position: complex
    heading: float = 0.0  # radians


@dataclass
class Effect:
    """A shot, a grenade or a shout."""

    verb: str
    time: float
    start: complex
    end: complex


@dataclass
class Scene:
    """All that is physical."""

    guards: list[Body]
    intruder: complex = ROUTE[0][1]
    time: float = 0.0
    effects: list[Effect] = field(default_factory=list)


def pair(point):
    return point.real, point.imag


def point_of(coordinates):
    return complex(*coordinates[:2])


def angle_to(body, point):
    return math.remainder(cmath.phase(point - body.position) - body.heading, math.tau)


def can_see(body, point):
    is_hidden = any(patch.holds(point) for patch in yard.GRASS)
    in_cone = abs(point - body.position) < SIGHT and abs(angle_to(body, point)) < HALF_ANGLE
    return in_cone and not is_hidden and yard.is_clear(body.position, point, yard.WALLS)


def new_game(seed=1):
    brain, world = tfaai.load_brain(Path(__file__).with_name("guard.yaml")), tfaai.World(seed=seed)
    squad = world.add_squad(brain)
    for beat in yard.BEATS.values():
        posts = {order: {"Post.At": pair(post), "Post.Order": order} for order, post in enumerate(beat)}
        squad.add_agent().offer("post", posts)
    world.offer(brain, "nook", {number: {"Nook.At": pair(nook)} for number, nook in enumerate(yard.NOOKS)})
    return Game(world, Scene([Body(name, beat[0]) for name, beat in yard.BEATS.items()]))


class Game:
    def __init__(self, world, scene):
        self.world, self.scene = world, scene
        (self.squad,) = world.squads

    @property
    def guards(self):
        return list(zip(self.squad.agents, self.scene.guards, strict=True))

    def step(self, steer=None):
        """`steer` is the player's direction. With None the intruder follows ROUTE."""
        self.move_intruder(steer)
        self.sense()
        self.world.step(DT)
        for agent, body in self.guards:
            for request in agent.requests:
                outcome = getattr(self, request.verb)(body, **request.params)
                if outcome is not None:
                    request.succeed() if outcome else request.fail()

    def move_intruder(self, steer):
        scene = self.scene
        scene.time += DT
        scene.effects = [effect for effect in scene.effects if scene.time - effect.time < 2]
        if steer is None:
            times, points = zip(*ROUTE, strict=True)
            scene.intruder = complex(np.interp(scene.time % times[-1], times, points))
            return
        stride = steer / max(1, abs(steer)) * INTRUDER_SPEED * DT
        for part in (stride.real, stride.imag * 1j):  # one at a time, to slide along a wall
            there = scene.intruder + part
            if yard.YARD.holds(there) and yard.is_clear(scene.intruder, there, yard.SOLIDS):
                scene.intruder = there

    def sense(self):
        for agent, body in self.guards:
            seen = can_see(body, self.scene.intruder)
            agent.update({"Self.Position": pair(body.position), "Threat.LOS": seen})
            if seen:
                agent["Enemy.Position"] = pair(self.scene.intruder)
        danger = point_of(self.squad["Alarm.At"])
        spots = {"Cover.At": COVER_PLACES, "Cover.Shelters": yard.shelter_from(danger)}
        self.squad.offer("cover", np.arange(len(yard.COVER)), spots)

    # A method for each verb, called on every step while its request is open. It returns None to go on.

    def move(self, body, to, speed):
        goal = point_of(to)
        ahead = yard.next_point(body.position, goal)
        if ahead is None:
            return False
        way = ahead - body.position
        self.face(body, pair(ahead))
        body.position = ahead if abs(way) <= speed * DT else body.position + way / abs(way) * speed * DT
        return True if body.position == goal else None

    def face(self, body, toward):
        angle, most = angle_to(body, point_of(toward)), TURN_RATE * DT
        body.heading += max(-most, min(angle, most))
        return True if abs(angle) <= most else None

    def turn(self, body, rate):
        body.heading += math.radians(rate) * DT

    def shoot(self, body, at):
        return self.show("shoot", body, yard.cast(body.position, point_of(at), yard.WALLS))

    def throw(self, body, at):
        return self.show("throw", body, point_of(at))

    def shout(self, body):
        return self.show("shout", body, body.position)

    def show(self, verb, body, end):
        self.scene.effects.append(Effect(verb, self.scene.time, body.position, end))
        return True


def tell(game, seconds):
    """Prints what the squad and its guards turn to."""
    names = {game.squad: "squad"} | {agent: body.name for agent, body in game.guards}
    while game.scene.time < seconds:
        game.step()
        for change in game.world.changes:
            if change.kind == "enter" and ("." not in change.name or change.name.endswith(("shoot", "grenade"))):
                print(f"{game.scene.time:5.1f} s  {names[change.who]:6}{change.name.rpartition('.')[2]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headless", action="store_true", help="print one round, with no window")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game = new_game(options.seed)
    if options.headless:
        tell(game, ROUTE[-1][0])
    else:
        from yard_window import watch

        watch(game, DT, SIGHT, HALF_ANGLE)


if __name__ == "__main__":
    main()
