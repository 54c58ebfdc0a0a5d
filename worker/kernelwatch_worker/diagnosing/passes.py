"""Which results each tool looks at."""

import time

from kernelwatch.wire.diagnosis import Check, Diagnosis
from kernelwatch.wire.results import Result
from kernelwatch_worker.diagnosing.profiler import profile
from kernelwatch_worker.diagnosing.sanitizer import sanitize
from kernelwatch_worker.diagnosing.tool_runner import ToolRunner

# Faults of a kernel that did run, which the sanitizer may explain.
_RUNTIME_FAULTS = ("wrong_answer", "unwritten", "out_of_bounds", "input_changed", "crash")
_NO_GPU = Check(ran=False, note="the tools need an NVIDIA GPU", cure="Run it on a GPU testbed.")
_BAD_ACCESS_FIRST = Check(
    ran=False, note="the kernel faults under the sanitizer", cure="Mend that, and diagnose again."
)


def diagnose(tools: ToolRunner, results: list[Result]) -> None:
    ran = [result for result in results if result.value or result.fault in _RUNTIME_FAULTS]
    if tools.device.backend != "cuda":
        for result in ran:
            result.diagnosis = Diagnosis(profile=_NO_GPU, memcheck=_NO_GPU, racecheck=_NO_GPU)
        return
    for result in ran:
        result.diagnosis = Diagnosis(
            racecheck=_BAD_ACCESS_FIRST if tools.request.sanitizer else None
        )
    end = time.monotonic() + tools.request.diagnose_s
    timed = [result for result in ran if result.value]
    profile(tools, timed, _share_of(end) if tools.request.sanitizer else end)
    if tools.request.sanitizer:
        sanitize(tools, "memcheck", ran, _share_of(end))
        sanitize(tools, "racecheck", [result for result in ran if not _faults(result)], end)


def _share_of(end: float) -> float:
    """A deadline that leaves the later tools a third of the remaining time."""
    return end - (end - time.monotonic()) / 3


def _faults(result: Result) -> bool:
    memcheck = result.diagnosis.memcheck if result.diagnosis else None
    return bool(memcheck and memcheck.hazards)
