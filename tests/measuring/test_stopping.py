import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch_worker.measuring.stopping import has_converged, is_over_budget, uncertainty

SAMPLES = st.lists(st.floats(1e-6, 10), min_size=1, max_size=60)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(SAMPLES, st.sampled_from([2.0**-10, 2.0**10]))
def test_uncertainty_depends_on_neither_unit_nor_order(samples, scale):
    assert (
        uncertainty([sample * scale for sample in reversed(samples)]) == uncertainty(samples) >= 0
    )


def test_the_interval_is_as_wide_as_the_median_really_varies():
    runs = np.random.default_rng(1).normal(100, 1, (400, 101))
    stated = np.mean([uncertainty(run) for run in runs])
    assert 0.95 < stated / (1.96 * np.median(runs, axis=1).std() / 100) < 1.25


def test_a_few_spikes_do_not_keep_a_steady_kernel_running():
    assert has_converged([1.0] * 30 + [5.0] * 3, spent_s=1)
    assert not has_converged([1.0, 1.1] * 20, spent_s=1)


def test_a_slow_kernel_still_gets_three_samples():
    assert not is_over_budget([9.0, 9.0], spent_s=18, budget_s=0.3)
    assert is_over_budget([9.0, 9.0, 9.0], spent_s=27, budget_s=0.3)
