import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch_app.stats.newest import newest_looks_off

CALM = [100.0, 100.3, 99.8, 100.1, 99.6, 100.2, 99.9, 100.4, 99.7, 100.0]
TWO_STATES = [100.0, 108.1, 99.8, 100.1, 107.9, 108.0, 99.9, 100.2, 100.0, 100.1] * 2


def histories(length, sigma, count):
    return np.exp(np.random.default_rng(0).normal(0, sigma, (count, length)))


@pytest.mark.parametrize(
    ("values", "level"),
    [
        pytest.param([100.0, 100.3, 99.8, 103.0], 100, id="after three points"),
        pytest.param([*CALM, 90.0], 100, id="faster"),
        pytest.param([*CALM, 103.0, 103.1, 102.9], 100, id="third point of a step"),
        pytest.param([*CALM, 300.0, *CALM, 103.0], 100, id="despite a spike"),
        pytest.param([*CALM, 103.0, *CALM, 103.0], 100, id="seen only once before"),
        pytest.param([*TWO_STATES, 120.0], 100, id="beyond the second state"),
        pytest.param([*CALM, *[value * 2 for value in CALM], 206.0], 200, id="after a change"),
        pytest.param([-50.0, -50.0, -50.0, -48.0], -50, id="negative"),
    ],
)
def test_a_clear_departure_is_given_with_its_level_and_effect(values, level):
    departure = newest_looks_off(values)
    assert departure.level == pytest.approx(level, rel=0.002)
    assert departure.effect == pytest.approx((values[-1] - level) / abs(level), abs=0.003)


@pytest.mark.parametrize(
    "values",
    [
        pytest.param([], id="empty"),
        pytest.param([100.0, 100.0, 200.0], id="too short to know the noise"),
        pytest.param([0.0] * 9, id="zeros"),
        pytest.param([100.0] * 30 + [101.0], id="below the least effect"),
        pytest.param([100.0, 104.0, 97.0, 102.0, 95.0, 101.0, 106.0], id="within the noise"),
        pytest.param([*TWO_STATES, 108.0], id="the second state"),
        pytest.param([*CALM, 121.0, *CALM, 118.0, *CALM, 120.0], id="a usual spike"),
        pytest.param([*CALM, 150.0, math.nan], id="no value"),
    ],
)
def test_the_usual_does_not_look_off(values):
    assert newest_looks_off(values) is None


def test_least_effect_is_respected():
    assert newest_looks_off([*CALM, 103.0], least_effect=0.05) is None
    assert newest_looks_off([100.0] * 9 + [101.0], least_effect=0.005)


@pytest.mark.parametrize("earlier", [3, 4, 20])
def test_three_percent_on_a_calm_series_shows_at_once(earlier):
    stepped = histories(earlier + 1, 0.003, 200) * ([1] * earlier + [1.03])
    assert sum(newest_looks_off(values) is None for values in stepped.tolist()) <= 2


@pytest.mark.parametrize(("sigma", "most_share"), [(0.003, 0), (0.01, 0.02), (0.05, 0.02)])
def test_unchanged_runs_rarely_look_off(sigma, most_share):
    verdicts = [
        newest_looks_off(values[:end]) is not None
        for values in histories(20, sigma, 40).tolist()
        for end in range(4, 21)
    ]
    assert np.mean(verdicts) <= most_share


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats() | st.sampled_from([0.0, 1.0]), max_size=20))
@pytest.mark.filterwarnings("error")
def test_the_effect_points_from_the_level_to_the_newest_value(values):
    if departure := newest_looks_off(values):
        assert (departure.effect > 0) == (values[-1] > departure.level)
        assert math.isfinite(departure.noise)
