"""The levels of a trend, as a function of a list of points."""

import math
import random

from hypothesis import given
from hypothesis import strategies as st

from kernelwatch_app.results.trends.levels import MAX_PAST_LEVELS, PAST_LEVEL, Levels


def level_at(levels, time_s):
    past = PAST_LEVEL.iter_unpack(levels.past)
    return next((level for end_s, level in past if end_s > time_s), levels.level)


def fold(values):
    levels = Levels()
    for time_s, value in enumerate(values, 1):
        levels.add(time_s, value)
    return levels


@given(st.lists(st.tuples(st.floats(1, 1e9), st.floats(-30, 30), st.booleans()), max_size=120))
def test_the_past_stays_small_and_in_order_and_survives_being_stored(points):
    levels, stored = Levels(), Levels()
    for time_s, value, new_code in points:
        levels.add(time_s, value, new_code=new_code)
        packed, stored.held, stored.recent = stored.packed_points(), [], []
        stored.with_points(packed).add(time_s, value, new_code=new_code)
    ends = [end_s for end_s, _ in PAST_LEVEL.iter_unpack(levels.past)]
    assert (ends, stored) == (sorted(ends), levels)
    assert len(ends) <= MAX_PAST_LEVELS


def test_an_old_step_keeps_its_place_in_a_long_noisy_history():
    noise = random.Random(0)
    levels = fold([0.2 * (at >= 500) + noise.gauss(0, 0.005) for at in range(2000)])
    assert abs(level_at(levels, 450)) < 0.02
    assert abs(level_at(levels, 550) - 0.2) < 0.02


def test_a_step_within_each_series_noise_still_shows_in_their_mean():
    noise = random.Random(0)
    histories = [
        fold([0.02 * (at >= 40) + noise.gauss(0, 0.01) for at in range(60)]) for _ in range(200)
    ]
    mean = sum(each.level - level_at(each, 30) for each in histories) / len(histories)
    assert math.isclose(mean, 0.02, abs_tol=0.003)
