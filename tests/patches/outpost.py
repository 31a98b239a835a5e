"""A seeded game for cases/outpost.yaml, which gives it every kind of input. It keeps no handle, so it can go on in any
copy of a world, and it can speak in the names of an edit."""

import re
from pathlib import Path

import numpy as np

OUTPOST = Path(__file__).parents[1] / "cases/outpost.yaml"
# What `renamed` calls things.
NEW_NAMES = {
    "Beacon": "Lamp",
    "Day.Light": "Sun.Height",
    "Self.At": "Self.Place",
    "LastSeen": "Glimpse",
    "Grenades": "Bombs",
    "Mood": "Temper",
    "Stock": "Stores",
    "Suspicion": "Doubt",
    "Range": "Gap",
    "Bed.At": "Cot.At",
    "Food.Left": "Food.Portions",
    "bed": "cot",
    "scout": "lookout",
    "rouse": "muster",
    "fight": "brawl",
    "recover": "breathe",
    "grenade": "bomb",
    "idle": "loiter",
}


def renamed():
    """The brain's text with a new name, and a `was`, for one or more of each kind of thing."""
    text = OUTPOST.read_text().replace("lie_on: [bed]", "lie_on: [BED]")
    for old, new in NEW_NAMES.items():
        text = re.sub(rf"(?<![\w.]){re.escape(old)}\b", new, text)
    for old, new in NEW_NAMES.items():
        text = re.sub(rf"(?m)^( +){new}: \{{", rf"\1{new}: {{was: {old}, ", text, count=1)
        text = re.sub(rf"(?m)^( +){new}:$", rf"\1{new}:\n\1  was: {old}", text, count=1)
    return text.replace("BED", "bed")


def populate(world, brain):
    for size in (4, 3):
        squad = world.add_squad(brain)
        for _ in range(size):
            squad.add_agent()
    world.add_agent(brain)
    world.add_crowd(brain, 2, 3)
    return world


def play(world, seed, steps, names=None):
    """Yields after each step. What it does depends only on the seed, the tick and the world."""
    for _ in range(steps):
        _Turn(world, np.random.default_rng([seed, world.tick]), names or {}).feed()
        world.step(0.1)
        yield world.tick


def run(world, seed, steps, names=None):
    for _ in play(world, seed, steps, names):
        pass
    return world


def sight(world, names=None):
    """All that a host can see, in the names of the unedited brain."""
    old = {new: name for name, new in (names or {}).items()}

    def plain(value):
        return ".".join(old.get(part, part) for part in value.split(".")) if isinstance(value, str) else value

    return [
        (
            who.id,
            [plain(path) for path in who.active],
            [(time, plain(path)) for time, path in who.log],
            [(r.id, r.verb, {name: plain(value) for name, value in r.params.items()}) for r in who.requests],
            [plain(who[key]) for key, facts in who.brain.keys.items() if who is not squad or facts.scope != "agent"],
        )
        for squad in world.squads
        for who in (squad, *squad.agents)
    ]


class _Turn:
    def __init__(self, world, dice, names):
        self.world, self.dice, self.name = world, dice, lambda name: names.get(name, name)
        (self.crowd,) = world.crowds
        self.squads = [squad for squad in world.squads if squad not in self.crowd.squads]

    def chance(self, share):
        return self.dice.random() < share

    def feed(self):
        world, dice, name = self.world, self.dice, self.name
        if self.chance(0.05):
            world[name("Day.Light")], world[name("Beacon")] = dice.random(), dice.random(3)
        if world.tick == 0 or self.chance(0.08):
            ids = dice.choice(12, dice.integers(9), replace=False)
            values = {name("Bed.At"): 12 * dice.random((len(ids), 2)), "Bed.Comfort": dice.random(len(ids))}
            world.offer(self.crowd.brain, name("bed"), ids, values)
        for squad in world.squads:
            if world.tick == 0 or self.chance(0.06):
                squad.offer("food", self.meals())
            for request in [request for who in (squad, *squad.agents) for request in who.requests]:
                if self.chance(0.25):
                    request.succeed() if self.chance(0.9) else request.fail()
        for agent in [agent for squad in self.squads for agent in squad.agents]:
            self.meddle(agent)
        self.feed_crowd()

    def meals(self):
        dice = self.dice
        return {
            int(meal): {self.name("Food.Left"): int(dice.integers(4)), "Food.Kind": str(dice.choice(["bread", "soup"]))}
            for meal in dice.choice(6, dice.integers(4), replace=False)
        }

    def meddle(self, agent):
        dice, name = self.dice, self.name
        deeds = [
            (0.12, lambda: agent.update({"Threat.LOS": dice.integers(2), "Enemy.At": 12 * dice.random(2)})),
            (0.1, lambda: agent.update({name("Self.At"): 12 * dice.random(2), "Self.HP": dice.random()})),
            (0.02, lambda: agent.update({name("Grenades"): 3, name("Mood"): "calm"})),
            (0.01, lambda: agent.squad.update({name("Stock"): 50, "Alarm.At": (1, 1, 1)})),
            (0.02, lambda: agent.offer("food", self.meals())),
            (0.02, lambda: agent.send("flash")),
            (0.01 if agent.alive else 0.2, lambda: setattr(agent, "alive", not agent.alive)),
            (0.01, lambda: setattr(agent, "role", [name("scout"), None][dice.integers(2)])),
            (0.01, lambda: setattr(agent, "squad", self.squads[dice.integers(2)])),
        ]
        for share, deed in deeds:
            if self.chance(share):
                deed()

    def feed_crowd(self):
        crowd, dice = self.crowd, self.dice
        if self.chance(0.15):
            crowd["Threat.LOS"], crowd["Enemy.At"] = (
                dice.integers(2, size=len(crowd)),
                12 * dice.random((len(crowd), 3)),
            )
        if self.chance(0.03):
            crowd["Hunger"], crowd[self.name("Stock")] = dice.random(len(crowd)), 60
