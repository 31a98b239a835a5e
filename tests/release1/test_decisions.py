"""A version 1 brain makes the decisions that it made in the first release, from the same inputs and seed."""

import pytest

from tests.release1 import pins
from tests.release1.explanations import EXPLAINED, live_explanations, require_same_explanations
from tests.release1.histories import HISTORIES, play
from tests.release1.pins import SAMPLES


@pytest.mark.parametrize(("name", "threads"), [*((name, 1) for name in HISTORIES), ("hunt", 2), ("random2", 2)])
def test_a_history_gives_the_pinned_decisions(name, threads, tmp_path):
    history = HISTORIES[name]
    pinned = pins.load_steps(SAMPLES / "histories" / f"{name}.json.xz")
    pins.require_same_steps(f"the history {name}", pinned, play(history.start(tmp_path, threads), history.steps))


@pytest.mark.parametrize("name", EXPLAINED)
def test_a_history_gives_the_pinned_explanations(name, tmp_path):
    pinned = pins.load(SAMPLES / "explanations.json.xz")[name]
    require_same_explanations(f"the history {name}", pinned, live_explanations(HISTORIES[name], tmp_path))


@pytest.mark.parametrize(
    "second",
    [{"target": 8, "score": 0.5}, {"target": 7.0, "score": 0.5}, {"target": 7, "score": 0.50001}, {"target": 7},
     {"target": 7, "score": float("nan")}, {"target": 7, "score": 0.5, "role": None}],
)  # fmt: skip
def test_the_comparison_names_the_first_step_that_differs(second):
    pinned = [{"target": 7, "score": 0.5}] * 3
    with pytest.raises(AssertionError, match=r"Step 1 of it differs.*\n  /(target|score|role): was"):
        pins.require_same_steps("it", pinned, [{"target": 7, "score": 0.5 + 1e-12}, second, {}])
