import math

import numpy as np
import pytest

from kernelwatch_app.stats.levels import Step, levels


def test_each_step_has_the_medians_of_its_two_sides():
    steps = levels([10, 11, 90, 10, 10, 20, 21, math.nan, 19, 15, 15], [5, 9])
    assert [(step.index, step.before, step.after) for step in steps] == [(5, 10, 20), (9, 20, 15)]
    assert [step.effect for step in steps] == [1.0, -0.25]


def test_noise_is_relative_and_leaves_out_the_step_and_spikes():
    values = 5e-6 * np.exp(np.random.default_rng(0).normal(0, 0.01, 400))
    values[200:] *= 2
    values[::25] *= 3
    assert levels(values.tolist(), [200])[0].noise == pytest.approx(0.01, rel=0.1)


def test_one_point_a_side_is_enough():
    assert levels([0, 8], [1]) == [Step(1, 0, 8, 0)]


@pytest.mark.parametrize(("before", "after", "effect"), [(0, 8, 1), (0, 0, 0), (-10, -11, -0.1)])
def test_an_effect_is_positive_when_the_value_rose(before, after, effect):
    assert Step(1, before, after, 0).effect == effect


def test_no_change_gives_no_step():
    assert levels([], []) == []


@pytest.mark.parametrize("changes", [[0], [-1], [4], [2, 2], [3, 1]])
def test_a_change_with_an_empty_side_is_refused(changes):
    with pytest.raises(ValueError, match="must ascend and have a value on each side"):
        levels([1, 2, 3, 4], changes)
