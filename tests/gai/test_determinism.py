import json
import math

import numpy as np
import pytest

import tfaai
from tests.running.forging import stored_rows
from tfaai._core import draw, fnv1a, stream_start
from tfaai.gai.genome import CORE_GENES


@pytest.fixture
def vectors(cases):
    return json.loads((cases / "vectors.json").read_text())


def draws(state, count):
    numbers = []
    for _ in range(count):
        state, number = draw(state)
        numbers.append(number)
    return numbers


def test_fnv1a_matches_the_vectors(vectors):
    assert {text: fnv1a(text.encode()) for text in vectors["fnv1a"]} == vectors["fnv1a"]


def test_mulberry32_matches_the_vectors(vectors):
    expected = vectors["mulberry32_uint32"]
    assert {seed: draws(int(seed), 4) for seed in expected} == expected


def test_genome_seeds_match_the_vectors(vectors):
    assert [tfaai.Genome(case["genes"]).seed for case in vectors["genomes"]] == [c["seed"] for c in vectors["genomes"]]


def test_a_crowds_streams_start_from_the_seeds_of_its_genomes(wolves):
    random = np.random.default_rng(1)
    values = np.vstack([random.random((50, 11)), random.integers(0, 20_001, (200, 11)) / 20_000])
    expected = [tfaai.Genome(dict(zip(CORE_GENES, row, strict=True))).seed for row in values]
    world = tfaai.World(seed=3)
    world.add_crowd(wolves, 50, 5, values)
    streams = stored_rows(world.snapshot(), wolves)["agent"]["minds"]["stream"]
    assert streams.tolist() == [stream_start(seed, 3, number) for number, seed in enumerate(expected)]


def test_seed_mixing_is_pinned():
    assert [stream_start(2985684921, 0, 0), stream_start(2985684921, 7, 1), stream_start(1, 2**40 + 5, 0)] == [
        561194909,
        2242669935,
        3078924976,
    ]


def test_whims_are_drawn_state_by_state_from_the_agents_own_stream(brain):
    world = tfaai.World(seed=7)
    squad = world.add_squad(brain("agent: {cadence: 0, select: {policy: softmax, hold: 0}, states: {a: , b: , c: }}"))
    agent = [squad.add_agent(), squad.add_agent()][1]
    numbers = draws(stream_start(agent.genome.seed, 7, 1), 3 * 40)
    whims = np.reshape([-math.log(-math.log((number + 0.5) / 2**32)) for number in numbers], (40, 3))
    picks = []
    for _ in range(40):
        world.step(0.1)
        picks.append(agent.tactic)
    assert picks == ["abc"[best] for best in whims.argmax(axis=1)]


@pytest.mark.parametrize("genes", [{"agression": 0.5}, {"greed": 1.5}, {"greed": math.nan}, {"greed": "high"}, [0.5]])
def test_a_bad_genome_is_refused(genes):
    with pytest.raises(tfaai.ContractError):
        tfaai.Genome(genes)


def test_a_brains_own_genes_follow_the_core_ones(brain):
    thirsty = brain("genes: [thirst]\nagent: {states: {drink: {gene: thirst, desire: 0.2}}}")
    world = tfaai.World()
    keen, plain = world.add_agent(thirsty, {"thirst": 1}), world.add_agent(thirsty, tfaai.Genome({"greed": 0.1}))
    world.step(0)
    assert tuple(keen.genome) == (*CORE_GENES, "thirst")
    assert (keen.scores["drink"], plain.scores["drink"]) == pytest.approx((0.2 * 2.25 / 1.15, 0.2))
