"""Reads what the tracer wrote, a bounded piece at a time.

Each process has a folder, with these files:
  log         a word for each event: started, failed, dropped, refused, unfinished, ended
  activities  a line for each: kind, launch, symbol and demangled name, between tabs
  work        a `WORK` for each kernel and copy
  ranges      a `RANGE` for each NVTX range of the wanted name
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernelwatch.traces.trace import DEVICE_COPY, DEVICE_MEMSET, Activity, Trace

WORK = np.dtype(
    [
        ("start_ns", "<u8"),
        ("duration_ns", "<f4"),
        ("bytes", "<f4"),
        ("activity", "<u4"),
        ("call", "<u4"),
    ]
)
RANGE = np.dtype([("first_call", "<u4"), ("last_call", "<u4")])

_PIECE = 1 << 18
_WARM_UP_SHARE = 0.2
_TRANSFERS = {
    "copy": Activity(DEVICE_COPY),
    "memset": Activity(DEVICE_MEMSET),
    "to_device": Activity("", "to_device"),
    "to_host": Activity("", "to_host"),
}

Records = NDArray[Any]


def events_of(process: Path) -> set[str]:
    if (process / "unwritten").exists():
        return {"unwritten"}
    if not (process / "log").exists():
        return set()
    with (process / "log").open(errors="replace") as log:
        return {line.strip() for line in log}


def read_trace(folder: Path, *, in_ranges: bool) -> Trace:
    """Of all processes together. With ranges, the first fifth of them is warm-up."""
    trace = Trace(steps=0 if in_ranges else None)
    busy_ns, ends = 0, list[int]()
    for process in sorted(folder.glob("*/")):
        ranges = _counted_ranges(process) if in_ranges else None
        if ranges is not None:
            trace.steps = max(trace.steps or 0, len(ranges[0]))
        activities = _activities(process)
        for piece in _pieces(process / "work"):
            work = piece if ranges is None else _inside(piece, *ranges)
            if len(work):
                work = work[np.argsort(work["start_ns"], kind="stable")]
                _add(trace, activities, work)
                starts = work["start_ns"].astype(np.int64)
                reach = np.maximum.accumulate(starts + work["duration_ns"].astype(np.int64))
                gaps = np.maximum(starts[1:] - reach[:-1], 0)
                busy_ns += int(reach[-1] - starts[0] - gaps.sum())
                ends += [int(starts[0]), int(reach[-1])]
    if ends:
        trace.idle_share = max(0.0, 1 - busy_ns / max(max(ends) - min(ends), 1))
    return trace


def _pieces(file: Path) -> Iterator[Records]:
    if file.exists():
        with file.open("rb") as stream:
            while data := stream.read(_PIECE * WORK.itemsize):
                yield np.frombuffer(data, WORK, len(data) // WORK.itemsize)


def _counted_ranges(process: Path) -> tuple[Records, Records]:
    """The first and the last call of each."""
    file = process / "ranges"
    ranges = np.fromfile(file, RANGE) if file.exists() else np.empty(0, RANGE)
    warm_up = max(1, int(len(ranges) * _WARM_UP_SHARE)) if len(ranges) > 1 else 0
    return ranges["first_call"][warm_up:].copy(), ranges["last_call"][warm_up:].copy()


def _inside(work: Records, firsts: Records, lasts: Records) -> Records:
    if not len(firsts):
        return work[:0]
    index = np.searchsorted(firsts, work["call"], side="right") - 1
    return work[(index >= 0) & (work["call"] <= lasts[index])]


def _add(trace: Trace, activities: list[Activity], work: Records) -> None:
    work = work[np.argsort(work["activity"], kind="stable")]
    for own in np.split(work, np.flatnonzero(np.diff(work["activity"])) + 1):
        seconds = own["duration_ns"].astype(np.float64) / 1e9
        size_bytes = float(own["bytes"].sum(dtype=np.float64))
        trace.add(activities[own["activity"][0]], seconds.tolist(), size_bytes)


def _activities(process: Path) -> list[Activity]:
    file = process / "activities"
    lines = file.read_text(errors="replace").split("\n")[:-1] if file.exists() else []
    return [_activity(*line.split("\t", 3)) for line in lines]


def _activity(kind: str, launch: str, symbol: str, name: str) -> Activity:
    if kind != "kernel":
        return _TRANSFERS[kind]
    if not launch:
        return Activity(name, symbol=symbol)
    x, y, z, width, height, depth, registers, shared, local = map(int, launch.split())
    return Activity(
        name, "kernel", (x, y, z), (width, height, depth), registers, shared, local, symbol
    )
