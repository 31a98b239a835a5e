"""Whatever is done to a test file, it is refused, or each of its cases passes or fails with a report."""

import json
import os
import random
import shutil

from ruamel.yaml import YAML

from tests.fuzzing.mutating import entries, mutate_data, mutate_text
from tests.fuzzing.readers import SAMPLES, written
from tfaai.testing.results import Session

ROUNDS = 60 * int(os.environ.get("FUZZ_ROUNDS", "1"))


def rearranged(document, rng):
    """With steps in another order and values in other places, which is more often sound than a mutation is."""
    steps = [step for case in document["cases"].values() for step in case["steps"]]
    for case in document["cases"].values():
        case["steps"].insert(rng.randrange(len(case["steps"])), rng.choice(steps))
    (holder, key), (source, other) = rng.sample(list(entries(document)), 2)
    if rng.random() < 0.5:
        holder[key] = json.loads(json.dumps(source[other]))
    return document


def test_a_changed_test_file_is_refused_or_runs(tmp_path):
    path = shutil.copytree(SAMPLES / "test-v2", tmp_path / "copy") / "sentry.test.yaml"
    text, outcomes = path.read_text(), set()
    sample = json.dumps(YAML(typ="safe").load(text))
    for rng in map(random.Random, range(ROUNDS)):
        change = rng.choice([mutate_text, mutate_data, rearranged])
        written(path, mutate_text(text, rng) if change is mutate_text else json.dumps(change(json.loads(sample), rng)))
        session = Session((), tmp_path / "replays")
        for result in session.run([str(path)]):
            assert json.dumps(result.as_data()) and str(result.failure)
            outcomes.add("failed" if result.failure else "passed")
        assert all(map(str, [*session.problems, *session.coverage.parts()]))
        outcomes.update(["refused"] if session.problems else [])
    assert outcomes == {"passed", "failed", "refused"}
