import numpy as np
import pytest
import skfuzzy

import tfaai

XS = np.concatenate([np.linspace(-20, 120, 14_001), [30, 40, 60, 70]])
XS.sort()


@pytest.fixture
def values(brain):
    """The value of a rule over X, for each of `xs`. With a neutral genome, a score is its desire."""

    def evaluate(rule, xs, term=None, steepness=1):
        body = {
            "keys": {"X": {"type": "number", "min": -20, "max": 120}},
            "terms": {"X": {"it": term or {"ramp": [0, 1]}}},
            "difficulties": {"default": {"steepness": steepness}},
            "agent": {"states": {"a": {"desire": rule}}},
        }
        world = tfaai.World()
        crowd = world.add_crowd(brain(body), squads=len(xs), size=1)
        crowd["X"] = xs
        world.step(0)
        return crowd.scores[:, 0]

    return evaluate


@pytest.mark.parametrize(
    ("term", "expected", "within"),
    [
        ({"triangle": [30, 40, 70]}, skfuzzy.trimf(XS, [30, 40, 70]), 1e-12),
        ({"triangle": [30, 30, 70]}, skfuzzy.trimf(XS, [30, 30, 70]), 1e-12),
        ({"trapezoid": [30, 40, 60, 70]}, skfuzzy.trapmf(XS, [30, 40, 60, 70]), 1e-12),
        ({"trapezoid": [30, 30, 70, 70]}, skfuzzy.trapmf(XS, [30, 30, 70, 70]), 1e-12),
        ({"ramp": [30, 70]}, skfuzzy.trapmf(XS, [30, 70, 999, 999]), 1e-12),
        ({"ramp": [70, 30]}, skfuzzy.trapmf(XS, [-999, -999, 30, 70]), 1e-12),
        ({"points": [[30, 0.2], [40, 1], [70, 0.5]]}, np.interp(XS, [30, 40, 70], [0.2, 1, 0.5]), 1e-12),
        ({"gaussian": [50, 8]}, skfuzzy.gaussmf(XS, 50, 8), 1e-4),
        ({"gaussian": [50, 0.03]}, skfuzzy.gaussmf(XS, 50, 0.03), 1e-4),
        ({"bell": [10, 3, 50]}, skfuzzy.gbellmf(XS, 10, 3, 50), 1e-4),
        ({"bell": [0.5, 0.4, 50]}, skfuzzy.gbellmf(XS, 0.5, 0.4, 50), 1e-4),
        ({"sigmoid": [50, 0.3]}, skfuzzy.sigmf(XS, 50, 0.3), 1e-4),
        ({"sigmoid": [50, -9]}, skfuzzy.sigmf(XS, 50, -9), 1e-4),
        ({"s": [30, 70]}, skfuzzy.smf(XS, 30, 70), 1e-4),
        ({"z": [30, 70]}, skfuzzy.zmf(XS, 30, 70), 1e-4),
        ({"pi": [30, 40, 60, 70]}, skfuzzy.pimf(XS, 30, 40, 60, 70), 1e-4),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
def test_curves_agree_with_scikit_fuzzy(values, term, expected, within):
    assert np.abs(values("X is it", XS, term) - expected).max() <= within


@pytest.mark.parametrize(
    ("term", "xs", "expected"),
    [
        ({"trapezoid": [0.7, 0.9, 1, 1]}, [1, 1.0001], [1, 0]),
        ({"triangle": [2, 2, 2]}, [1.999, 2, 2.001], [0, 1, 0]),
        ({"points": [[0, 0], [1, 0], [1, 1], [2, 1], [2, 0]]}, [0.999, 1, 2, 2.001], [0, 1, 1, 0]),
    ],
)
def test_a_vertical_edge_has_membership_one(values, term, xs, expected):
    assert values("X is it", xs, term) == pytest.approx(expected)


@pytest.mark.parametrize("k", [0.25, 0.6, 2, 4])
def test_steepness_multiplies_the_slope_at_a_half_and_keeps_the_ends(values, k):
    low, quarter, below, above, high = values("X is it", [0, 0.25, 0.5 - 1e-6, 0.5 + 1e-6, 1], steepness=k)
    assert (low, quarter, high) == pytest.approx((0, 0.25 / (k - 2 * (k - 1) * 0.25), 1))
    assert (above - below) / 2e-6 == pytest.approx(k, rel=1e-4)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("X is very it", 0.01),
        ("X is not very it", 0.99),
        ("X is very not it", 0.81),
        ("X is somewhat it", 0.1**0.5),
        ("not X is it * 0.5 and 0.4 or 0.3 with 0.5", 0.2),
        (["X is it", 0.8, 0.3], 0.8),
        ([0.3, 0.8, "X is it"], 0.8),
        ("X < 0.25 or X > 0.25", 0),
        ("X <= 0.25 and X >= 0.25", 1),
        ("A < X and gene(greed)", 0.5),
    ],
)
def test_hedges_apply_after_steepness_and_operators_in_order(values, rule, expected):
    assert values(rule, [0.25], steepness=4) == pytest.approx([expected])
