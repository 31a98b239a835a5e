"""Plays a seeded game with everything.yaml. As a script, goes on from a snapshot and prints the digest."""

import sys
from pathlib import Path

import numpy as np

import tfaai


def drive(world, steps):
    """The inputs depend only on the tick, so any copy of a world gets the same ones."""
    (crowd,) = world.crowds
    for _ in range(steps):
        random = np.random.default_rng(world.tick)
        if world.tick % 8 == 0:
            crowd.write(["A", "B", "Cell"], random.random((3, len(crowd))) * [[1], [1], [3]])
            ids = np.where(random.random((len(crowd), 2)) < 0.8, [4, 9], -1)
            crowd.offer("foe", ids, random.random((1, len(crowd), 2)))
        if world.tick % 13 == 0:
            crowd.alive = random.random(len(crowd)) < 0.9
        crowd.send("bang", random.random(len(crowd)) < 0.01)
        answered = [request for request in crowd.requests.id if random.random() < 0.2]
        crowd.answer(np.array(answered, np.int64), random.random(len(answered)) < 0.9)
        world.step(0.05)
    return world.digest()


if __name__ == "__main__":
    print(drive(tfaai.World.from_snapshot(Path(sys.argv[1]).read_bytes()), int(sys.argv[2])))
