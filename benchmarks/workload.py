"""Seeded genomes and senses for many packs, generated before any clock starts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmarks.wolves import GENES, INPUTS

Floats = NDArray[np.float64]

SQUAD_SIZE = 5
DT = 0.1  # seconds per step: long enough that dwells run out within a short run


@dataclass(frozen=True)
class Workload:
    genomes: Floats  # agents x GENES, squad by squad
    frames: Floats  # steps x INPUTS x agents

    @property
    def agents(self) -> int:
        return len(self.genomes)

    def first(self, agents: int) -> "Workload":
        """The same hunt for fewer squads. Squads never meet, so these decide as they do in the whole."""
        return Workload(self.genomes[:agents], self.frames[:, :, :agents])


def generate(agents: int, steps: int, seed: int = 7) -> Workload:
    """Each pack closes in on its prey and loses it, is shot at, bleeds and heals, at its own pace."""
    random = np.random.default_rng(seed)
    genomes = random.uniform(0.05, 0.95, (agents, len(GENES)))
    times = DT * np.arange(steps)[:, None]

    def drift(period: float, shared_by: int = 1) -> Floats:
        """Steps x agents in [-1, 1]: a wave of about `period` seconds for each run of `shared_by` agents."""
        periods = period * random.uniform(0.7, 1.4, agents // shared_by)
        phases = random.random(agents // shared_by)
        return np.repeat(np.sin(2 * np.pi * (times / periods + phases)), shared_by, axis=1)

    def sensed(score: Floats) -> Floats:
        return np.clip(score + random.normal(0, 0.02, score.shape), 0, 1)

    # Some distances pass 60 m, where the key saturates.
    distance = np.abs(26 + 28 * drift(16, SQUAD_SIZE) + 7 * drift(6) + random.normal(0, 0.3, (steps, agents)))
    sight = sensed(1.05 - distance / 40 + 0.35 * drift(5))
    senses = {
        "Prey.Distance": distance,
        "Prey.Scent": sensed(0.8 - distance / 80 + 0.4 * drift(9)),
        "Threat.LOS": sight,
        "Threat.Focus": sensed(sight * (0.5 + 0.6 * drift(4))),
        "Self.HP": sensed(0.62 + 0.4 * drift(24, SQUAD_SIZE) + 0.2 * drift(12)),
        "Pressure.Suppression": sensed(0.3 + 0.7 * drift(14, SQUAD_SIZE) + 0.2 * drift(3)),
    }
    return Workload(genomes, np.stack([senses[key] for key in INPUTS], axis=1))
