"""Screening is a short cut, so a world must be the same, bit for bit, without it."""

import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import tfaai
from tfaai.brain import loaded_of

RULES = st.sampled_from(["A", "B", "not A", "C is high", "A and D", "B is med or C is low", 0.5])
STATE = st.fixed_dictionaries(
    {"desire": RULES},
    optional={
        "gene": st.sampled_from(["aggression", "caution"]),
        "urgent": st.sampled_from(["D is high", "A is low and B is low"]),
        "gate": st.sampled_from(["C", "D < 0.75"]),
        "enter": st.just(0.5),
        "dwell": st.sampled_from([0, 0.3]),
        "interrupt": st.sampled_from([0, 0.25]),
        "do": st.sampled_from(["go", {"wait": 0.25}]),
    },
)
SELECT = st.fixed_dictionaries(
    {"margin": st.sampled_from([0, 0.25]), "dwell": st.sampled_from([0, 0.2]), "hold": st.sampled_from([0, 0.5])}
)
CONDUCT = st.sampled_from([{}, {"do": "go"}])
POLICY = st.sampled_from([{"policy": "best"}, {"policy": "softmax"}, {"policy": "top_k", "k": 2}])


@given(st.lists(STATE, min_size=1, max_size=4), SELECT, POLICY, st.sampled_from([None, 0]), st.booleans(), CONDUCT)
def test_screening_changes_no_state(tmp_path, states, select, policy, cadence, stagger, conduct):
    states = {"idle": {"desire": 0.25}} | {f"s{number}": state for number, state in enumerate(states)}
    path = tmp_path / "brain.json"
    document = {
        "kind": "brain",
        "version": 1,
        "name": "test",
        "product": "test",
        "keys": {name: {"type": "score"} for name in "ABCD"},
        "verbs": ["go"],
        "difficulties": {"sharp": {"steepness": 2}, "slow": {"reaction": 0.15, "top_k": 2}},
        "roles": {"point": {"fitness": "C"}},
        "squad": {
            "select": select | policy,
            "slots": {"point": 1},
            "states": {
                "on": {"desire": "mean(A)", "orders": ["s0"]} | conduct,
                "off": {"desire": "max(B)", "allow": {"s0": 0}},
            },
        },
        "agent": {"cadence": cadence, "stagger": stagger, "select": select | policy, "states": states},
    }
    path.write_text(json.dumps(document))

    def play(screened):
        brain, world, random = tfaai.load_brain(path), tfaai.World(seed=1), np.random.default_rng(1)
        if not screened:
            assert loaded_of(brain).core.forgo_screening()
        genomes = random.integers(0, 5, (21, len(brain.genes))) / 4
        crowds = [world.add_crowd(brain, 7, 3, genomes, difficulty) for difficulty in ("sharp", "slow")]
        senses = np.zeros((4, 21))
        for _ in range(40):  # quarters make ties, and values that lie right on a threshold
            senses = np.where(random.random(senses.shape) < 0.2, random.integers(0, 5, senses.shape) / 4, senses)
            for crowd in crowds:
                crowd.write(list("ABCD"), senses)
            world.step(0.1)
            yield world.digest()

    assert list(play(True)) == list(play(False))
