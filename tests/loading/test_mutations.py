"""Whatever is done to a file, it is refused with a `TfaaiError`, or it loads and builds its tables."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import tfaai
from tfaai.cli.checking import check_all
from tfaai.graph.diagram import mermaid
from tfaai.loading.sensors import read_sensors
from tfaai.runtime.brain import brain_of_source

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "samples" / "assets"
ODD = [None, True, 0, -1, 2, 0.5, 1e-320, 1e100, 1e308, 10**25, "", "*", "$x", "a.b", "leader", "x.yaml", [], {}, [[]]]
MARKS = [*"\n\t \"'#$%&*,-.:;<>?[]{}|\\!0\x00\ufeff", "<<: ", "&a ", "*a", "- ", "null", "use: ", ".nan", "1e999"]
WORDS = """Self.HP Sky Gate.Open Noise.Distance Foe.Near Foe.Claims foe Intent.Primary Role.Tag Lock.TacticUntil
    Guard.Unease is low night near point watch not very and or * with 0.5 2 < >= ( ) ordered"""
CLAUSES = """Self.HP; Sky is night; Gate.Open; Foe.Near; Foe.Claims > 1; score(foe); score(watch); ordered; 0.5;
    active(fight.legs); gene(thirst); Intent.Primary is watch; Role.Tag is not rear; Peers.Alarm is low"""


def entries(value):
    """Each container in a document, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from entries(value[key])


def mutate_data(document, rng):
    everything = list(entries(document))
    (holder, key), (other, other_key) = rng.choice(everything), rng.choice(everything)
    borrowed = json.loads(json.dumps(other[other_key]))
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(rng.choice(ODD)))
        case 2 if isinstance(holder, dict):
            holder[str(other_key)] = rng.choice([borrowed, holder[key]])
        case 3:
            alike = [h[k] for h, k in everything if type(h[k]) is type(holder[key])]
            holder[key] = json.loads(json.dumps(rng.choice(alike)))
        case _:
            holder[key] = borrowed


def mutate_text(text, rng):
    for _ in range(rng.choice([1, 1, 1, 3])):
        at, source = rng.randrange(len(text)), rng.randrange(len(text))
        text = text[:at] + rng.choice([*MARKS, *[text[source : source + 20]] * 9]) + text[at + rng.randrange(4) :]
    return text


def random_rule(rng, depth=0):
    if rng.random() < 0.05:
        return " ".join(rng.choices(WORDS.split(), k=rng.randint(1, 5)))
    if depth > 2 or rng.random() < 0.3:
        return rng.choice(CLAUSES.split(";"))
    form = rng.choice(["mean({})", "max({})", "not {}", "({} with 0.5)", "{} and {}", "{} * {}", "({} or {})"])
    return form.format(random_rule(rng, depth + 1), random_rule(rng, depth + 1))


def builds(load, source):
    try:
        brain = load(source)
    except tfaai.TfaaiError as error:
        assert str(error)
        return False
    assert len(brain._compiled.agent.tables.states) == len(brain.tactic_paths)
    assert mermaid({"agent": brain._definition.agent}).startswith("stateDiagram")
    return True


@pytest.fixture(scope="module")
def source():
    return tfaai.load_brain(SAMPLES / "v1.brain.yaml")._definition.source


def test_brains_with_changed_values(source, seed=1, rounds=250):
    rng, outcomes = random.Random(seed), set()
    for _ in range(rounds):
        document = json.loads(source)
        for _ in range(rng.randint(1, 2)):
            mutate_data(document, rng)
        outcomes.add(builds(brain_of_source, json.dumps(document)))
    assert outcomes == {True, False}


def test_brains_with_random_rules(source, seed=2, rounds=100):
    rng, outcomes = random.Random(seed), set()
    fields = ("desire", "gate", "urgent", "input", "send", "fitness", "when", "condition")
    for _ in range(rounds):
        document = json.loads(source)
        holder, key = rng.choice([entry for entry in entries(document) if entry[1] in fields])
        holder[key] = random_rule(rng)
        outcomes.add(builds(brain_of_source, json.dumps(document)))
    assert outcomes == {True, False}


def test_files_with_changed_text(tmp_path, seed=3, rounds=50):
    rng, outcomes = random.Random(seed), set()
    files = sorted(shutil.copytree(SAMPLES, tmp_path / "copy").iterdir())
    for file in rng.choices(files, k=rounds):
        text = file.read_text("utf-8")
        file.write_text(mutate_text(text, rng), "utf-8")
        check_all([str(file)], pin=False)
        outcomes.add(builds(tfaai.load_brain, file.with_name("v1.brain.yaml")))
        file.write_text(text, "utf-8")
    assert outcomes == {True, False}


def test_logs_with_changed_text(tmp_path, seed=4, rounds=500):
    rng, log, read = random.Random(seed), tmp_path / "log.csv", 0
    brain = tfaai.load_brain(TESTS / "cases" / "wolves.yaml")._definition
    text = "".join((TESTS / "cases" / "wolves.csv").read_text().splitlines(keepends=True)[:5])
    for _ in range(rounds):
        log.write_text(mutate_text(text, rng), "utf-8")
        with suppress(tfaai.TfaaiError):
            times = [reading.time for reading in read_sensors(log, brain)]
            assert times == sorted(times)
            read += 1
    assert 0 < read < rounds
