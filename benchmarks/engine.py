"""The engine as a contender, through its public API only. By default everyone decides on every step."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

import tfaai
from benchmarks.wolves import BRAIN, GENES, INPUTS
from benchmarks.workload import Floats


@cache
def restless_brain() -> tfaai.Brain:
    return wolves_with({"cadence": 0}, {"cadence": 0})


def wolves_document(squad: dict, agent: dict, keys: dict | None = None) -> str:
    """The wolves as JSON, with more fields on their graphs, and more keys."""
    document = YAML(typ="safe").load(BRAIN)
    for section, fields in (("squad", squad), ("agent", agent), ("keys", keys or {})):
        document[section] |= fields
    return json.dumps(document, indent=2)


def wolves_with(squad: dict, agent: dict, keys: dict | None = None) -> tfaai.Brain:
    with TemporaryDirectory() as folder:
        path = Path(folder, "wolves.json")
        path.write_text(wolves_document(squad, agent, keys), encoding="utf-8")
        return tfaai.load_brain(str(path))


class EngineCrowd:
    """The crowd API: one array per key."""

    def __init__(self, genomes: Floats, size: int, threads: int = 1, brain: tfaai.Brain | None = None) -> None:
        self.brain = brain or restless_brain()
        self.world = tfaai.World(seed=0, threads=threads)
        self.crowd = self.world.add_crowd(self.brain, squads=len(genomes) // size, size=size, genomes=genomes)

    def prepare(self, frame: Floats) -> list[tuple[str, Floats]]:
        return list(zip(INPUTS, frame, strict=True))

    def write(self, inputs: list[tuple[str, Floats]]) -> None:
        for key, values in inputs:
            self.crowd[key] = values

    def step(self, inputs: list[tuple[str, Floats]], dt: float) -> None:
        self.write(inputs)
        self.world.step(dt)

    def intents(self) -> list[str]:
        names = self.brain.intents
        return [names[state] for state in self.crowd.intents.tolist()]

    def tactics(self) -> list[str]:
        names = self.brain.tactics
        return [names[state] for state in self.crowd.tactics.tolist()]


class EngineAgents:
    """The object API: one handle per agent, and one write per key."""

    def __init__(self, genomes: Floats, size: int) -> None:
        self.world = tfaai.World(seed=0)
        self.squads = [self.world.add_squad(restless_brain()) for _ in range(len(genomes) // size)]
        self.agents = [
            self.squads[place // size].add_agent(genome=dict(zip(GENES, genome, strict=True)))
            for place, genome in enumerate(genomes.tolist())
        ]

    def prepare(self, frame: Floats) -> list[tuple[tfaai.Agent, list[float]]]:
        return list(zip(self.agents, frame.T.tolist(), strict=True))

    def step(self, inputs: list[tuple[tfaai.Agent, list[float]]], dt: float) -> None:
        for agent, (distance, scent, sight, focus, hp, suppression) in inputs:
            agent["Prey.Distance"] = distance
            agent["Prey.Scent"] = scent
            agent["Threat.LOS"] = sight
            agent["Threat.Focus"] = focus
            agent["Self.HP"] = hp
            agent["Pressure.Suppression"] = suppression
        self.world.step(dt)

    def intents(self) -> list[str]:
        return [squad.intent for squad in self.squads]

    def tactics(self) -> list[str]:
        return [agent.tactic for agent in self.agents]
