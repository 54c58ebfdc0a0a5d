from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch_app.results.history.thinning import MIN_POINTS, thin

VALUES = st.lists(st.none() | st.floats(allow_nan=False, allow_infinity=False), max_size=120)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES, st.integers(MIN_POINTS, 40))
def test_thinning_keeps_to_its_limit_and_keeps_the_ends_and_extremes(values, limit):
    kept = thin(values, [value is None for value in values], limit)

    assert len(kept) <= limit
    assert kept == sorted(set(kept))
    assert not values or (kept[0], kept[-1]) == (0, len(values) - 1)
    if known := [value for value in values if value is not None]:
        assert {min(known), max(known)} <= {values[index] for index in kept}


def test_both_sides_of_a_step_are_kept_wherever_it_falls():
    for step in range(1, 200):
        values = [1.0] * step + [1.02] * (200 - step)

        assert {step - 1, step} <= set(thin(values, [0] * 200, 22)), step


def test_spikes_and_steps_that_crowd_together_are_all_kept():
    values = [1.0] * 1010 + [1.2] * 10 + [1.3] * 980
    values[1002], values[1030], values[1040] = 1.1, 1.4, 1.9

    assert {1002, 1009, 1010, 1019, 1020, 1030, 1040} <= set(thin(values, [0] * 2000, 100))
