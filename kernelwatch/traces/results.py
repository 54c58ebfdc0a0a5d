"""The series of a traced program: its GPU time, each kernel that matters, and the rest pooled."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from kernelwatch.traces.costs import Cost, costs_of
from kernelwatch.traces.trace import Activity, Trace
from kernelwatch.wire.programs import (
    GPU_TIME,
    HOST_COPIES,
    MAX_LISTED_KERNELS,
    OTHER_KERNELS,
    Breakdown,
    Copies,
    KernelShare,
    TracedKernel,
)
from kernelwatch.wire.results import Result

MAX_KERNEL_SERIES = 100
MIN_SHARE = 0.001
"""Of the GPU time, for a series of its own."""
# A kernel near the line would otherwise have a point in some runs and none in others.
_MIN_SHARE_TO_STAY = MIN_SHARE / 2
_STAYING_BONUS = MIN_SHARE / _MIN_SHARE_TO_STAY
_MAX_SOURCE_NAME = 2000


def traced_results(
    traces: Sequence[Trace], *, tracked: Collection[str] = (), range_name: str | None = None
) -> list[Result]:
    """Each trace is a sample. The caller adds operation, params and method.

    `tracked` are the kernels that had a series before. There are no results without a kernel.
    """
    costs = [costs_of(trace) for trace in traces]
    totals = [sum(cost.total_s for cost in each.values()) for each in costs]
    if not all(totals):
        return []
    by_name: dict[str, list[Cost]] = defaultdict(list)
    for each in costs:
        for name, cost in each.items():
            by_name[name].append(cost)
    gpu_s = statistics.median(totals)
    shares = [_share(name, found, len(traces), gpu_s) for name, found in by_name.items()]
    shares.sort(key=lambda share: (-share.total_s, share.name))
    own = _with_own_series(shares, tracked)
    for share in shares:
        share.pooled = share.name not in own
    idle = [trace.idle_share for trace in traces if trace.idle_share is not None]
    breakdown = Breakdown(
        gpu_s=gpu_s,
        idle_share=statistics.median(idle) if idle else None,
        range=range_name,
        steps=traces[-1].steps,
        kernels=shares[:MAX_LISTED_KERNELS],
        unlisted=max(0, len(shares) - MAX_LISTED_KERNELS),
        copies=_copies(traces[-1]),
    )
    results = [_timed(GPU_TIME, totals, breakdown=breakdown)]
    results += [_kernel(share, by_name[share.name]) for share in shares if not share.pooled]
    pooled = [sum(c.total_s for name, c in each.items() if name not in own) for each in costs]
    copied = [sum(copies.total_s for copies in _copies(trace)) for trace in traces]
    for name, samples in ((OTHER_KERNELS, pooled), (HOST_COPIES, copied)):
        bonus = _STAYING_BONUS if name in tracked else 1
        if bonus * statistics.median(samples) >= MIN_SHARE * gpu_s:
            results.append(_timed(name, samples))
    return results


def _share(name: str, costs: list[Cost], trace_count: int, gpu_s: float) -> KernelShare:
    absent = [0.0] * (trace_count - len(costs))
    total_s = statistics.median([cost.total_s for cost in costs] + absent)
    return KernelShare(
        name=name,
        count=statistics.median([cost.launches for cost in costs] + absent),
        median_s=statistics.median(cost.median_s for cost in costs),
        total_s=total_s,
        share=total_s / gpu_s,
    )


def _with_own_series(shares: list[KernelShare], tracked: Collection[str]) -> set[str]:
    claims = {s.name: s.share * (_STAYING_BONUS if s.name in tracked else 1) for s in shares}
    ranked = sorted(claims, key=claims.__getitem__, reverse=True)[:MAX_KERNEL_SERIES]
    return {name for name in ranked if claims[name] >= MIN_SHARE}


def traced_kernel(
    activities: list[Activity], count: float, median_s: float, share: float
) -> TracedKernel:
    launch = activities[0]._asdict()  # The model takes its grid, block, registers and memory.
    return TracedKernel(
        count=count, median_s=median_s, share=share, launch_shapes=len(activities), **launch
    )


def _kernel(share: KernelShare, costs: list[Cost]) -> Result:
    main = costs[-1].activities[0]
    traced = traced_kernel(costs[-1].activities, share.count, share.median_s, share.share)
    source_name = main.name[:_MAX_SOURCE_NAME] if main.name.strip() else None
    return _timed(share.name, [c.launch_s for c in costs], traced=traced, source_name=source_name)


def _copies(trace: Trace) -> list[Copies]:
    found = []
    for direction in ("to_device", "to_host"):
        if own := [each for each in trace.activities if each.kind == direction]:
            copies = Copies(
                direction=direction,
                count=sum(map(trace.count, own)),
                bytes=sum(trace.activities[each].bytes for each in own) / (trace.steps or 1),
                total_s=sum(trace.count(each) * trace.mean_s(each) for each in own),
            )
            found.append(copies)
    return found


def _timed(kernel: str, samples: list[float], **evidence: Any) -> Result:
    samples = [float(f"{sample:.6g}") for sample in samples]
    value = statistics.median(samples)
    return Result(kernel=kernel, value=value, unit="s", samples=samples, **evidence)
