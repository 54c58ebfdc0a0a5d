"""How far apart two measurements of unchanged code may lie. All on a scale of logarithms."""

import math
import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernelwatch.comparison.sides import Point, values_of
from kernelwatch.wire.comparisons import NoiseSource

Table = NDArray[np.float64]
"""A row, or one number, for each series."""

ASSUMED_MARGIN = 0.05
"""With one value a side and no history, nothing is known of the noise."""
POINTS_OF_HISTORY = 50

_SIGMAS = 3.0
_MAD_TO_SIGMA = 1.4826
_MEDIAN_EFFICIENCY = 1.2533
_BLOCKS = 8
_MIN_SAMPLES = 3
_MIN_STEPS = 4
_POINTS_FOR_A_TAIL = 15
_REACH = 3
_RANK_OF_THE_TAIL = 3
_TAIL_ALLOWANCE = 1.5
# Three sigmas of a series that hops between levels lie far outside all that it has ever read.
# With ten points of normal noise, a step is over twice their range about 3 times in 1,000.
_POINTS_FOR_A_RANGE, _MOST_RANGES = 10, 2
# What no number of samples averages away. From one process to the next an H100 repeats within
# about 0.2%, plus 3% of what the timer reads for an empty kernel.
_STEADY_SIGMA = 0.002
_SHARE_OF_TIMER_FLOOR = 0.03
# An allowance, not a measurement: a CPU's time moves with where a process lands and what else runs.
_HOST_SIGMA = 0.03
_HOST_METHODS = ("host-clock", "program", "pytest-benchmark", "nvbench-cpu")


def _logs(values: Sequence[float]) -> list[float]:
    if min(values, default=1) > 0:
        return list(map(math.log, values))
    scale = max(map(abs, values)) or 1.0
    return [value / scale for value in values]


def _scatter(values: Sequence[float]) -> float:
    centre = statistics.median(values)
    return _MAD_TO_SIGMA * statistics.median(abs(value - centre) for value in values)


def _widened(count: int) -> float:
    """A sigma from few values is itself unsure."""
    return _SIGMAS * (1 + 2 / count)


def _block_medians(logs: list[float], count: int) -> list[float]:
    edges = [len(logs) * block // count for block in range(count + 1)]
    return [statistics.median(logs[start:end]) for start, end in pairwise(edges)]


def _steady_sigma(point: Point) -> float:
    floor = point.timer_floor_s / point.value if point.timer_floor_s and point.value else 0.0
    return math.hypot(_STEADY_SIGMA, _SHARE_OF_TIMER_FLOOR * min(floor, 1.0))


def _interleaved(base: Point, head: Point) -> float:
    """Neighbouring samples are alike, so the evidence is the ratio within each stretch of time."""
    before, after = _logs(base.samples), _logs(head.samples)
    count = min(_BLOCKS, len(before), len(after))
    pairs = zip(_block_medians(before, count), _block_medians(after, count), strict=True)
    error = statistics.stdev(later - earlier for earlier, later in pairs) / math.sqrt(count)
    # The values are medians of all samples, which is unsure when those fall into two groups.
    of_medians = [_MEDIAN_EFFICIENCY * _scatter(s) / math.sqrt(len(s)) for s in (before, after)]
    error = max(error, math.hypot(*of_medians))
    return math.hypot(_widened(count) * error, _SIGMAS * _steady_sigma(base))


def _apart(point: Point) -> float:
    """Samples of one run understate the step to the next, so more of them buy little."""
    logs = _logs(point.samples)
    share = max(0.5, _MEDIAN_EFFICIENCY / math.sqrt(len(logs)))
    blocks = _block_medians(logs, min(_BLOCKS, len(logs)))
    sigma = max(share * _scatter(logs), _scatter(blocks))
    steady = _HOST_SIGMA if point.subject.method.startswith(_HOST_METHODS) else _steady_sigma(point)
    return math.hypot(_widened(len(logs)) * sigma, _SIGMAS * steady)


def _steps(values: Sequence[float]) -> list[float]:
    return [abs(later - earlier) for earlier, later in pairwise(_logs(values))]


def _running_medians(by_point: Table) -> Table:
    """An insertion sort of all windows at once, which is quicker than sorting each."""
    count = len(by_point) - 2 * _REACH
    lowest: list[Table] = []
    for start in range(2 * _REACH + 1):
        value = by_point[start : start + count]
        for rank, held in enumerate(lowest):
            lowest[rank], value = np.minimum(held, value), np.maximum(held, value)
        lowest = [*lowest, value][: _REACH + 1]
    return lowest[-1]


def _excursions(logs: Table) -> Table:
    """How far each series strays and comes back, as a card with two clock states does.

    A running median follows a real change at once, so those add nothing here.
    """
    if logs.shape[1] < _POINTS_FOR_A_TAIL:
        return np.zeros(len(logs))
    by_point = np.ascontiguousarray(logs.T)
    strays: Table = np.abs(by_point[_REACH:-_REACH] - _running_medians(by_point))
    return _TAIL_ALLOWANCE * np.sort(strays.T)[:, -_RANK_OF_THE_TAIL]


def _from_steps(steps: Table) -> Table:
    """Steps between successive runs; the few that are real changes barely move their median."""
    ordered, count = np.sort(steps), steps.shape[1]
    medians: Table = (ordered[:, (count - 1) // 2] + ordered[:, count // 2]) / 2
    return _widened(count) * _MAD_TO_SIGMA * medians


def history_margins(histories: Table) -> Table:
    """Between two runs of each series, whose values are a row, oldest first. NaN if too few."""
    if histories.shape[1] <= _MIN_STEPS:
        return np.full(len(histories), np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(histories)
    for row in np.flatnonzero(histories.min(axis=1) <= 0):
        logs[row] = _logs(histories[row].tolist())
    from_steps = _from_steps(np.abs(np.diff(logs)))
    if logs.shape[1] >= _POINTS_FOR_A_RANGE:
        from_steps = np.minimum(from_steps, _MOST_RANGES * np.ptp(logs, axis=1))
    return np.maximum(from_steps, _excursions(logs))


def narrowed_by_runs(margin: Any, base_runs: Any, head_runs: Any) -> Any:
    """For the medians of several runs. Numbers, or arrays of them."""
    return margin * ((1 / base_runs + 1 / head_runs) / 2) ** 0.5


def _from_runs(base: list[Point], head: list[Point]) -> float | None:
    before, after = values_of(base), values_of(head)
    old, new = base[-1].history_margin, head[-1].history_margin
    if old is not None or new is not None:
        margin = max(old or 0.0, new or 0.0)
    elif len(repeats := _steps(before) + _steps(after)) >= _MIN_STEPS:
        margin = float(_from_steps(np.array([repeats]))[0])
    else:
        return None
    return float(narrowed_by_runs(margin, len(before), len(after)))


def margin_of(base: list[Point], head: list[Point], interleaved: bool) -> tuple[float, NoiseSource]:
    """From the best evidence that there is. The last point of each side has a value."""
    sampled = min(len(base[-1].samples), len(head[-1].samples)) >= _MIN_SAMPLES
    if interleaved and sampled:
        return _interleaved(base[-1], head[-1]), "interleaved"
    if (margin := _from_runs(base, head)) is not None:
        return margin, "history"
    if sampled:
        return math.hypot(_apart(base[-1]), _apart(head[-1])), "samples"
    return math.log1p(ASSUMED_MARGIN), "assumed"
