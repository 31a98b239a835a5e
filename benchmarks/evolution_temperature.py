"""Tests GAI's claim: below 0.08 a population is a monoculture, and above 0.30 genes stop predicting behaviour."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from ruamel.yaml import YAML

import tfaai
from benchmarks.report import Figure
from tfaai.files import BUNDLE
from tfaai.lab.plot import Line, plot
from tfaai.sandbox import Lineup, Match, load_scenario

TEMPERATURES = (0.01, 0.04, 0.08, 0.14, 0.2, 0.3, 0.45, 0.7, 1.0)
GENES = tuple(tfaai.Genome())
TACTICS = 6
POPULATIONS, AGENTS, DECISIONS = 40, 50, 200
BRED_SPREAD = 0.1  # the diversity at which pools settle
HUNTS = 20
PICTURE = Path(__file__).parents[1] / "docs" / "temperature.svg"


def measures(shares: np.ndarray, genes: np.ndarray) -> tuple[float, float]:
    """From agents x tactics: the commonest tactic's share, and the mean correlation of a gene with its tactic's."""
    varied = [tactic for tactic in range(shares.shape[1]) if shares[:, tactic].std() and genes[:, tactic].std()]
    correlations = [np.corrcoef(genes[:, tactic], shares[:, tactic])[0, 1] for tactic in varied]
    return shares.mean(axis=0).max(), np.mean(correlations or [0])


def paper_model(folder: Path, heat: float, spread: float | None, seed: int) -> np.ndarray:
    """Six tactics with a gene each, equal desires, and a fresh draw at every decision. No `spread`: random genes."""
    select = {"policy": "softmax", "temperature": heat, "hold": 0}
    agent = {"cadence": 0, "select": select, "states": {gene: {"gene": gene} for gene in GENES[:TACTICS]}}
    path = folder / "paper.json"
    path.write_text(json.dumps({"kind": "brain", "version": 1, "product": "gai", "name": "paper", "agent": agent}))
    dice, shape = np.random.default_rng(seed), (POPULATIONS, AGENTS, len(GENES))
    centres = dice.uniform(0.2, 0.8, (POPULATIONS, 1, len(GENES)))
    genes = dice.random(shape) if spread is None else dice.normal(centres, spread, shape).clip(0, 1)
    world, shares = tfaai.World(seed=seed), np.zeros((POPULATIONS * AGENTS, TACTICS))
    crowd = world.add_crowd(tfaai.load_brain(path), len(shares), 1, genomes=genes.reshape(len(shares), -1))
    for _ in range(DECISIONS):
        world.step(0.1)
        shares[np.arange(len(shares)), crowd.tactics] += 1 / DECISIONS
    return np.mean(list(map(measures, shares.reshape(POPULATIONS, AGENTS, -1), genes[..., :TACTICS])), axis=0)


def wolves(folder: Path, heat: float, seed: int) -> tuple[float, float]:
    """The bundled pack with random genes, sampled twice a second in `monster/hunt`."""
    for part in ("assets", "contracts"):
        shutil.copytree(BUNDLE / part, folder / part, dirs_exist_ok=True)
    graph = folder / "assets/monster/beast.graph.yaml"
    text, found = re.subn(r"temperature: [\d.]+", f"temperature: {heat}", graph.read_text(), count=1)
    assert found, "the wolves' graph names no temperature"
    graph.write_text(text)
    gene_of = {tactic: state.get("gene") for tactic, state in YAML(typ="safe").load(text)["states"].items()}
    scenario, dice = load_scenario(graph.with_name("hunt.scenario.yaml")), np.random.default_rng(seed)
    shares, genes = [], []
    for hunt in range(HUNTS):
        genomes = [tfaai.Genome(dict(zip(GENES, dice.random(len(GENES)), strict=True))) for _ in range(8)]
        match = Match(scenario, 1000 * seed + hunt, {"pack": Lineup(genomes=genomes)})
        seen = {wolf: [] for wolf in match.squads["pack"].agents}
        while not match.over and match.time < 30:
            match.step()
            for wolf in seen if match.tick % 15 == 0 else ():
                seen[wolf] += [wolf.tactic] if wolf.alive else []
        shares += [[tactics.count(tactic) / len(tactics) for tactic in gene_of] for tactics in seen.values()]
        genes += [[wolf.genome.get(gene, 0.5) for gene in gene_of.values()] for wolf in seen]
    return measures(np.array(shares), np.array(genes))


def temperature(seeds: Sequence[int]) -> Iterator[Figure]:
    """Also draws the manual's picture."""
    with tempfile.TemporaryDirectory() as name:
        folder, seed = Path(name), seeds[0]
        sweeps = {
            "random genes": [paper_model(folder, heat, None, seed) for heat in TEMPERATURES],
            "bred genes": [paper_model(folder, heat, BRED_SPREAD, seed) for heat in TEMPERATURES],
            "wolves in a hunt": [wolves(folder, heat, seed) for heat in TEMPERATURES],
        }
    panels = [
        plot(
            title,
            TEMPERATURES,
            [Line(name, [row[place] for row in rows]) for name, rows in sweeps.items()],
            across="temperature (dashes at 0.08 and 0.30)",
            span=(0, 1),
            marks=(0.08, 0.3),
            height=300,
        )
        for place, title in enumerate(("Share of the commonest tactic", "Correlation of a gene with its tactic"))
    ]
    PICTURE.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="920" height="325"><rect width="920" height="325" fill="#fff"/>'
        f'\n{panels[0]}\n<g transform="translate(460)">{panels[1]}</g></svg>\n'
    )
    for name, rows in sweeps.items():
        for heat, (commonest, correlation) in zip(TEMPERATURES, rows, strict=True):
            yield Figure(f"{name} at {heat}", 100 * commonest, "% in one tactic", note=f"correlation {correlation:.2f}")
