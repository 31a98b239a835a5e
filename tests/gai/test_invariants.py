"""GAI's five invariants, and its softmax."""

import math

import numpy as np
import pytest

import tfaai
from tfaai import _core

FIGHT_OR_HIDE = """
agent:
  cadence: 0
  select: {hold: 0}
  states:
    fight: {gene: aggression, desire: A}
    hide: {gene: caution, desire: B}
"""


def shares(brain, genome=None, steps=20, **keys):
    world = tfaai.World(seed=3)
    genes = np.tile(list(tfaai.Genome(genome).values()), (2000, 1))
    crowd = world.add_crowd(brain, squads=400, size=5, genomes=genes)
    for key, value in keys.items():
        crowd[key] = value
    counts = np.zeros(len(brain.tactics))
    for _ in range(steps):
        world.step(0.1)
        counts += np.bincount(crowd.tactics, minlength=len(counts))
    return counts / counts.sum()


def softmax(utilities, temperature=0.14):
    weights = np.exp(np.array(utilities) / temperature)
    return weights / weights.sum()


def test_genes_are_tendencies_and_not_roles(brain):
    bold = {"aggression": 0.7, "caution": 0.4}
    assert 0.6 < shares(brain(FIGHT_OR_HIDE), bold, A=1, B=1)[0] < 0.99
    assert shares(brain(FIGHT_OR_HIDE), bold, A=0.1, B=1)[1] > 0.8


def test_utility_picks_the_intent_and_the_tree_only_executes_it(solo):
    wolf = solo("""
        verbs: [stalk, pounce]
        agent:
          cadence: 0
          states:
            rest: {desire: 0.3}
            hunt: {desire: A, do: {sequence: [stalk, pounce]}}
    """)
    wolf.step(A=0.9)
    wolf.answer("stalk")
    wolf.steps(3, A=0.6)
    assert wolf.verbs == ["pounce"]  # a new score does not restart the tree
    wolf.answer("pounce", succeeded=False)
    assert wolf.steps(3) == ["hunt"] * 3  # and the tree's failure does not change the choice


def test_the_pick_is_a_softmax_and_not_an_argmax(brain):
    genome = {"aggression": 0.6, "caution": 0.3}
    expected = softmax([(0.05 + 2.2 * 0.6) * 0.5 * 0.7, (0.05 + 2.2 * 0.3) * 0.5 * 0.9])
    assert shares(brain(FIGHT_OR_HIDE), genome, A=0.7, B=0.9) == pytest.approx(expected, abs=0.008)


@pytest.mark.parametrize("temperature", [0.05, 0.14, 0.4])
def test_softmax_frequencies_match_the_formula(brain, temperature):
    states = {name: {"desire": desire} for name, desire in zip("abcd", (0.9, 0.7, 0.4, 0), strict=True)}
    select = {"policy": "softmax", "hold": 0, "temperature": temperature}
    found = shares(brain({"agent": {"cadence": 0, "select": select, "states": states}}))
    assert found[:3] == pytest.approx(softmax([0.575 * 0.9, 0.575 * 0.7, 0.575 * 0.4], temperature), abs=0.008)
    assert found[3] == 0


def test_top_k_is_a_softmax_over_the_k_best(brain):
    states = {name: {"desire": desire} for name, desire in zip("abc", (0.6, 0.9, 0.7), strict=True)}
    found = shares(brain({"agent": {"cadence": 0, "select": {"policy": "top_k", "k": 2, "hold": 0}, "states": states}}))
    assert found[0] == 0
    assert found[1:] == pytest.approx(softmax([0.575 * 0.9, 0.575 * 0.7]), abs=0.008)


@pytest.mark.parametrize(("caution", "tau"), [(0, 0.5), (0.5, 2.25), (1, 4)])
@pytest.mark.parametrize("steps", [1, 60])
def test_signals_are_leaky_integrators_with_a_time_constant_from_a_gene(solo, caution, tau, steps):
    text = "signals: {Fear: {input: A, gene: caution, tau: [0.5, 4]}}\nagent: {states: {a: }}"
    wolf = solo(text, genome={"caution": caution})
    assert wolf.agent["Fear"] == 0
    wolf.steps(steps, 1 / steps, A=1)
    built = wolf.agent["Fear"]
    wolf.steps(steps, 2 / steps, A=0)
    assert (built, wolf.agent["Fear"]) == pytest.approx((1 - math.exp(-1 / tau), built * math.exp(-2 / tau)))


def test_the_same_genome_and_seed_give_the_same_brain(solo):
    def life(genome, seed):
        return solo(FIGHT_OR_HIDE, genome=genome, seed=seed).steps(60, A=1, B=1)

    assert life({"greed": 0.2}, 5) == life({"greed": 0.2}, 5)
    assert life({"greed": 0.2}, 5) != life({"greed": 0.2}, 6)
    assert life({"greed": 0.2}, 5) != life({"greed": 0.3}, 5)


def test_clones_draw_differently_and_the_same_on_every_run(brain):
    def lives():
        world = tfaai.World(seed=1)
        crowd = world.add_crowd(brain(FIGHT_OR_HIDE), squads=1, size=5)
        crowd.write(["A", "B"], 1)
        return list(zip(*[(world.step(0.1), tuple(crowd.tactics))[1] for _ in range(40)], strict=True))

    assert len(set(lives())) == 5
    assert lives() == lives()


def test_held_whims_share_time_by_the_formula_without_jitter(brain):
    world = tfaai.World(seed=2)
    steady = brain("agent: {states: {a: {desire: 0.8, gene: greed}, b: {desire: 0.6}}}")
    crowd = world.add_crowd(steady, squads=100, size=5)
    history = np.array([(world.step(0.05), crowd.tactics)[1] for _ in range(1200)])
    assert 1 - history.mean() == pytest.approx(softmax([0.575 * 0.8, 0.575 * 0.6])[0], abs=0.02)
    assert 5 < np.abs(np.diff(history, axis=0)).sum() / 500 < 15


def test_a_signal_closes_the_share_of_its_gap_that_exp_gives():
    spans = np.array([0.0, *np.geomspace(1e-9, 1e9, 2000)]) / 1.375
    shares = np.frombuffer(_core.apply("share_of_gap", spans, None))
    assert shares.tolist() == pytest.approx([-math.expm1(-span) for span in spans], rel=1e-15, abs=0)
