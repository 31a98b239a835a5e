"""Fuzzy systems inside a brain, held to scikit-fuzzy."""

import json

import numpy as np
import pytest
import skfuzzy

import tfaai

THIRDS = {"poor": {"triangle": [0, 0, 5]}, "fair": {"triangle": [0, 5, 10]}, "good": {"triangle": [5, 10, 10]}}
TIPS = {"low": [0, 0, 13], "medium": [0, 13, 25], "high": [13, 25, 25]}
TIPPER = {
    "min": 0,
    "max": 25,
    "inputs": {name: {"min": 0, "max": 10, "terms": THIRDS} for name in ("Quality", "Service")},
    "terms": {name: {"triangle": corners} for name, corners in TIPS.items()},
    "rules": {
        "low": "Quality is poor or Service is poor",
        "medium": "Service is fair",
        "high": ["Quality is good", "Service is good"],
    },
}
MOOD = {"values": {"glum": 0.2, "glad": 0.8}, "rules": {"glum": "Self.HP is low", "glad": "Self.HP is high"}}


@pytest.fixture
def load(tmp_path):
    def brain(systems, **fields):
        header = {"kind": "brain", "version": 1, "name": "test", "product": "test", "agent": {"states": {"idle": {}}}}
        (tmp_path / "brain.json").write_text(json.dumps(header | {"systems": systems} | fields, indent=1))
        return tfaai.load_brain(tmp_path / "brain.json")

    return brain


def outputs(brain, key, inputs):
    world = tfaai.World()
    crowd = world.add_crowd(brain, squads=len(next(iter(inputs.values()))), size=1)
    for name, values in inputs.items():
        crowd[name] = np.array(values, float)
    world.step(0.1)
    return crowd[key]


def tip_by_scikit_fuzzy(quality, service, samples, method="centroid", imply=np.fmin, aggregate=np.fmax):
    xs = np.linspace(0, 25, samples)
    food, care = (
        {name: skfuzzy.trimf(np.array([x]), t["triangle"])[0] for name, t in THIRDS.items()} for x in (quality, service)
    )
    fired = [
        ("low", max(food["poor"], care["poor"])),
        ("medium", care["fair"]),
        ("high", food["good"]),
        ("high", care["good"]),
    ]
    heights = aggregate.reduce([imply(strength, skfuzzy.trimf(xs, TIPS[name])) for name, strength in fired])
    return skfuzzy.defuzz(xs, heights, method)


def test_tipping_example_gives_the_published_value(load):
    (tip,) = outputs(load({"Tip": TIPPER}), "Tip", {"Quality": [6.5], "Service": [9.8]})
    assert round(tip, 3) == 19.858


@pytest.mark.parametrize(("ours", "theirs"), [("centroid",) * 2, ("bisector",) * 2, ("mean_of_maximum", "mom")])
@pytest.mark.parametrize(("implication", "imply"), [("min", np.fmin), ("product", np.multiply)])
@pytest.mark.parametrize(("aggregation", "aggregate"), [("max", np.fmax), ("sum", np.add)])
def test_mamdani_inference_equals_scikit_fuzzy(load, ours, theirs, implication, imply, aggregation, aggregate):
    qualities, services = np.random.default_rng(1).uniform(0, 10, (2, 150))
    brain = load({"Tip": TIPPER | {"method": ours, "implication": implication, "aggregation": aggregation}})
    wanted = [
        tip_by_scikit_fuzzy(*pair, 101, theirs, imply, aggregate) for pair in zip(qualities, services, strict=True)
    ]
    assert outputs(brain, "Tip", {"Quality": qualities, "Service": services}) == pytest.approx(wanted, abs=1e-6)


def test_smooth_output_sets_equal_scikit_fuzzy(load):
    terms = {"low": {"gaussian": [0.2, 0.1]}, "high": {"sigmoid": [0.7, 20]}}
    brain = load({"Zeal": {"terms": terms, "rules": {"low": "not Self.HP", "high": "Self.HP"}}})
    xs, healths = np.linspace(0, 1, 101), np.linspace(0, 1, 21)
    low, high = skfuzzy.gaussmf(xs, 0.2, 0.1), skfuzzy.sigmf(xs, 0.7, 20)
    wanted = [skfuzzy.defuzz(xs, np.fmax(np.fmin(1 - hp, low), np.fmin(hp, high)), "centroid") for hp in healths]
    assert outputs(brain, "Zeal", {"Self.HP": healths}) == pytest.approx(wanted, abs=1e-9)


