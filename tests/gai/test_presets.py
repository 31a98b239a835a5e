"""The bundled genomes and signals."""

import json

import pytest

import tfaai

GENOMES = {
    "berserker": "aggression",
    "captain": "leadership",
    "coward": "caution",
    "grunt": "teamwork",
    "scavenger": "greed",
    "scout": "curiosity",
    "sentinel": "territoriality",
}


def brain_with(tmp_path, **fields):
    header = {"kind": "brain", "version": 1, "name": "b", "product": "mine", "agent": {"states": {"idle": {}}}}
    (tmp_path / "b.json").write_text(json.dumps(header | fields))
    return tfaai.load_brain(tmp_path / "b.json")


def test_each_preset_genome_leads_the_others_in_its_own_gene(tmp_path):
    genomes = brain_with(tmp_path, genomes={name: f"gai/{name}" for name in GENOMES}).genomes
    assert {max(genomes, key=lambda name: genomes[name][gene]): gene for gene in GENOMES.values()} == GENOMES


@pytest.mark.parametrize(
    ("name", "gene", "cause", "relief"),
    [
        ("anger", "vengeance", {"Self.HP": 0.1}, {"Self.HP": 1}),
        ("boredom", "patience", {}, {"Threat.LOS": 1}),
        ("fear", "caution", {"Threat.Nearest": 1, "Self.HP": 0.1}, {"Threat.Nearest": 0}),
        ("stress", "discipline", {"Pressure.Suppression": 1}, {"Pressure.Suppression": 0}),
        ("threat", "caution", {"Threat.LOS": 1}, {"Threat.LOS": 0}),
    ],
)
def test_preset_signal_builds_with_its_cause_and_lingers_with_its_gene(tmp_path, name, gene, cause, relief):
    brain, world = brain_with(tmp_path, signals={"Mood": f"gai/{name}"}), tfaai.World()
    quick, slow = agents = [world.add_agent(brain, {gene: level}) for level in (0.1, 0.9)]
    for senses, seconds in ((cause, 300), (relief, 2)):
        peak = slow["Mood"]
        for agent in agents:
            agent.update(senses)
        world.step(seconds)
    assert 0 < quick["Mood"] < slow["Mood"] < peak
    assert peak > 0.85
