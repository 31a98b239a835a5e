"""A boss with three phases, against a hero who circles it, strikes and parries."""

import math
from pathlib import Path

import tfaai

DT = 0.1
HEALS_AT = 32  # seconds


def fight():
    """Yields (time, health, the boss's innermost state, what it does) until the boss falls."""
    world = tfaai.World(seed=1)
    boss = world.add_agent(tfaai.load_brain(Path(__file__).with_name("boss.yaml")), genome="colossus")
    health, healed = 1.0, False
    while health > 0:
        boss.update({"Self.HP": health, "Hero.Distance": 6 + 5 * math.cos(world.time / 2)})
        world.step(DT)

        for change in world.changes:
            if change.kind == "enter" and change.name == boss.active[-1]:
                yield world.time, health, change.name, ""
        for request in boss.requests:
            move = request.params.get("move", request.verb)
            yield world.time, health, boss.active[-1], move
            request.succeed()
            if move == "quake":
                boss.send("parried")

        health -= DT / 40
        if world.time >= HEALS_AT and not healed:
            health, healed = health + 0.3, True


if __name__ == "__main__":
    for time, health, state, move in fight():
        print(f"{time:5.1f} s  {health:4.0%}  {'    ' + move if move else state}")
