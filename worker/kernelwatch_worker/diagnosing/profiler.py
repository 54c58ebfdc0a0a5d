"""Collects each result's hardware counters with Nsight Compute."""

import re

from kernelwatch.wire.diagnosis import Check, Counters
from kernelwatch.wire.results import Result
from kernelwatch_worker.diagnosing.counters import metric_names, read_calls
from kernelwatch_worker.diagnosing.tool_runner import (
    SMALLER,
    ToolRunner,
    declared_launches,
    find_tool,
    missing,
    out_of_time,
    tool_call_of,
)

# ncu replays every launch about ten times, a few of them with instrumented code.
_SLOWEST_S = 0.2
_MAX_LAUNCHES = 16
_MAX_KEPT_LAUNCHES = 64
# A call that takes the CPU this long to issue may contain any number of launches.
_BUSY_HOST_S = 150e-6
_FORBIDDEN = (
    "Run the worker as root, or (not on a Jetson) load the driver with "
    "NVreg_RestrictProfilingToAdminUsers=0; a container also needs --cap-add SYS_ADMIN."
)
_BROKEN = "See that `ncu` works on this GPU and driver, and that no other profiler holds it."


def profile(tools: ToolRunner, results: list[Result], deadline: float) -> None:
    ncu = find_tool("ncu")
    together: list[Result] = []
    batches = [together]
    for result in results:
        if ncu is None:
            _record(result, missing("ncu", "Nsight Compute"))
        elif _has_many_launches(result):
            batches.append([result])
        elif (result.value or 0) > _SLOWEST_S:
            note = f"a call of over {_SLOWEST_S:g} s is too slow to replay"
            _record(result, Check(ran=False, note=note, cure=SMALLER))
        else:
            together.append(result)
    for batch in batches:
        while batch and ncu:
            batch = _profile_some(tools, ncu, batch, deadline)


def _profile_some(
    tools: ToolRunner, ncu: str, batch: list[Result], deadline: float
) -> list[Result]:
    """Profiles the batch in one process. Returns the results that it did not reach."""
    if late := out_of_time(tools.cancelled, deadline):
        _record_all(batch, late)
        return []
    tools.on_log(f"Nsight Compute: profiling {len(batch)} of the results")
    capped = _has_many_launches(batch[0])
    metrics = metric_names(integrated=tools.device.integrated)
    command = [
        *("env", "LC_ALL=C.UTF-8", ncu, "--clock-control", "none", "--profile-from-start", "off"),
        *("--csv", "--print-units", "base", "--metrics", ",".join(metrics)),
        *(("--launch-count", str(1 + _MAX_LAUNCHES)) if capped else ()),
    ]
    output = tools.run(command, list(map(tool_call_of, batch)), deadline, profiled=True)
    calls = read_calls(output.log)
    if not calls and (output.finished or not output.buffers or "ERR_" in output.log):
        _record_all(batch, refusal(output.log, output.ending))
        return []
    done = min(output.finished, len(calls))
    for result, launches in zip(batch[:done], calls, strict=False):
        most = _MAX_LAUNCHES if capped else _MAX_KEPT_LAUNCHES
        note = f"only the first {most} launches were profiled" if len(launches) >= most else None
        _record(result, Check(ran=True, note=note), launches[:most])
    _record_all(batch[done : done + 1], Check(ran=False, note=output.ending, cure=SMALLER))
    return batch[done + 1 :]


def refusal(log: str, otherwise: str) -> Check:
    if "ERR_NVGPUCTRPERM" in log or "nsufficient privileges" in log:
        return Check(ran=False, note="this user may not read the GPU's counters", cure=_FORBIDDEN)
    error = re.search(r"^==ERROR== (.{1,300})", log, re.MULTILINE)
    note = f"ncu said: {error[1].rstrip('.')}" if error else f"ncu gave none, and {otherwise}"
    return Check(ran=False, note=note, cure=_BROKEN)


def _has_many_launches(result: Result) -> bool:
    timing = result.timing
    if declared_launches(result) or timing is None:
        return False
    return timing.host_bound or (timing.host_s or 0) > _BUSY_HOST_S


def _record_all(results: list[Result], check: Check) -> None:
    for result in results:
        _record(result, check)


def _record(result: Result, check: Check, launches: list[Counters] | None = None) -> None:
    assert result.diagnosis is not None
    result.diagnosis.profile, result.diagnosis.launches = check, launches or []
