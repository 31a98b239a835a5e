"""Three hundred villagers share beds, food, pastimes and work. The window needs pygame-ce.

The game only senses and acts. All that the villagers know is in villager.yaml, and so in the world's snapshots.
"""

import argparse
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import tfaai

DT = 0.2
SPEED = 4  # m/s
DAWN = 6  # the hour at which the game starts
HOUSEHOLD = 5  # villagers in a squad
PLOT = 10  # the side of one, in metres
BEDS = [(-2.4, -1), (0, -1), (2.4, -1), (-1.2, 2), (1.2, 2)]  # from the middle of a house
PORTIONS, REGROWTH = 30, 60  # the most that one place holds, and what it gains in a day

# Each object is offered as one target, and advertises what it does for several needs.
KINDS = {
    "tavern": ("food", {"Room": 8, "Fills": 0.5, "Rests": 0.05, "Cheers": 0.3}),
    "bakery": ("food", {"Room": 4, "Fills": 0.7}),
    "orchard": ("food", {"Room": 6, "Fills": 0.35, "Rests": 0.1, "Cheers": 0.1}),
    "green": ("pastime", {"Room": 20, "Cheers": 0.9}),
    "pond": ("pastime", {"Room": 12, "Cheers": 0.5, "Rests": 0.5}),
    "field": ("job", {"Room": 14}),
    "cot": ("bed", {"Rests": 0.7}),
    "featherbed": ("bed", {"Rests": 0.9, "Cheers": 0.5}),
}
WARD = ["tavern", "bakery", "orchard", "green", "green", "pond", "field", "field", "field", "field"]  # for ten houses


@dataclass
class Scene:
    """All that is physical. An object's id is its place in `kinds`, `places` and `portions`."""

    kinds: np.ndarray
    places: np.ndarray
    portions: np.ndarray
    houses: np.ndarray
    villagers: np.ndarray  # where each stands
    time: float = 0.0


def build_scene(households, beds, seed):
    """The seed only shuffles the plots."""
    uses = ["house"] * households + WARD * math.ceil(households / 10)
    columns = math.ceil(math.sqrt(1.2 * len(uses)))
    rows, across = np.divmod(np.random.default_rng(seed).permutation(len(uses)), columns)
    plots = PLOT * (np.column_stack([across, rows]) + 0.5)
    houses = plots[:households]
    bed_places = (houses + np.array(BEDS)[:, None]).reshape(-1, 2)[:beds]
    kinds = uses[households:] + ["cot" if number >= households else "featherbed" for number in range(len(bed_places))]
    places = np.concatenate([plots[households:], bed_places])
    portions = np.array([PORTIONS * (KINDS[kind][0] == "food") for kind in kinds], float)
    return Scene(np.array(kinds), places, portions, houses, houses.repeat(HOUSEHOLD, axis=0))


def new_village(villagers=300, beds=None, seed=1):
    """`villagers` is rounded up to whole households. There is a bed for each, unless `beds` is fewer."""
    brain, world = tfaai.load_brain(Path(__file__).with_name("villager.yaml")), tfaai.World(seed=seed)
    households = math.ceil(villagers / HOUSEHOLD)
    tempers = [[genome[gene] for gene in brain.genes] for genome in brain.genomes.values()]
    world.add_crowd(brain, households, HOUSEHOLD, np.resize(tempers, (households * HOUSEHOLD, len(brain.genes))))
    village = Village(world, build_scene(households, beds, seed))
    for target in ("bed", "pastime", "job"):
        village.offer(target, village.objects_of(target))
    return village


class Village:
    def __init__(self, world, scene):
        self.world, self.scene = world, scene
        (self.crowd,) = world.crowds
        self.brain = self.crowd.brain
        self.day = self.brain.settings["day"]
        self.larders = self.objects_of("food")

    @property
    def hour(self):
        return (DAWN + 24 * self.scene.time / self.day) % 24

    def objects_of(self, target):
        return np.flatnonzero(np.isin(self.scene.kinds, [kind for kind in KINDS if KINDS[kind][0] == target]))

    def offer(self, target, ids):
        prefix, adverts = target.title(), [KINDS[kind][1] for kind in self.scene.kinds[ids]]
        names = dict.fromkeys(name for advert in adverts for name in advert)
        values = {f"{prefix}.{name}": [advert.get(name, 0) for advert in adverts] for name in names}
        self.world.offer(self.brain, target, ids, {f"{prefix}.At": self.scene.places[ids], **values})

    def asked(self, verb, *params):
        """The open requests of one verb: their ids, who made them, and those parameters."""
        requests = self.crowd.requests
        found = requests.verb == self.brain.verbs.index(verb)
        columns = [self.brain.params.index(param) for param in params]
        return requests.id[found], requests.agent[found], requests.params[found][:, columns]

    def step(self, dt=DT):
        self.scene.time += dt
        self.regrow(dt)
        self.sense()
        self.world.step(dt)
        self.walk(dt)
        self.serve()  # to sleep, enjoy or work is to stay put, so those requests are just left open

    def regrow(self, dt):
        portions = self.scene.portions
        portions[self.larders] = np.minimum(portions[self.larders] + REGROWTH * dt / self.day, PORTIONS)

    def sense(self):
        self.world["Clock.Hour"] = self.hour
        self.crowd["Self.Position"] = self.scene.villagers
        self.offer("food", self.larders[self.scene.portions[self.larders] >= 1])

    def walk(self, dt):
        ids, walkers, goals = self.asked("walk", "to.x", "to.y")
        ways = goals - self.scene.villagers[walkers]
        lengths = np.linalg.norm(ways, axis=1)
        self.scene.villagers[walkers] += ways * (SPEED * dt / np.maximum(lengths, SPEED * dt))[:, None]
        self.crowd.answer(ids[lengths <= SPEED * dt], True)

    def serve(self):
        ids, _, foods = self.asked("eat", "food")
        served = np.zeros(len(ids), bool)
        for place, food in enumerate(foods[:, 0].astype(int)):
            served[place] = self.scene.portions[food] >= 1
            self.scene.portions[food] -= served[place]
        self.crowd.answer(ids, served)


def tell(village, hours):
    """Prints how many do what, and the worst of each need."""
    needs = ("Hunger", "Fatigue", "Boredom")
    print(" hour", *(f"{name:>7}" for name in (*village.brain.tactics, *needs)))
    for _ in range(hours // 2):
        for _ in range(round(village.day / 12 / DT)):
            village.step()
        counts = np.bincount(village.crowd.tactics, minlength=len(village.brain.tactics))
        worst = (f"{village.crowd[need].max():7.2f}" for need in needs)
        print(f"{round(village.hour) % 24:2}:00", *(f"{count:7}" for count in counts), *worst)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headless", action="store_true", help="print two days, with no window")
    parser.add_argument("--villagers", type=int, default=300)
    parser.add_argument("--beds", type=int, help="one for each villager by default")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.villagers < 1 or min(options.beds or 0, options.seed) < 0:
        parser.error("a village needs at least one villager, and --beds and --seed cannot be negative")
    village = new_village(options.villagers, options.beds, options.seed)
    if options.headless:
        tell(village, 48)
    else:
        from village_window import watch

        watch(village, PLOT)


if __name__ == "__main__":
    main()
