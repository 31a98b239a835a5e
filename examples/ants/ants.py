"""Ten thousand ants with no leader gather food, until a spider drops among them."""

from pathlib import Path

import numpy as np

import tfaai

ANTS = 10_000
DT = 0.1
SIDE = 100  # of the field, in cm
SPEED = 6  # cm per second
SIGHT = 2  # cm
NEST, SPIDER = np.array([50.0, 50.0]), np.array([75.0, 35.0])


class Colony:
    def __init__(self):
        self.random = np.random.default_rng(1)
        self.brain = tfaai.load_brain(Path(__file__).with_name("ants.yaml"))
        self.world = tfaai.World(seed=1)
        self.genomes = self.random.uniform(0.1, 0.9, (ANTS, len(self.brain.genes)))
        self.crowd = self.world.add_crowd(self.brain, squads=1, size=ANTS, genomes=self.genomes)
        self.places = self.random.uniform(0, SIDE, (ANTS, 2))
        self.headings = self.random.uniform(0, 2 * np.pi, ANTS)
        self.laden = np.zeros(ANTS, bool)
        self.food = 0
        self.spider = False

    def doing(self, tactic):
        return self.crowd.tactics == self.brain.tactics.index(tactic)

    def near(self, place, reach):
        return np.linalg.norm(self.places - place, axis=1) < reach

    def step(self):
        column, row = (self.places // (SIDE / 10)).clip(0, 9).T
        self.crowd["Ant.Cell"] = row * 10 + column
        self.crowd["Ant.Laden"] = self.laden
        self.crowd["Threat.Nearest"] = self.near(SPIDER, SIGHT) & self.spider
        self.world.step(DT)

        self.headings += self.random.normal(0, 0.3, ANTS)
        for tactic, goal in (("carry", NEST), ("flee", NEST), ("defend", SPIDER)):
            going = self.doing(tactic)
            across, up = (goal - self.places[going]).T
            self.headings[going] = np.arctan2(up, across)
        self.places += SPEED * DT * np.column_stack([np.cos(self.headings), np.sin(self.headings)])
        self.places %= SIDE

        home = self.near(NEST, 3)
        self.food += np.count_nonzero(self.laden & home)
        self.laden = ~home & (self.laden | (self.doing("forage") & (self.random.random(ANTS) < 0.003)))


if __name__ == "__main__":
    colony = Colony()
    print("time  spider", *(f"{tactic:>7}" for tactic in colony.brain.tactics), "   food")
    for second in range(1, 21):
        colony.spider = 5 < second <= 12
        for _ in range(round(1 / DT)):
            colony.step()
        counts = (f"{colony.doing(tactic).sum():7}" for tactic in colony.brain.tactics)
        print(f"{second:2} s  {'here' if colony.spider else '':6}", *counts, f"{colony.food:7}")
