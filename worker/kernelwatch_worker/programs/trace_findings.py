"""What stands between a trace and the truth."""

from collections.abc import Collection, Sequence

from kernelwatch.traces.names import series_name
from kernelwatch.traces.trace import Trace
from kernelwatch.wire.diagnosis import Finding
from kernelwatch_worker.programs.process import ProgramError
from kernelwatch_worker.tracing.library import CannotTraceError

_STEADY_COUNT = 0.01
_CURES = {
    "PRIVILEGES": "Run it as root, or grant profiling with the driver's option "
    "NVreg_RestrictProfilingToAdminUsers=0; in a container, add CAP_SYS_ADMIN.",
    "MULTIPLE_SUBSCRIBERS": "Turn off the program's own profiler, or the one that it runs under.",
}
_OTHER_CURE = "Install the CUPTI that belongs to this driver's version of CUDA."
_FINDINGS = {
    "own profiler": Finding(
        kind="own_profiler",
        message="The program has a profiler of its own, which sees nothing in a traced process.",
        next_step="Its `results` come from untraced processes and are sound. Any other file "
        "that its profiler wrote last has no GPU work in it.",
    ),
    "cut short": Finding(
        kind="trace_cut_short",
        message="A process ended by `_exit` or a signal, so work that it had not waited for is "
        "missing, and the idle share is overstated.",
        next_step="Have it wait for the GPU before it ends.",
    ),
}


def require_whole_trace(events: Collection[str]) -> None:
    """A part would pass for a faster program."""
    if "unwritten" in events:
        cure = "Make room in the cache folder: a trace takes 24 bytes for each launch."
        raise CannotTraceError("the trace could not be written", cure)
    if "dropped" in events:
        raise CannotTraceError("CUPTI dropped records", "Free some memory, or trace fewer steps.")
    for event in sorted(events):
        if event.startswith("unfinished "):
            name = series_name(event.removeprefix("unfinished "))
            reason = f"`{name}` never finished, though the program exited with 0"
            raise ProgramError("crash", f"{reason}. Look for a fault with compute-sanitizer")
        if event.startswith("failed "):
            cure = next((cure for word, cure in _CURES.items() if word in event), _OTHER_CURE)
            raise CannotTraceError(f"CUPTI refused, with {event.removeprefix('failed ')}", cure)


def findings_of(traces: Sequence[Trace], events: Collection[str]) -> list[Finding]:
    findings = [finding for event, finding in _FINDINGS.items() if event in events]
    counts = [sum(map(trace.count, trace.activities)) for trace in traces]
    if counts and max(counts) > min(counts) * (1 + _STEADY_COUNT):
        finding = Finding(
            kind="work_varies",
            message=f"Its processes made from {min(counts):,.0f} to {max(counts):,.0f} launches, "
            "so its totals say little. The time of each kernel still holds.",
            next_step="Fix its number of iterations, or name one step's NVTX range with `range`.",
        )
        findings.append(finding)
    return findings
