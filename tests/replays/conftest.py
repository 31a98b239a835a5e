import json
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from ruamel.yaml import YAML

import tfaai
from tests.cli.conftest import cli  # noqa: F401

# One brain that uses most of the language.
TROOP = """
name: troop
keys:
  Day.Light: {type: score, scope: world, default: 0.5}
  Team.Morale: {type: score, scope: squad, default: 0.5}
  Self.Stance: {type: tag, values: [up, down]}
  Self.Loaded: {type: flag, default: true}
  Self.Damage: {type: number, min: 0, max: 100, default: 30}
verbs: {walk: {pace: 1}, shoot: [at], load: [], yell: [], wave: [], crouch: []}
signals:
  Self.Fear: {input: Pressure.Suppression, tau: 0.5}
genomes:
  bold: {aggression: 0.9, leadership: 0.8}
difficulties:
  easy: {reaction: 0.3, top_k: 2, steepness: 0.5}
  hard: {steepness: 2}
roles:
  point: {fitness: Self.HP}
  support: {}
targets:
  enemy:
    max: 3
    keys:
      Enemy.HP: {type: number, min: 1, max: 100}
      Enemy.Near: {type: score}
    count: Enemy.Claims
    sums: {Enemy.Incoming: Self.Damage}
    gate: Enemy.Incoming < Enemy.HP
    desire: Enemy.Near
squad:
  select: {margin: 0.1, dwell: 0.5}
  states:
    assault:
      desire: mean(Self.HP) and Team.Morale
      slots: {point: 1, support: rest}
      orders: {point: [combat], support: [patrol]}
      do: {sequence: [wave, {wait: 0.5}]}
    regroup: {desire: not mean(Self.HP), orders: [flee], allow: {combat: 0.5}}
agent:
  select: {margin: 0.1, dwell: 0.4, interrupt: 0.5, hold: 1}
  states:
    patrol:
      gene: curiosity
      desire: [0.2, Day.Light is high and Self.Stance is up with 0.6]
      do: {repeat: forever, do: {sequence: [{walk: 1}, {cooldown: 0.6, do: wave}, {wait: 0.2}]}}
    combat:
      gene: aggression
      desire: score(enemy) or Threat.LOS is high
      on_enter: yell
      on_exit: wave
      parallel:
        legs:
          select: {margin: 0.1}
          history: true
          states:
            push: {desire: Self.HP is not low, do: {walk: 3}}
            cover: {desire: Self.Fear, do: crouch}
        gun:
          states:
            fire: {do: {shoot: $enemy}}
            load: {do: load}
          edges:
            - {from: fire, to: load, when: not Self.Loaded}
            - {from: load, to: fire, on: success}
    flee: {desire: Self.HP is low, enter: 0.6, exit: 0.3, urgent: Self.HP < 0.05, cooldown: 0.5, do: {walk: 5}}
    stunned: {desire: 0, dwell: 0.6}
  edges:
    - {from: "*", to: stunned, on: flash}
"""


@pytest.fixture
def brain_file(tmp_path):
    """Writes a brain, given as YAML with some replacements, and returns its path."""
    written = []

    def write(text=TROOP, *edits):
        for old, new in edits:
            assert old in text, old
            text = text.replace(old, new)
        fields = {"kind": "brain", "version": 1, "product": "test", "name": "test"} | YAML(typ="safe").load(text)
        written.append(tmp_path / f"brain{len(written)}.json")
        written[-1].write_text(json.dumps(fields))
        return written[-1]

    return write


@pytest.fixture
def brain(brain_file):
    return lambda text, *edits: tfaai.load_brain(brain_file(text, *edits))


@pytest.fixture
def troop(brain):
    return cache(lambda *edits: brain(TROOP, *edits))


class Host:
    """A seeded game that gives a troop every kind of input."""

    def __init__(self, world, brain, seed=0, restless=False):
        self.world, self.brain, self.dice, self.restless = world, brain, np.random.default_rng(seed), restless
        self.saved = None
        self.squad = world.add_squad(brain, "hard")
        self.squad.add_agent("bold")
        self.squad.add_agent({"curiosity": 0.7}, difficulty="easy")
        self.squad.add_agent(role="support", seed=5)

    def chance(self, share):
        return self.dice.random() < share

    def feed(self):
        world, dice = self.world, self.dice
        world["Day.Light"] = dice.random()
        for squad in world.squads:
            squad["Team.Morale"] = dice.random()
            for who in (squad, *squad.agents):
                for request in who.requests:
                    if self.chance(0.2):
                        request.succeed() if self.chance(0.8) else request.fail()
            for agent in squad.agents:
                self.sense(agent)
        if self.restless:
            self.meddle()

    def sense(self, agent):
        dice = self.dice
        for key in ("Self.HP", "Threat.LOS", "Pressure.Suppression"):
            if self.chance(0.15):
                agent[key] = dice.random()
        if self.chance(0.1):
            agent.update({"Self.Stance": str(dice.choice(["up", "down"])), "Self.Loaded": self.chance(0.6)})
        if self.chance(0.1):
            ids = dice.choice(5, dice.integers(3), replace=False).tolist()
            agent.offer("enemy", {i: {"Enemy.HP": 99 * dice.random(), "Enemy.Near": dice.random()} for i in ids})
        if self.chance(0.02):
            agent.send("flash")

    def meddle(self):
        world, dice = self.world, self.dice
        for crowd in world.crowds:
            crowd["Threat.LOS"] = dice.random(len(crowd))
            crowd.offer("enemy", dice.integers(-1, 3, (len(crowd), 1)), {"Enemy.Near": 0.7, "Enemy.HP": 50})
            ids = crowd.requests.id[:2]
            crowd.answer(ids, dice.random(len(ids)) < 0.7)
            if self.chance(0.1):
                crowd.alive = dice.random(len(crowd)) < 0.8
            if self.chance(0.05):
                crowd.send("flash", dice.random(len(crowd)) < 0.5)
            if self.chance(0.03):
                crowd.remove()
        squad = world.squads[dice.integers(len(world.squads))]
        agent = squad.agents[dice.integers(len(squad.agents))] if squad.agents else world.squads[0].agents[0]
        deeds = [
            lambda: world.add_agent(self.brain, "bold", "easy", seed=3),
            lambda: world.crowds or world.add_crowd(self.brain, 2, 2, dice.random((4, 11)), "hard"),
            lambda: squad.add_agent(),
            lambda: setattr(agent, "alive", not agent.alive),
            lambda: setattr(agent, "role", ["point", None][dice.integers(2)]),
            lambda: setattr(agent, "difficulty", ["easy", None][dice.integers(2)]),
            lambda: setattr(squad, "difficulty", ["easy", "hard"][dice.integers(2)]),
            lambda: squad.send("flash"),
            lambda: agent.id < 3 or agent.remove(),
            lambda: squad.id == 0 or squad.remove(),
            lambda: setattr(self, "saved", world.snapshot()),
            lambda: self.saved and world.restore(self.saved),
        ]
        if self.chance(0.4):
            with suppress(tfaai.ContractError):  # a crowd's members are fixed
                deeds[dice.integers(len(deeds))]()

    def play(self, steps):
        """Yields after each step."""
        for step in range(steps):
            self.feed()
            self.world.step(0.05 + 0.05 * self.dice.random())
            yield step


@pytest.fixture
def host():
    return Host
