import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch_app.stats.partition import OUTLIER_COST, propose_changes

LEVELS = np.arange(-4, 12.5, 0.5)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 1000), st.lists(st.integers(1, 90), min_size=2, max_size=8))
def test_sweeping_blocks_finds_the_same_optimum_as_the_plain_recurrence(seed, lengths):
    random = np.random.default_rng(seed)
    points = random.uniform(0, 8, len(lengths)).repeat(lengths) + random.standard_t(3, sum(lengths))
    loss = np.minimum((points[:, None] - LEVELS) ** 2, OUTLIER_COST)
    penalty = 2 * math.log(len(points))
    costs = np.zeros(len(LEVELS))
    for row in loss:
        costs = np.minimum(costs, costs.min() + penalty) + row

    changes = propose_changes(points, LEVELS, sigma=1.0)

    segments = pairwise([0, *changes, len(points)])
    cost = sum(loss[start:end].sum(axis=0).min() for start, end in segments)
    assert cost + penalty * len(changes) == pytest.approx(costs.min())
