"""Launch, host and first-call overhead."""

from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import percent, times
from kernelwatch.units import format_value
from kernelwatch.wire.diagnosis import Finding

_MANY_LAUNCHES = 8
_FIRST_CALL_FACTOR, _FIRST_CALL_FACTOR_IF_TINY = 100, 10
_NOTICEABLE_S = 0.02


def host_bound(subject: Subject) -> Finding | None:
    value, timing = subject.result.value, subject.timing
    if not value or not timing.host_bound:
        return None
    issuing = f", which took {format_value(timing.host_s)} to issue it" if timing.host_s else ""
    return Finding(
        kind="host_bound",
        message=f"During this call of {format_value(value)} the GPU waited for the CPU{issuing}: "
        "the call makes thousands of launches, or synchronises.",
        next_step="Do the whole job in one launch or one batched call, and keep results on the "
        "device between steps.",
    )


def launch_bound(subject: Subject) -> Finding | None:
    value, floor_s = subject.result.value, subject.timing.floor_s
    if not value or not floor_s:
        return None
    count = max(len(subject.result.launches), len(subject.diagnosis.launches))
    if count >= _MANY_LAUNCHES and _launches_are_tiny(subject, value / count, floor_s):
        profile = subject.diagnosis.profile
        at_least = "at least " if profile and profile.ran and profile.note else ""
        return Finding(
            kind="launch_bound",
            message=f"It makes {at_least}{count} launches, each too short to repay the "
            f"{format_value(floor_s)} that an empty kernel takes.",
            next_step="Fuse them into one kernel, or use one batched call.",
        )
    if not subject.is_tiny:
        return None
    ideal_s, share = subject.ideal_s, percent(min(floor_s / value, 1))
    work = f", and the work would take {format_value(ideal_s)} at the limit" if ideal_s else ""
    return Finding(
        kind="launch_bound",
        message=f"An empty kernel takes {format_value(floor_s)}, {share} "
        f"of these {format_value(value)}{work}: launch and latency set the time.",
        next_step="Compare techniques on a larger case. If this size is the real one, batch many "
        "cases into one launch.",
    )


def first_call(subject: Subject) -> Finding | None:
    value, first_s = subject.result.value, subject.timing.first_call_s
    if not value or not first_s:
        return None
    if subject.is_tiny:
        stands_out = first_s >= _FIRST_CALL_FACTOR_IF_TINY * value
    else:
        stands_out = first_s >= max(_FIRST_CALL_FACTOR * value, _NOTICEABLE_S)
    if not stands_out:
        return None
    setting_up = "" if subject.result.launches else " and sets up its library"
    return Finding(
        kind="first_call",
        message=f"The first call took {format_value(first_s)}, {times(first_s / value)} a later "
        f"one, since it loads the code{setting_up}.",
        next_step="Call it once before you time it. A program that calls it only a few times pays "
        "mostly this.",
    )


def _launches_are_tiny(subject: Subject, mean_s: float, floor_s: float) -> bool:
    profiled = sorted(each.profiled_s for each in subject.diagnosis.launches if each.profiled_s)
    return (profiled[len(profiled) // 2] if profiled else mean_s) <= 2 * floor_s
