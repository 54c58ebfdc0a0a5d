"""What each name cost in one trace."""

import statistics
from collections import defaultdict
from typing import NamedTuple

from kernelwatch.traces.names import series_name
from kernelwatch.traces.trace import Activity, Trace


class Cost(NamedTuple):
    launches: float
    total_s: float
    launch_s: float
    """The mean over its launch shapes. A harness that picks its own counts cannot move it."""
    median_s: float
    activities: list[Activity]
    """The costliest first."""


def costs_of(trace: Trace) -> dict[str, Cost]:
    by_name: dict[str, list[Activity]] = defaultdict(list)
    for activity in trace.activities:
        if activity.kind == "kernel":
            by_name[series_name(activity.name)].append(activity)
    return {name: _cost(trace, activities) for name, activities in by_name.items()}


def _cost(trace: Trace, activities: list[Activity]) -> Cost:
    totals = {each: trace.count(each) * trace.mean_s(each) for each in activities}
    # A shape that ran once, beside shapes that ran often, was part of setting up.
    repeated = [each for each in activities if trace.activities[each].count > 1] or activities
    return Cost(
        launches=sum(map(trace.count, activities)),
        total_s=sum(totals.values()),
        launch_s=statistics.fmean(map(trace.mean_s, repeated)),
        median_s=_median_s(trace, activities),
        activities=sorted(activities, key=totals.__getitem__, reverse=True),
    )


def _median_s(trace: Trace, activities: list[Activity]) -> float:
    everything = [trace.activities[activity] for activity in activities]
    weighed = sorted((s, each.count / len(each.sample)) for each in everything for s in each.sample)
    remaining = sum(each.count for each in everything) / 2
    for seconds, weight in weighed:
        if (remaining := remaining - weight) <= 0:
            return seconds
    return weighed[-1][0]
