"""The baselines make the decisions of the reference trace, so timing the engine against them is fair."""

import csv
import json
import shutil
from itertools import groupby

import numpy as np
import pytest
from ruamel.yaml import YAML

from benchmarks.baselines.native import COMPILER, NativeWolves
from benchmarks.baselines.objects import ObjectWolves
from benchmarks.baselines.plain import PlainWolves
from benchmarks.baselines.vectorised import NumpyWolves
from benchmarks.race import DisagreementError, race
from benchmarks.wolves import BRAIN, GENES, INPUTS, INTENTS, TACTICS
from benchmarks.workload import DT, SQUAD_SIZE, generate

needs_compiler = pytest.mark.skipif(not shutil.which(COMPILER), reason="needs a C compiler")


@pytest.mark.parametrize(
    "baseline", [ObjectWolves, PlainWolves, NumpyWolves, pytest.param(NativeWolves, marks=needs_compiler)]
)
def test_baseline_follows_the_reference_trace(baseline: type) -> None:
    rows = csv.DictReader(BRAIN.with_suffix(".csv").read_text().splitlines())
    steps = [(float(time), list(group)) for time, group in groupby(rows, key=lambda row: row["time"])]
    trace = map(json.loads, BRAIN.with_suffix(".default.jsonl").read_text().splitlines())
    named = YAML(typ="safe").load(BRAIN)["genomes"]
    genomes = np.array([[named[row["genome"]].get(gene, 0.5) for gene in GENES] for row in steps[0][1]])
    wolves = baseline(genomes, size=len(genomes), cadence=None)

    previous = 0.0
    for time, rows in steps:
        frame = np.array([[float(row[key]) for row in rows] for key in INPUTS])
        wolves.step(wolves.prepare(frame), time - previous)
        previous = time
        for tactic, scores in zip(wolves.tactics(), wolves.scores(), strict=True):
            line = next(trace)
            assert (time, *wolves.intents(), tactic) == (line["time"], line["intent"], line["tactic"])
            assert dict(zip(TACTICS, scores, strict=True)) == pytest.approx(line["scores"], abs=1e-6), line
    assert next(trace, None) is None


@pytest.mark.parametrize("cadence", [0, None])
@pytest.mark.parametrize(
    ("baseline", "agents"),
    [(ObjectWolves, 30), (NumpyWolves, 300), pytest.param(NativeWolves, 300, marks=needs_compiler)],
)
def test_baselines_agree_on_every_step_of_the_workload(baseline: type, agents: int, cadence: float | None) -> None:
    workload = generate(agents, steps=120)
    plain, other = (kind(workload.genomes, SQUAD_SIZE, cadence) for kind in (PlainWolves, baseline))
    for frame in workload.frames:
        for wolves in (plain, other):
            wolves.step(wolves.prepare(frame), DT)
        assert (other.intents(), other.tactics()) == (plain.intents(), plain.tactics())
        np.testing.assert_allclose(other.scores(), plain.scores(), rtol=0, atol=1e-7)


def test_workload_makes_wolves_switch_into_every_state() -> None:
    workload = generate(500, steps=20)
    wolves = PlainWolves(workload.genomes, SQUAD_SIZE, cadence=0)
    history = []
    for frame in workload.frames:
        wolves.step(wolves.prepare(frame), DT)
        history.append(wolves.intents() + wolves.tactics())
    states = np.array(history)
    assert set(states[1:][states[1:] != states[:-1]]) == {*INTENTS, *TACTICS}


def test_race_accepts_a_contender_with_only_the_first_squads() -> None:
    workload = generate(100, steps=10)
    contenders = {
        "all": NumpyWolves(workload.genomes, SQUAD_SIZE, cadence=0),
        "few": PlainWolves(workload.genomes[:20], SQUAD_SIZE, cadence=0),
    }
    assert race(contenders, workload, rounds=2).keys() == {"all", "few"}


def test_race_refuses_a_contender_that_decides_less_often() -> None:
    workload = generate(100, steps=10)
    contenders = {
        "honest": PlainWolves(workload.genomes, SQUAD_SIZE, cadence=0),
        "lazy": PlainWolves(workload.genomes, SQUAD_SIZE, cadence=5),
    }
    with pytest.raises(DisagreementError, match=r"for honest but in \w+ for lazy"):
        race(contenders, workload, rounds=1)
