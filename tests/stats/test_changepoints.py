import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch_app.stats.changepoints import find_changes

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
WOBBLE = [1.000, 1.003, 0.998, 1.001, 0.996, 1.002, 0.999, 1.004, 0.997, 1.000, 1.002]


def steady(*stretches):
    """`steady((100, 8), (110, 4))` is 8 points near 100, then 4 near 110, with 0.3% noise."""
    flat = [level for level, length in stretches for _ in range(length)]
    return [level * WOBBLE[index % len(WOBBLE)] for index, level in enumerate(flat)]


def gaussian(seed, length, sigma):
    return np.exp(np.random.default_rng(seed).normal(0, sigma, length))


def drifting(seed, length):
    """Thermal drift with a sigma of 1%, under white noise of 0.3%."""
    level = np.random.default_rng(seed).normal(0, 0.01, length)
    for index in range(1, length):
        level[index] = 0.9 * level[index - 1] + math.sqrt(1 - 0.9**2) * level[index]
    return np.exp(level) * gaussian(seed + 1000, length, 0.003)


def two_states(seed, length):
    """A slow clock state, 8% above the fast one, takes 30% of the runs."""
    slow = np.random.default_rng(seed).random(length) < 0.3
    return np.where(slow, 1.08, 1.0) * gaussian(seed + 1000, length, 0.004)


def ever_reported(values):
    return {index for end in range(len(values) + 1) for index in find_changes(values[:end])}


@pytest.mark.parametrize(
    ("values", "changes"),
    [
        pytest.param(steady((100, 40)), [], id="steady"),
        pytest.param(steady((100, 20), (103, 10)), [20], id="slower"),
        pytest.param(steady((100, 20), (70, 10)), [20], id="faster"),
        pytest.param(steady((100, 20), (101, 20)), [], id="too small to matter"),
        pytest.param(steady((100, 20), (150, 2)), [], id="two points are not yet a level"),
        pytest.param(steady((100, 20), (110, 3)), [20], id="three are"),
        pytest.param(steady((100, 20), (110, 3), (100, 9)), [], id="unless they end"),
        pytest.param(steady((100, 20), (110, 5), (100, 9)), [20, 25], id="reverted"),
        pytest.param(steady((100, 20), (105, 5), (112, 9)), [20, 25], id="close steps"),
        pytest.param(steady((100, 20), (900, 1), (100, 20)), [], id="spike"),
        pytest.param(steady((100, 20), (105, 2), (900, 1), (105, 9)), [20], id="spike after step"),
        pytest.param([50.1, 49.8, 50.0, 50.2, 49.9, 55.1, 54.8, 55.0, 55.2], [5], id="new series"),
        pytest.param([8.192] * 15 + [9.216] * 6, [15], id="one timer tick more"),
        pytest.param([8.192, 8.192, 9.216, 8.192, 9.216, 9.216] * 8, [], id="between two ticks"),
        pytest.param([0] * 10 + [16] * 5, [10], id="from zero"),
        pytest.param(steady((-40, 12), (-44, 8)), [12], id="negative"),
        pytest.param([0, *steady((100, 12), (103, 8)), 1e9], [13], id="a zero among times"),
    ],
)
def test_finds_what_the_eye_finds(values, changes):
    assert find_changes(values) == changes


@pytest.mark.parametrize("values", [[], [1.0], [1.0, 9.0], [0.0] * 30, [-2.0] * 30, [math.nan] * 9])
def test_a_series_with_nothing_to_judge_has_no_change(values):
    assert find_changes(values) == []


def test_gaps_are_passed_over_and_keep_their_index():
    assert find_changes([math.nan, *steady((100, 10)), math.inf, *steady((120, 6))]) == [12]


def test_least_effect_sets_the_smallest_step():
    values = steady((100, 30), (101, 30), (106, 30))
    assert find_changes(values, least_effect=0) == [30, 60]
    assert find_changes(values) == [60]
    assert find_changes(values, least_effect=0.1) == []


@pytest.mark.parametrize("least_effect", [-0.01, math.nan, math.inf])
def test_a_senseless_least_effect_is_refused(least_effect):
    with pytest.raises(ValueError, match="least_effect must be zero or more"):
        find_changes([1.0], least_effect=least_effect)


@pytest.mark.parametrize("noise", [drifting, two_states])
def test_hard_noise_seldom_alerts_as_it_grows(noise):
    false_alerts = sum(len(ever_reported(noise(seed, 80).tolist())) for seed in range(8))
    assert false_alerts <= 2


@pytest.mark.parametrize("noise", [drifting, two_states])
@pytest.mark.parametrize("seed", range(4))
def test_a_step_is_found_through_hard_noise(noise, seed):
    values = noise(seed, 120)
    values[70:] *= 1.2
    assert find_changes(values.tolist()) == [70]


def test_a_step_of_two_sigma_is_found_given_points():
    values = gaussian(0, 120, 0.015)
    values[60:] *= 1.03
    assert find_changes(values.tolist()) == [pytest.approx(60, abs=2)]


def test_a_creep_that_adds_up_is_reported():
    creep = 1 + np.clip(0.002 * (np.arange(150) - 50), 0, 0.1)
    changes = find_changes((creep * gaussian(0, 150, 0.003)).tolist())
    assert changes
    assert all(50 <= index <= 100 for index in changes)


def test_a_long_series_loses_and_doubles_nothing_where_it_is_cut():
    values = steady((100, 990), (110, 10), (120, 999), (100, 1002), (90, 50))
    assert find_changes(values) == [990, 1000, 1999, 3001]


stretches = st.lists(st.tuples(st.floats(), st.integers(1, 12)), max_size=8)


@quick
@given(stretches, st.sampled_from([0, 0.015, 5]))
@pytest.mark.filterwarnings("error")
def test_any_numbers_give_ascending_indices_of_finite_values(stretches, least_effect):
    values = steady(*stretches)
    changes = find_changes(values, least_effect=least_effect)
    assert changes == sorted(set(changes))
    assert all(index > 0 and math.isfinite(values[index]) for index in changes)


@quick
@given(st.integers(0, 1000), st.integers(10, 40), st.floats(1.1, 5), st.integers(-12, 12))
def test_unit_and_direction_do_not_matter(seed, start, factor, exponent):
    values = gaussian(seed, 50, 0.005)
    values[start:] *= factor
    assert find_changes((values * 10.0**exponent).tolist()) == [start]
    assert find_changes((1 / values).tolist()) == [start]


def test_a_kernel_under_work_keeps_each_of_its_large_steps():
    steps = np.repeat([350, 250, 500, 250, 300], [6, 6, 4, 5, 3])
    times = steps * np.random.default_rng(0).normal(1, 0.002, len(steps))
    assert find_changes(times.tolist()) == [6, 12, 16, 21]
