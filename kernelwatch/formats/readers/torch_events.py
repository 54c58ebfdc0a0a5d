"""One GPU's events in a trace of torch.profiler. A kernel's value is the median of its launches."""

from array import array
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin
from kernelwatch.traces.costs import costs_of
from kernelwatch.traces.names import series_name
from kernelwatch.traces.results import traced_kernel, traced_results
from kernelwatch.traces.trace import DEVICE_COPY, DEVICE_MEMSET, Activity, Trace
from kernelwatch.wire.programs import MAX_LISTED_KERNELS

CATEGORIES = ("kernel", "gpu_memcpy", "gpu_memset", "memcpy", "memset")
MAX_LAUNCH_SHAPES = 100_000

_MAX_SAMPLES = 1000


class _Arguments(BaseModel):
    device: int | None = None
    grid: tuple[int, int, int] | None = None
    block: tuple[int, int, int] | None = None
    registers: int | None = Field(default=None, alias="registers per thread")
    shared_bytes: int | None = Field(default=None, alias="shared memory")
    bytes: float = 0


class Event(BaseModel):
    """Its times are in microseconds, whatever the file's `displayTimeUnit`."""

    cat: str
    name: str
    ts: float = Field(allow_inf_nan=False)
    dur: float = Field(ge=0, lt=1e15)
    args: _Arguments = _Arguments()

    def activity(self) -> Activity:
        if self.cat.lower() == "kernel":
            own = self.args
            return Activity(
                self.name, "kernel", own.grid, own.block, own.registers, own.shared_bytes
            )
        if "HtoD" in self.name or "DtoH" in self.name:
            return Activity("", "to_device" if "HtoD" in self.name else "to_host")
        return Activity(DEVICE_MEMSET if "memset" in self.cat.lower() else DEVICE_COPY)


class GpuWork:
    def __init__(self) -> None:
        self.launches_us: dict[str, array[float]] = defaultdict(lambda: array("d"))
        self._trace = Trace()
        self._starts_us, self._ends_us = array("d"), array("d")

    def add(self, event: Event) -> None:
        self._trace.add(event.activity(), [event.dur / 1e6], event.args.bytes)
        self._starts_us.append(event.ts)
        self._ends_us.append(event.ts + event.dur)
        if event.cat.lower() == "kernel":
            self.launches_us[event.name].append(event.dur)
        if len(self._trace.activities) > MAX_LAUNCH_SHAPES:
            reason = f"the trace has over {MAX_LAUNCH_SHAPES:,} different launches"
            raise InvalidInputError("", f"{reason}: profile fewer steps")

    def _idle_share(self) -> float:
        # With both sorted, the GPU is idle wherever a start is later than the end before it.
        starts, ends = np.sort(self._starts_us), np.sort(self._ends_us)
        return float(np.maximum(starts[1:] - ends[:-1], 0).sum() / (ends[-1] - starts[0] or 1))

    def _traced(self, name: str, gpu_s: float) -> dict[str, Any]:
        own = {each: found for each, found in self._trace.activities.items() if each.name == name}
        (cost,) = costs_of(Trace(own, self._trace.steps)).values()
        return {
            "traced": traced_kernel(
                cost.activities, cost.launches, cost.median_s, cost.total_s / gpu_s
            )
        }

    def items(self, origin: Origin, steps: int) -> Items:
        """The total is no series, since it depends on how long the profiler was on."""
        self._trace.steps, self._trace.idle_share = steps or None, self._idle_share()
        totals = traced_results([self._trace], range_name="ProfilerStep" if steps else None)
        breakdown = totals[0].breakdown if totals else None
        names = sorted(self.launches_us, key=lambda name: sum(self.launches_us[name]), reverse=True)
        # Kernels that differ only in what the short name drops are told apart by their full names.
        namesakes = Counter(map(series_name, names))
        kept = {
            name: series_name(name) if namesakes[series_name(name)] == 1 else name
            for name in names[:MAX_LISTED_KERNELS]
        }
        for share in breakdown.kernels if breakdown else ():
            share.pooled = share.name not in kept.values()
        for name, kernel in kept.items():
            launches = self.launches_us[name]
            evidence = self._traced(name, breakdown.gpu_s) if breakdown else {}
            yield Measurement(
                "traceEvents",
                name,
                float(np.median(launches)),
                "us",
                origin,
                kernel,
                samples=launches[:: len(launches) // _MAX_SAMPLES + 1],
                evidence=evidence | ({"breakdown": breakdown} if name == names[0] else {}),
            )
        for name in names[MAX_LISTED_KERNELS:]:
            yield LeftOutItem(name, f"not among the {MAX_LISTED_KERNELS} kernels that cost most")
