"""Launches that CUDA refused, in a program that went on as if they had run."""

from collections.abc import Collection, Sequence

from kernelwatch.traces.names import series_name
from kernelwatch.traces.trace import Trace
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.results import Result

_MAX_NAMED = 3
# The runtime and the driver share these numbers.
_REASONS = {
    1: "invalid value",
    9: "invalid configuration",
    98: "invalid device function",
    209: "no kernel image for this GPU",
    701: "too many resources",
}


def refusals_in(events: Collection[str]) -> dict[str, str]:
    """The reason, by the name of the kernel's series."""
    refusals = {}
    for event in sorted(events):
        if event.startswith("refused "):
            code, _, name = event.removeprefix("refused ").partition(" ")
            words = _REASONS.get(int(code))
            refusals[series_name(name)] = f"error {code}, {words}" if words else f"error {code}"
    return refusals


def refusal_findings(refusals: dict[str, str]) -> list[Finding]:
    return [
        Finding(
            kind="launch_refused",
            message=f"CUDA refused a launch of `{name}` ({reason}), so the totals lack that work.",
            next_step="Check `cudaGetLastError` after it. If it is a tuner's trial, "
            "leave it out with `range`.",
        )
        for name, reason in list(refusals.items())[:_MAX_NAMED]
    ]


def never_launched(refusals: dict[str, str], traces: Sequence[Trace]) -> list[Result]:
    """A kernel that also ran keeps its time: a tuner may try launches that do not fit."""
    ran = {series_name(activity.name) for trace in traces for activity in trace.activities}
    return [
        Result(kernel=name, value=None, unit="s").as_failed(
            "exception",
            f"CUDA refused every launch of it ({reason}), though the program exited with 0",
        )
        for name, reason in refusals.items()
        if name not in ran
    ]
