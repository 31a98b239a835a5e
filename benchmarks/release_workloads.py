"""Workloads that any release can play, since they use only the public API. `first_release` runs this in each.

Each is a generator that plays a round whenever it is asked, and gives the seconds of one unit of work and a checksum of
what was decided.
"""

import json
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from timeit import timeit

import numpy as np

import tfaai
from benchmarks import bots
from benchmarks.engine import EngineAgents, EngineCrowd, wolves_with
from benchmarks.pacing import paced_crowds, step_times
from benchmarks.race import Contender, play
from benchmarks.workload import DT, SQUAD_SIZE, Workload, generate

Rounds = Iterator[tuple[float, int]]


def checksum(decisions: object) -> int:
    return zlib.crc32(repr(decisions).encode())


def raced(contender: Contender, workload: Workload, read_tactics: bool = False) -> Rounds:
    inputs = [contender.prepare(frame) for frame in workload.frames]
    while True:
        yield play(contender, inputs, read_tactics), checksum((contender.intents(), contender.tactics()))
        inputs.reverse()


def wolves(agents: int, steps: int, threads: int = 1) -> Rounds:
    workload = generate(agents, steps)
    return raced(EngineCrowd(workload.genomes, SQUAD_SIZE, threads), workload)


def paced_wolves(pacing: str) -> Rounds:
    """At 60 steps a second, without the writes."""
    workload = generate(100_000, steps=6)
    crowd = paced_crowds(workload.genomes)[pacing]
    while True:
        yield step_times(crowd, crowd.write, crowd.world.step, workload).mean() / 1e3, checksum(crowd.tactics())
        workload = Workload(workload.genomes, workload.frames[::-1])


def five_wolves() -> Rounds:
    workload = generate(SQUAD_SIZE, steps=3000)
    return raced(EngineAgents(workload.genomes, SQUAD_SIZE), workload, read_tactics=True)


def crowd_of_bots(ranges: bots.Ranges, agents: int, steps: int) -> Rounds:
    host = bots.Host(tfaai.load_brain(bots.BRAIN), agents, ranges)
    while True:
        yield sum(sum(host.play().values()) for _ in range(steps)) / steps, checksum(host.crowd.tactics.tolist())


def five_bots(is_controlled: bool) -> Rounds:
    """A small game's loop: each bot senses, is offered an enemy, and has its requests carried out."""
    world, brain = tfaai.World(), tfaai.load_brain(bots.BRAIN)
    squad = world.add_squad(brain)
    agents, senses = [squad.add_agent() for _ in range(5)], np.random.default_rng(7).random((50, 3)).tolist()

    def perceive() -> dict[str, float]:
        return dict(zip(("Threat.LOS", "Self.HP", "Threat.Nearest"), senses[world.tick // 10 % 50], strict=True))

    def step() -> None:
        for agent in agents:
            agent.offer("enemy", {7: {}})
            if not is_controlled:
                agent.update(perceive())
        world.step(DT)
        for agent in () if is_controlled else agents:
            for request in agent.requests:
                request.succeed()

    for agent in agents if is_controlled else ():
        tfaai.Controller(agent, perceive=perceive, handlers=dict.fromkeys(brain.verbs, lambda **_: None))
    while True:
        yield timeit(step, number=300) / 300, checksum([agent.log for agent in agents])


def rollback(brain: tfaai.Brain, as_crowd: bool) -> Rounds:
    """The host holds a handle for each agent."""
    world = tfaai.World()
    if as_crowd:
        agents = world.add_crowd(brain, 16, 4).agents
    else:
        agents = [squad.add_agent() for squad in [world.add_squad(brain) for _ in range(16)] for _ in range(4)]
    world.step(DT)
    data = world.snapshot()
    while True:
        world.step(DT)
        seconds = timeit(lambda: (world.snapshot(), world.restore(data)), number=200) / 200
        yield seconds, checksum([agent.tactic for agent in agents])


def recording() -> Rounds:
    workload = generate(100, steps=512)
    crowd = EngineCrowd(workload.genomes, SQUAD_SIZE)
    for rounds in iter(lambda: raced(crowd, workload), None):
        with TemporaryDirectory() as folder:
            start = perf_counter()
            with crowd.world.record(Path(folder, "wolves.replay")):
                _, decided = next(rounds)
            seconds = perf_counter() - start
        yield seconds / len(workload.frames), decided


def spawning(squads: int, as_crowd: bool) -> Rounds:
    brain = wolves_with({}, {})
    while True:
        world, start = tfaai.World(), perf_counter()
        if as_crowd:
            world.add_crowd(brain, squads, SQUAD_SIZE)
        for squad in () if as_crowd else [world.add_squad(brain) for _ in range(squads)]:
            for _ in range(SQUAD_SIZE):
                squad.add_agent()
        yield perf_counter() - start, checksum(world.tick)


def workloads(ranges: bots.Ranges) -> dict[str, Callable[[], Rounds]]:
    return {
        "a step of 100,000 wolves": partial(wolves, 100_000, 20),
        "a step of 100,000 wolves, two threads": partial(wolves, 100_000, 20, threads=2),
        "a step of 100,000 wolves, staggered": partial(paced_wolves, "staggered"),
        "a step of 100,000 wolves, detail by area": partial(paced_wolves, "staggered, detail by area"),
        "a step of 1,000 wolves": partial(wolves, 1000, 400),
        "a step of 5 wolves, by handles": five_wolves,
        "a step of 100 wolves, recorded": recording,
        "a step of 10,000 bots": partial(crowd_of_bots, ranges, 10_000, 4),
        "a step of 64 bots": partial(crowd_of_bots, ranges, 64, 100),
        "a step of 5 bots, by handles": partial(five_bots, False),
        "a step of 5 bots, by Controllers": partial(five_bots, True),
        "a rollback of 64 wolves, in squads": lambda: rollback(wolves_with({}, {}), False),
        "a rollback of 64 wolves, as a crowd": lambda: rollback(wolves_with({}, {}), True),
        "a rollback of 64 bots, in squads": lambda: rollback(tfaai.load_brain(bots.BRAIN), False),
        "spawning 1,000 wolves one by one": partial(spawning, 200, False),
        "spawning 100,000 wolves as a crowd": partial(spawning, 20_000, True),
    }


def serve() -> None:
    """Reads the ranges of the bots' keys, and then the name of a workload for each round. Answers each with a line."""
    known, playing, rounds = workloads(json.loads(input())), None, iter(())
    print(json.dumps(tfaai.__file__), flush=True)
    for name in map(json.loads, sys.stdin):
        if name != playing:
            playing, rounds = name, known[name]()
        print(json.dumps(next(rounds)), flush=True)
