"""The core's own functions of doubles: close to the platform's, and the same bits everywhere."""

import hashlib
import math

import numpy as np
import pytest

from tfaai import maths

COUNT = 20_000
TINY, HUGE, INF, NAN = 5e-324, 1.7976931348623157e308, math.inf, math.nan
SLACK = 1  # ulp: the error of the platform's function, to which ours is compared


def spread(low, high, stream=0):
    """Evenly but irregularly, by arithmetic that every platform does alike."""
    mixed = np.arange(1, COUNT + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15 + stream * 0x2545F4914F6CDD1E)
    return low + (high - low) * ((mixed >> np.uint64(11)).astype(float) / 2**53)


def of_every_size(stream=0):
    """From the subnormals to the largest."""
    return np.ldexp(spread(1, 2, stream), spread(-1073, 1023, 1 - stream).astype(int))


CASES = {
    "log near 1": ("log", spread(0.5, 2)),
    "log of a chance": ("log", spread(0, 1)),
    "log of every size": ("log", of_every_size()),
    "exp near 0": ("exp", spread(-2, 2)),
    "exp of every size": ("exp", spread(-750, 709.7)),
    "sin of a few turns": ("sin", spread(-20, 20)),
    "cos of a few turns": ("cos", spread(-20, 20)),
    "sin of many turns": ("sin", spread(-(2**20), 2**20)),
    "cos of many turns": ("cos", spread(-(2**20), 2**20)),
    "sin at its zeros": ("sin", np.arange(COUNT) * 16.0 * math.pi),
    "cos at its zeros": ("cos", (np.arange(COUNT) * 16.0 + 0.5) * math.pi),
    "atan2 all round": ("atan2", spread(-1, 1), spread(-1, 1, 1)),
    "atan2 of every size": ("atan2", of_every_size(), -of_every_size(1)),
}
POWERS = (spread(0, 4), spread(-30, 30, 1))


def ulps(name, *arguments):
    expected = np.array(list(map(getattr(math, name), *arguments)))
    return np.abs(getattr(maths, name)(*arguments) - expected) / np.spacing(np.abs(expected))


@pytest.mark.parametrize("case", CASES)
def test_function_is_within_2_ulp(case):
    errors = ulps(*CASES[case])
    assert errors.max() <= 2 + SLACK and errors.mean() < 0.3


def test_error_of_a_power_grows_only_with_its_logarithm():
    xs, ys = POWERS
    assert (ulps("pow", xs, ys) <= 2 + 3 * np.abs(ys * np.log(xs)) + SLACK).all()


def test_roots_and_squares_are_correctly_rounded():
    xs = spread(0, 100)
    for power, expected in ((0, np.ones(COUNT)), (0.5, np.sqrt(xs)), (1, xs), (2, xs * xs)):
        assert (maths.pow(xs, np.full(COUNT, power, float)) == expected).all()


def test_huge_angle_is_taken_for_one_within_an_ulp_of_it():
    xs = np.append(np.ldexp(spread(1, 2), spread(20, 60, 1).astype(int)), [1e300, HUGE])
    sines, cosines = maths.sin(xs), maths.cos(xs)
    assert (np.abs(sines - np.sin(xs)) <= np.ldexp(xs, -53)).all()
    assert sines * sines + cosines * cosines == pytest.approx(1, abs=1e-15)


def same(one, other):
    """Tells 0 from -0, and takes NaN for NaN."""
    return repr(float(one)) == repr(float(other))


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("log", [(1, 0), (0, -INF), (-0.0, -INF), (INF, INF), (-TINY, NAN), (-INF, NAN), (NAN, NAN)]),
        ("exp", [(0, 1), (TINY, 1), (-745, TINY), (-746, 0), (-INF, 0), (710, INF), (HUGE, INF), (NAN, NAN)]),
        ("sin", [(0, 0), (-0.0, -0.0), (TINY, TINY), (-TINY, -TINY), (INF, NAN), (-INF, NAN), (NAN, NAN)]),
        ("cos", [(0, 1), (-0.0, 1), (TINY, 1), (math.pi, -1), (INF, NAN), (-INF, NAN), (NAN, NAN)]),
    ],
)
def test_special_values_give_what_ieee_754_says(name, pairs):
    xs, expected = np.array(pairs, float).T
    assert list(map(repr, getattr(maths, name)(xs).tolist())) == list(map(repr, expected.tolist()))


def test_atan2_of_zeros_and_infinities_keeps_their_signs():
    values = [0.0, -0.0, 1.0, -1.0, INF, -INF, NAN]
    ys, xs = np.array([(y, x) for y in values for x in values]).T
    assert all(map(same, maths.atan2(ys, xs), map(math.atan2, ys, xs)))


def test_powers_of_zero_and_infinity_are_their_limits():
    cases = [(0, 0, 1), (0, 1.5, 0), (0, -1.5, INF), (INF, 1.5, INF), (INF, -1.5, 0), (0.5, INF, 0), (2, INF, INF)]
    cases += [(2, -INF, 0), (1, INF, 1), (1, NAN, 1), (NAN, 0, 1), (NAN, 2, NAN), (2, NAN, NAN), (-1, 1.5, NAN)]
    xs, ys, expected = np.array(cases, float).T
    assert all(map(same, maths.pow(xs, ys), expected))


PINNED = {
    "log": "605c94a9743726ab",
    "exp": "5665e9707e45ffa5",
    "pow": "2ac35e5de2bdc35c",
    "sin": "5c5f6d994d58a17f",
    "cos": "fb0182c90246331a",
    "atan2": "2728f813338fb04c",
}


@pytest.mark.parametrize("name", PINNED)
def test_bits_are_the_same_on_every_platform(name):
    cases = [arguments for function, *arguments in (*CASES.values(), ("pow", *POWERS)) if function == name]
    bits = b"".join(getattr(maths, name)(*arguments).tobytes() for arguments in cases)
    assert hashlib.sha256(bits).hexdigest()[:16] == PINNED[name]
