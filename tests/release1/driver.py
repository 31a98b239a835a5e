"""A host that does random things to a world, through the public API.

What it does before a step depends only on its name, the number of that step and what the world shows. It keeps no
handle from one step to the next.
"""

import math
from functools import cache

import numpy as np

import tfaai
from tests.release1.dice import Dice
from tests.release1.random_brains import ASPECTS

STEP_LENGTHS = (0.1, 0.1, 0.1, 0.05, 0.05, 1 / 60, 0.25, 0.6, 0)
MOST_AGENTS = 12


class Driver:
    """`brains` are those that it spawns. `recipes` has the `RandomBrain` of each one that it may edit, by name."""

    def __init__(self, name, world, brains, recipes=None, folder=None):
        self.world = world
        self._name = name
        self._brains = {brain.name: brain for brain in brains}
        self._recipes = recipes or {}
        self._folder = folder
        self._saves = []
        self._dice = Dice(name)

    def populate(self):
        for brain in self._brains.values():
            self._add_squad(brain, self._dice.whole(2, 4))
        self._add_crowd(self._dice.pick(list(self._brains.values())))

    def act(self, number):
        """Does all that comes before that step, and returns the step's length."""
        dice = self._dice = Dice(self._name, number)
        chances = (
            (0.05, self._save), (0.03, self._restore), (0.05, self._reload), (0.08, self._spawn), (0.04, self._remove),
            (0.01, self._remove_a_brains_members), (0.15, self._kill_or_respawn), (0.08, self._change_difficulty),
            (0.06, self._pin_role), (0.25, self._send), (0.1, self._send), (0.3, self._write_world), (1, self._serve),
            (0.02, self._save), (0.01, self._reload), (0.03, self._kill_or_respawn),
        )  # fmt: skip
        for chance, act in chances:
            if dice.chance(chance) and self.world.squads:
                act()
        if not self._agents():
            self._add_squad(dice.pick(list(self._brains.values())), 3)
        return dice.pick(STEP_LENGTHS)

    def _agents(self):
        return [agent for squad in self.world.squads for agent in squad.agents]

    def _loose_squads(self):
        """Those that are in no crowd."""
        fixed = {squad.id for crowd in self.world.crowds for squad in crowd.squads}
        return [squad for squad in self.world.squads if squad.id not in fixed]

    def _save(self):
        self._saves.append((self.world.snapshot(), self._brains, self._recipes))

    def _restore(self):
        if self._saves:
            data, self._brains, self._recipes = self._dice.pick(self._saves)
            self.world.restore(data)

    def _reload(self):
        name = self._dice.pick(list(self._brains))  # which may have no members left
        if name in self._recipes:
            recipe = self._recipes[name].edited(*self._dice.some(list(ASPECTS), 1, 3))
            self._recipes = self._recipes | {name: recipe}
            self._brains = self._brains | {name: recipe.load(self._folder)}
        self.world.reload(self._brains[name])

    def _spawn(self):
        if len(self._agents()) >= MOST_AGENTS:
            return
        dice, squads = self._dice, self._loose_squads()
        brain, form = dice.pick(list(self._brains.values())), dice.whole(0, 4)
        if form == 0:
            self._add_crowd(brain)
        elif form == 1:
            self.world.add_agent(brain, **self._agent_options(brain))
        elif form == 2 or not squads:
            self._add_squad(brain, dice.whole(0, 4))
        else:
            squad = dice.pick(squads)
            squad.add_agent(**self._agent_options(squad.brain))

    def _add_squad(self, brain, size):
        squad = self.world.add_squad(brain, self._difficulty(brain), **self._dice.fields(0.2, seed=size))
        for _ in range(size):
            squad.add_agent(**self._agent_options(brain))

    def _add_crowd(self, brain):
        dice = self._dice
        squads, size = dice.pick([(1, 3), (2, 2), (3, 1)])
        genes = [[dice.number() for _ in brain.genes] for _ in range(squads * size)]
        self.world.add_crowd(brain, squads, size, dice.pick([genes, genes, None]), self._difficulty(brain))

    def _agent_options(self, brain):
        dice = self._dice
        genes = {gene: dice.number() for gene in brain.genes}
        genome = dice.pick([None, genes, dice.pick([*brain.genomes, genes])])
        role = dice.pick([*brain.roles, None])
        return {"genome": genome} | dice.fields(0.2, difficulty=self._difficulty(brain), role=role, seed=7)

    def _difficulty(self, brain):
        return self._dice.pick([*brain.difficulties, None])

    def _remove(self):
        squads = self._loose_squads()
        self._dice.pick([*self.world.crowds, *squads, *(agent for squad in squads for agent in squad.agents)]).remove()

    def _remove_a_brains_members(self):
        name = self._dice.pick(self.world.squads).brain.name
        for group in (*self.world.crowds, *self._loose_squads()):
            if group.brain.name == name:
                group.remove()

    def _kill_or_respawn(self):
        dice, agents = self._dice, self._agents()
        dead = [agent for agent in agents if not agent.alive]
        if self.world.crowds and dice.chance(0.2):
            crowd = dice.pick(self.world.crowds)
            crowd.alive = [dice.chance(0.8) for _ in crowd.agents]
        elif dead and dice.chance(0.7):
            dice.pick(dead).alive = True
        elif agents:
            dice.pick(agents).alive = False

    def _change_difficulty(self):
        who = self._dice.pick([*self.world.squads, *self._agents()])
        who.difficulty = self._difficulty(who.brain)

    def _pin_role(self):
        for agent in self._dice.some(self._agents(), 1, 1):
            agent.role = self._dice.pick([*agent.brain.roles, None, None])

    def _send(self):
        dice = self._dice
        who = dice.pick([*self.world.crowds, *self.world.squads, *self._agents()])
        for event in dice.some(who.brain.events, 1, 2):
            if isinstance(who, tfaai.Crowd) and dice.chance(0.7):
                who.send(event, [dice.chance(0.5) for _ in who.agents])
            else:
                who.send(event)

    def _write_world(self):
        brain = self._dice.pick(list(self._brains.values()))
        for key, value in self._senses(brain, "world", 0.5).items():
            self.world[key] = value

    def _serve(self):
        """Senses, offers and answers: a crowd's through arrays, and the others' through handles."""
        dice = self._dice
        for squad in self.world.squads:
            squad.update(self._senses(squad.brain, "squad", 0.1))
            self._answer(squad)
        for crowd in self.world.crowds:
            self._serve_crowd(crowd)
        for agent in (agent for squad in self._loose_squads() for agent in squad.agents):
            for key, value in self._senses(agent.brain, "agent", dice.pick([0, 0, 0, 0.2, 0.6])).items():
                agent[key] = value
            for kind in agent.brain.targets:
                if dice.chance(0.2):
                    agent.offer(kind, self._candidates(agent.brain, kind))
            self._answer(agent)

    def _answer(self, who):
        for request in who.requests:
            if self._dice.chance(0.3):
                request.succeed() if self._dice.chance(0.75) else request.fail()

    def _serve_crowd(self, crowd):
        dice, brain, agents = self._dice, crowd.brain, crowd.agents
        for key in self._senses(brain, "agent", 0.12):
            crowd[key] = [self._sense(brain, key) for _ in agents]
        for kind, target in brain.targets.items():
            if dice.chance(0.2):
                width = min(target.max, 3)
                ids = [dice.some([-1, -1, 0, 1, 2, 3, 4], width, width) for _ in agents]
                values = {key: [[self._offered_index(brain, key) for _ in row] for row in ids] for key in target.keys}
                crowd.offer(kind, ids, values)
        answered = [identity for identity in crowd.requests.id.tolist() if dice.chance(0.3)]
        crowd.answer(np.array(answered, np.int64), np.array([dice.chance(0.75) for _ in answered], bool))

    def _senses(self, brain, scope, share):
        return {key: self._sense(brain, key) for key in host_keys(brain, scope) if self._dice.chance(share)}

    def _sense(self, brain, key):
        dice, facts = self._dice, brain.keys[key]
        if facts.type == "tag":
            return dice.pick(facts.values)
        if facts.type == "flag":
            return dice.chance(0.4)
        low, high = range_of(brain, key)
        return dice.pick([low, high]) if dice.chance(0.2) else dice.number(low, high)

    def _candidates(self, brain, kind):
        dice, target = self._dice, brain.targets[kind]
        return {
            identity: {key: self._offered(brain, key) for key in target.keys if dice.chance(0.9)}
            for identity in dice.some(range(5), 0, min(target.max, 4))
        }

    def _offered(self, brain, key):
        """A host cannot find the range of a target's key, so this tries several scales."""
        if brain.keys[key].type == "number":
            return self._dice.number(0, self._dice.pick([2, 10, 10, 50]))
        return self._sense(brain, key)

    def _offered_index(self, brain, key):
        """In an array, a tag is its index."""
        value = self._offered(brain, key)
        return brain.keys[key].values.index(value) if isinstance(value, str) else value


def host_keys(brain, scope):
    return [key for key, facts in brain.keys.items() if (facts.scope, facts.writer) == (scope, "host")]


@cache
def range_of(brain, key):
    """A number saturates at its range, which shows where that is."""
    facts = brain.keys[key]
    if facts.type != "number":
        return 0, 1
    world = tfaai.World()
    agent = world.add_agent(brain)
    holder = {"agent": agent, "squad": agent.squad, "world": world}[facts.scope]
    ends = []
    for end in (-math.inf, math.inf):
        holder[key] = end
        ends.append(holder[key])
    return tuple(ends)