def test_sugeno_weighs_each_rule_even_far_out_in_the_tails(load):
    terms = {"near": {"gaussian": [0, 0.8]}, "far": {"gaussian": [10, 0.9]}}
    system = {
        "min": -50,
        "max": 50,
        "inputs": {"X": {"min": 0, "max": 10, "terms": terms}},
        "values": {"line": {"X": -2, "constant": 1}, "flat": 7},
        "rules": {"line": "X is near", "flat": ["X is far", "X is far with 0.5"]},
    }
    xs = np.linspace(0, 10, 401)
    near, far = skfuzzy.gaussmf(xs, 0, 0.8), 1.5 * skfuzzy.gaussmf(xs, 10, 0.9)
    total, brain = near * (1 - 2 * xs) + far * 7, load({"Mean": system, "Sum": system | {"method": "weighted_sum"}})
    assert outputs(brain, "Mean", {"X": xs}) == pytest.approx(total / (near + far), abs=2e-3)
    assert outputs(brain, "Sum", {"X": xs}) == pytest.approx(total, abs=1e-3)


def test_value_saturates_at_the_range_of_its_key(load):
    brain = load({"Out": {"values": {"line": {"Self.HP": 4, "constant": -1}}, "rules": {"line": 1}}})
    assert outputs(brain, "Out", {"Self.HP": [0, 0.4, 1]}) == pytest.approx([0, 0.6, 1])


@pytest.mark.parametrize("method", ["centroid", "bisector", "mean_of_maximum"])
def test_default_is_written_when_no_rule_fires(load, method):
    world = tfaai.World()
    agent = world.add_agent(load({"Out": {"method": method, "default": 0.3, "rules": {"med": "Threat.LOS"}}}))
    seen = [agent["Out"]]
    for sight in (0.5, 0):
        agent["Threat.LOS"] = sight
        world.step(0.01)
        seen.append(agent["Out"])
    assert seen == pytest.approx([0.3, 0.5, 0.3], abs=0.006)


def test_held_value_survives_a_snapshot_but_not_death(load):
    world = tfaai.World()
    agent = world.add_agent(load({"Mood": MOOD | {"hold": True, "default": 0.4}}))
    world.step(0.01)
    agent["Self.HP"] = 0.5
    twin = tfaai.World.from_snapshot(world.snapshot())
    for each in (world, twin):
        each.step(0.01)
    assert twin.squads[0].agents[0]["Mood"] == 0.8
    assert twin.digest() == world.digest()
    agent.alive = False
    agent.alive = True
    world.step(0.01)
    assert agent["Mood"] == 0.4


def test_systems_run_on_every_step_after_signals_in_file_order_and_before_decisions(load):
    def copy_of(key):
        return {"values": {"same": {key: 1}}, "rules": {"same": 1}}

    brain = load(
        {"Early": copy_of("First"), "First": copy_of("Fear"), "Second": copy_of("First")},
        signals={"Fear": {"input": 1, "tau": 0.01}},
        agent={"cadence": 5, "states": {"idle": {"desire": 0.3}, "flee": {"desire": "Second"}}},
    )
    world = tfaai.World()
    agent, before = world.add_agent(brain), 0
    for _ in range(3):
        world.step(0.01)
        assert agent["Second"] == agent["Fear"] > agent["Early"] == before
        assert agent.tactic == "flee"
        before = agent["Fear"]


def test_squad_system_reads_aggregates_and_the_leader_on_every_step(load):
    rules = {"glum": "not mean(Self.HP)", "glad": "mean(Self.HP) * gene(leadership)"}
    world = tfaai.World()
    brain = load({"Morale": MOOD | {"scope": "squad", "rules": rules}})
    empty, squad = world.add_squad(brain), world.add_squad(brain)
    grunt, _ = squad.add_agent({"leadership": 0}), squad.add_agent({"leadership": 1})
    for health, morale in ((1, 0.8), (0, 0.5), (0.5, 0.65)):
        grunt["Self.HP"] = health
        world.step(0.001)
        assert squad["Morale"] == grunt["Morale"] == pytest.approx(morale)
    assert empty["Morale"] == 0


def test_input_terms_belong_to_their_system_alone(load):
    contrary = MOOD | {"inputs": {"Self.HP": {"terms": {"low": {"ramp": [0, 1]}, "high": {"ramp": [1, 0]}}}}}
    brain = load({"Contrary": contrary, "Mood": MOOD})
    assert [outputs(brain, key, {"Self.HP": [1]})[0] for key in ("Contrary", "Mood")] == [0.2, 0.8]


def test_other_rules_may_use_the_terms_of_a_system(load):
    world = tfaai.World()
    states = {"sulk": {"desire": "Tip is low"}, "beam": {"desire": "Tip is high"}}
    agent = world.add_agent(load({"Tip": TIPPER}, agent={"states": states}))
    agent.update({"Quality": 10, "Service": 10})
    world.step(0.1)
    assert agent.tactic == "beam"
    with pytest.raises(tfaai.ContractError, match="written by the runtime"):
        agent["Tip"] = 3


