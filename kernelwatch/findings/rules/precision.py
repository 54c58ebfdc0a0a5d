"""Detects rounding to a narrower type, from the size and evenness of the error."""

from kernelwatch.findings.subject import Subject
from kernelwatch.wire.diagnosis import Finding

# By precision: the range of errors that suggests a narrower type, the usual error, and the
# suspects.
_SIGNATURES = {
    "f32": (1e-4, 1e-2, "1e-06", "TF32, f16 or bf16"),
    "f64": (1e-9, 1e-4, "1e-15", "f32"),
}
# Rounding affects all elements about equally, while an indexing bug makes a few very wrong.
_MAX_WORST_TO_OVERALL = 20


def reduced_precision(subject: Subject) -> Finding | None:
    accuracy, counts = subject.result.accuracy, subject.result.counts
    if not (accuracy and accuracy.error and counts and counts.precision in _SIGNATURES):
        return None
    least, most, usual, narrower = _SIGNATURES[counts.precision]
    is_even = (accuracy.worst_element or 0) <= _MAX_WORST_TO_OVERALL * accuracy.error
    if not (least <= accuracy.error <= most and is_even):
        return None
    return Finding(
        kind="reduced_precision",
        message=f"Its error is {accuracy.error:.1e} where {counts.precision} gives about {usual}, "
        f"as if a step were rounded to {narrower}.",
        next_step="Look for a narrower accumulator, cast or math mode. If it is meant, give the "
        "case that `dtype` or `math`, so that the baseline may do the same.",
    )
