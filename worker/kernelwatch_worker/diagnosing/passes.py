"""Which results each tool looks at."""

from kernelwatch.wire.diagnosis import Check, Diagnosis
from kernelwatch.wire.results import Result
from kernelwatch_worker.diagnosing.probes import Prober
from kernelwatch_worker.diagnosing.profiling import profile
from kernelwatch_worker.diagnosing.sanitizing import sanitize

# The kernel ran, and what it did is the sanitizer's business.
_MISBEHAVED = ("wrong_answer", "unwritten", "out_of_bounds", "input_changed", "crash")
_NO_GPU = Check(ran=False, note="the tools need an NVIDIA GPU", cure="Run it on a GPU testbed.")
_BAD_ACCESS_FIRST = Check(
    ran=False, note="the kernel faults under the sanitizer", cure="Mend that, and diagnose again."
)


def diagnose(prober: Prober, results: list[Result]) -> None:
    ran = [result for result in results if result.value or result.fault in _MISBEHAVED]
    if prober.device.backend != "cuda":
        for result in ran:
            result.diagnosis = Diagnosis(profile=_NO_GPU, memcheck=_NO_GPU, racecheck=_NO_GPU)
        return
    for result in ran:
        result.diagnosis = Diagnosis(racecheck=_BAD_ACCESS_FIRST)
    profile(prober, [result for result in ran if result.value])
    sanitize(prober, "memcheck", ran)
    sanitize(prober, "racecheck", [result for result in ran if not _faults(result)])


def _faults(result: Result) -> bool:
    memcheck = result.diagnosis.memcheck if result.diagnosis else None
    return bool(memcheck and memcheck.hazards)