def test_threads_do_not_change_the_result(load):
    brain, digests = load({"Tip": TIPPER}), set()
    for threads in (1, 3):
        world = tfaai.World(threads=threads)
        crowd = world.add_crowd(brain, squads=2000, size=3)
        crowd["Quality"], crowd["Service"] = np.random.default_rng(2).uniform(0, 10, (2, 6000))
        world.step(0.1)
        digests.add(world.digest())
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("system", "code", "words", "on_line"),
    [
        ({"rules": {"hgh": 1}}, "unknown-conclusion", "Did you mean 'high'?", '"hgh"'),
        ({"rules": {"low": [1, "Self.HQ"]}}, "unknown-key", "Did you mean 'Self.HP'?", "Self.HQ"),
        ({"rules": {"low": "Self.HP is"}}, "rule-syntax", "Expected a term", "Self.HP is"),
        ({"scope": "squad", "rules": {"low": "Self.HP"}}, "key-scope", "mean()", "Self.HP"),
        (MOOD | {"values": {"glum": 0, "glad": {"Role.Tag": 1}}}, "key-type", "not a quantity", "Role.Tag"),
        (MOOD | {"inputs": {"Nope": {}}}, "unknown-key", "'Nope'", "Nope"),
        (MOOD | {"method": "centroid"}, "bad-value", "concludes 'terms'", "Out"),
        (MOOD | {"samples": 5}, "bad-value", "for a Mamdani system", "Out"),
        (MOOD | {"min": 0}, "bad-value", "go together", "Out"),
        (MOOD | {"default": 2}, "bad-value", "from 0 to 1", "Out"),
        (MOOD | {"methd": "centroid"}, "unknown-field", "Did you mean 'method'?", "methd"),
        ({"rules": ["if a then b"]}, "bad-value", "maps each conclusion", "Out"),
        ({"samples": 10**7, "rules": {"low": 1}}, "bad-value", "10000", "samples"),
    ],
)
def test_faulty_system_is_reported_once_with_its_line(load, tmp_path, system, code, words, on_line):
    with pytest.raises(tfaai.AssetError) as caught:
        load({"Out": system}, agent={"states": {"idle": {"desire": "Out"}}})
    (problem,) = caught.value.problems
    assert problem.code == code and words in problem.message
    assert on_line in (tmp_path / "brain.json").read_text().splitlines()[problem.line - 1]


def test_system_may_not_take_the_name_of_a_key(load):
    with pytest.raises(tfaai.AssetError, match="redeclared-key"):
        load({"self.hp": MOOD})


def test_system_file_works_like_the_inline_one_and_is_blamed_for_its_faults(load, tmp_path):
    header, file = {"kind": "system", "version": 1, "product": "other"}, tmp_path / "tip.system.json"
    file.write_text(json.dumps(header | TIPPER))
    assert load({"Tip": file.name}) == load({"Tip": TIPPER})
    file.write_text(json.dumps(header | TIPPER | {"rules": {"low": "Quality is por"}}))
    with pytest.raises(tfaai.AssetError, match=r"tip\.system\.json:1:\d+: error unknown-term .* 'poor'"):
        load({"Tip": file.name})


@pytest.mark.parametrize(
    ("term", "formula"),
    [
        ({"cosine": [4, 6]}, lambda x: np.where(abs(x - 4) < 3, (1 + np.cos((x - 4) * np.pi / 3)) / 2, 0)),
        ({"spike": [4, 5]}, lambda x: np.exp(-2 * abs(x - 4))),
        ({"concave": [7, 5]}, lambda x: 2 / np.maximum(x - 3, 2)),
        ({"gaussian_product": [3, 1, 6, 2]}, lambda x: skfuzzy.gauss2mf(x, 3, 1, 6, 2)),
        ({"sigmoid_product": [3, 4, 7, -2]}, lambda x: skfuzzy.psigmf(x, 3, 4, 7, -2)),
        ({"sigmoid_difference": [3, 2, 7, 2]}, lambda x: skfuzzy.dsigmf(x, 3, 2, 7, 2)),
    ],
)
def test_shapes_from_fuzzylite_follow_their_formulas(load, term, formula):
    system = {"method": "weighted_sum", "values": {"one": 1}, "rules": {"one": "X is it"}}
    brain = load({"Out": system}, keys={"X": {"type": "number", "min": 0, "max": 10}}, terms={"X": {"it": term}})
    xs = np.linspace(0, 10, 997)
    assert outputs(brain, "Out", {"X": xs}) == pytest.approx(formula(xs), abs=1e-4)
