"""Bad accesses and races: from the sanitizer where it ran, and otherwise from the checks."""

from kernelwatch.findings.subject import Subject
from kernelwatch.wire.diagnosis import Check, Finding

_ALIGNMENT_CURE = "Use narrower loads wherever the address is not a multiple of their size."
_BOUNDS_CURE = "Guard the index against the buffer's size: the last block is rarely full."
_TO_FIND_THE_LINE = " `--diagnose` finds the line."


def out_of_bounds(subject: Subject) -> Finding | None:
    result, check = subject.result, subject.diagnosis.memcheck
    if check and check.hazards:
        cure = _ALIGNMENT_CURE if "misaligned" in check.hazards[0].description else _BOUNDS_CURE
        return Finding(kind="out_of_bounds", message=_reported(check), next_step=cure)
    if result.fault != "out_of_bounds":
        return None
    return Finding(
        kind="out_of_bounds",
        message=f"It {(result.message or 'wrote outside its buffers')[:1000]}.",
        next_step=_BOUNDS_CURE + _TO_FIND_THE_LINE * (result.diagnosis is None),
    )


def race(subject: Subject) -> Finding | None:
    result, check = subject.result, subject.diagnosis.racecheck
    if check and check.hazards:
        return Finding(
            kind="race",
            message=_reported(check),
            next_step="Put __syncthreads() between the two, or __syncwarp() if one warp does "
            "both. A right answer today is luck.",
        )
    if result.fault != "wrong_answer" or not (result.accuracy and result.accuracy.varies):
        return None
    shared_is_clean = check is not None and check.ran and check.note is None
    return Finding(
        kind="race",
        message="Two calls on the same inputs gave different answers, which points to a race.",
        next_step="Shared memory is clean, so look for threads that update one place in global "
        "memory without atomics."
        if shared_is_clean
        else "Look for a missing __syncthreads(), or for threads that update one place without "
        "atomics." + _TO_FIND_THE_LINE * (result.diagnosis is None),
    )


def _reported(check: Check) -> str:
    first, *others = check.hazards
    elsewhere = dict.fromkeys(p for each in others for p in each.places if p not in first.places)
    more = f"; also at {', '.join(elsewhere)}" if elsewhere else ""
    return f"{first.description}{more}"[:1900] + "."
