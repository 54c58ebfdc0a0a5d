"""The roofline: whether a case is memory- or compute-bound, and how near the limit it runs."""

from kernelwatch.findings.rates import compute_limit_gflops, memory_limit_gb_per_s
from kernelwatch.findings.shares import MAX_CACHE_BYTES, is_beyond_reach
from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import bandwidth, flop_rate, percent, size
from kernelwatch.units import three_figures
from kernelwatch.wire.diagnosis import Finding

_NEAR, _NOTHING_LEFT = 0.9, 0.95
# A share above this means that the ceiling does not apply, as when the cache serves the data.
IMPLAUSIBLE_SHARE = 1.1
# The least share that is printed as more than 100%.
_OVER = 1.005


def wrong_counts(subject: Subject) -> Finding | None:
    rates, counts = subject.rates, subject.result.counts
    if not (counts and rates.share and rates.bound) or subject.result.builtin:
        return None
    if not is_beyond_reach(rates, counts, on_cpu=not subject.timing.floor_s):
        return None
    advice = (
        "Declare as `bytes` only what must be read and written: a gather or a paged cache "
        "touches part of its input. `inputs` can return `bytes` that depend on the data."
        if rates.bound == "memory"
        else f"Check `flops`, and that the arithmetic is {counts.precision}: if it is narrower, "
        "say so with `dtype`, `math` or `precision`."
    )
    cause = "they are declared wrongly"
    if untimed := next((f for f in subject.result.findings if f.kind == "untimed_work"), None):
        cause, advice = "they may count work that is outside the timing,", untimed.next_step
    return Finding(
        kind="wrong_counts",
        message=f"Its counts put it at {percent(rates.share)} of the {rates.bound} limit, which no "
        f"kernel reaches, so {cause} and its rates mean nothing.",
        next_step=advice,
    )


def over_limit(subject: Subject) -> Finding | None:
    """Says why a GPU's result reads more than 100%, when its counts may well be right."""
    rates, counts = subject.rates, subject.result.counts
    if not (counts and subject.timing.floor_s) or not rates.share or rates.share < _OVER:
        return None
    if wrong_counts(subject):
        return None
    reads = f"It reads {percent(rates.share)} of the {rates.bound} limit"
    written = counts.written_bytes or 0
    excess = (counts.bytes or 0) * (1 - 1 / rates.share)
    if rates.bound == "memory" and excess <= min(written, MAX_CACHE_BYTES):
        return Finding(
            kind="over_limit",
            message=f"{reads} because writes count once they are in the L2 cache, and the timer "
            f"stops before the last of them reach memory: {size(excess)} of the {size(written)} "
            "that it writes would account for that.",
            next_step="The time is right. For the rate that it can keep up, measure a case that "
            "writes ten times the size of the cache.",
        )
    if rates.share > IMPLAUSIBLE_SHARE and rates.bound == "memory":
        return None
    return Finding(
        kind="over_limit",
        message=f"{reads}, which is a measured rate and no hard bound: it beats the kernel that "
        "set the limit, or its counts are too high.",
        next_step="If the counts are right, take it as being at the limit.",
    )


def near_limit(subject: Subject) -> Finding | None:
    rates = subject.rates
    if (
        not rates.share
        or not _NEAR <= rates.share <= IMPLAUSIBLE_SHARE
        or subject.conditions.other_processes
    ):
        return None
    # If another kernel of the case beats the ceiling, its rate is the real limit.
    best = max((r.rates.share or 0 for r in subject.same_case.values() if r.rates), default=0)
    reached = rates.share / max(best, 1)
    if reached < _NEAR or best > IMPLAUSIBLE_SHARE:
        return None
    is_memory = rates.bound == "memory"
    rate, written = (rates.gb_per_s, bandwidth) if is_memory else (rates.gflops, flop_rate)
    short = 1 - rates.share
    where = f"Within {short:.0%} of" if short >= 0.005 else "At"
    left = "nothing" if reached >= _NOTHING_LEFT else "little"
    return Finding(
        kind="near_limit",
        message=f"{where} the {rates.bound} limit ({written(rate or 0)} of "
        f"{written((rate or 0) / rates.share)}); {left} left to gain.",
        next_step="Only moving fewer bytes helps: a narrower type, or fusing it with a neighbour."
        if is_memory
        else "Only fewer operations help, or a precision with faster units.",
    )


def bound(subject: Subject) -> Finding | None:
    rates, counts = subject.rates, subject.result.counts
    if not counts or not rates.share or rates.share > IMPLAUSIBLE_SHARE or subject.is_tiny:
        return None
    memory = memory_limit_gb_per_s(counts, subject.ceilings)
    compute = compute_limit_gflops(counts, subject.ceilings)
    if not memory:
        return None
    reached = f"and this kernel reaches {percent(rates.share)} of"
    if counts.flops is None:
        return _bound_if_arithmetic_is_light(f"{reached} {bandwidth(memory)}")
    why = "With no arithmetic to do,"
    if rates.intensity and compute:
        side = "under" if rates.bound == "memory" else "over"
        why = (
            f"At {three_figures(rates.intensity)} FLOPs a byte, {side} the "
            f"{three_figures(compute / memory)} at which this device balances,"
        )
    elif counts.flops:
        return None
    if rates.bound == "memory":
        has_tensor_cores = bool(subject.ceilings.tensor_peak_gflops)
        return Finding(
            kind="memory_bound",
            message=f"{why} the case is memory-bound, {reached} {bandwidth(memory)}.",
            next_step=f"{'Tensor cores and faster' if has_tensor_cores else 'Faster'} arithmetic "
            "cannot help. Touch each byte once, and do more with it while it is loaded.",
        )
    return Finding(
        kind="compute_bound",
        message=f"{why} the case is compute-bound, {reached} {flop_rate(compute or 0)}.",
        next_step=_compute_bound_advice(subject, compute, counts.precision or ""),
    )


def _bound_if_arithmetic_is_light(reached: str) -> Finding:
    return Finding(
        kind="memory_bound",
        message=f"If its arithmetic, which is not counted, is light, the case is memory-bound, "
        f"{reached}.",
        next_step="Give the operation its `flops`, so that the compute limit is weighed too.",
    )


def _compute_bound_advice(subject: Subject, limit_gflops: float | None, precision: str) -> str:
    if subject.is_library:
        return "To come nearer, try a larger case or a faster precision."
    baseline = subject.same_case.get(subject.result.baseline or "")
    if baseline and baseline.builtin and (speed := subject.result.vs_baseline or 0) >= _NEAR:
        does = "is slower still" if speed > 1 else "does hardly better"
        return f"The vendor's library {does}, so try a larger case or a faster precision."
    if limit_gflops == subject.ceilings.tensor_peak_gflops.get(precision):
        return "Only tensor cores reach that rate, fed from tiles in shared memory."
    return "Use each loaded value many times from registers, so that loads do not fill the time."
