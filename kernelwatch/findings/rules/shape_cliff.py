"""A shape that is much slower than its aligned neighbour, or than itself when padded."""

from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import dimensions, shape, times
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.results import Result

PADDED = "padded"
CLIFF = 1.12
_NEARBY = 0.03


def shape_cliff(subject: Subject) -> Finding | None:
    result = subject.result
    if not result.value or subject.is_tiny or (result.builtin and result.kernel == PADDED):
        return None
    padded = subject.same_case.get(PADDED) if subject.is_library else None
    gain = result.value / padded.value if padded and padded.value else None
    neighbours = [other for other in subject.same_kernel if _is_aligned_neighbour(other, result)]
    best = max(neighbours, key=_rate, default=None)
    if best and _rate(result) and (drop := _rate(best) / _rate(result)) >= CLIFF:
        fall = f"At {shape(result)} it is {times(drop)} slower for its work than at {shape(best)}"
    elif gain and gain >= CLIFF:
        fall = f"At {shape(result)} it is slower than on a larger, aligned matrix"
    else:
        return None
    why = "the shape falls off the aligned path, or leaves tiles part empty"
    cure = "Pad the rows to a multiple of 128 bytes, best where they are allocated."
    if gain and gain >= CLIFF:
        why = f"it falls off the aligned path, and padding wins by {times(gain)}, copies counted"
    elif gain:
        why += f", and a padded copy runs at {times(gain)} its speed"
        cure = "Allocate the matrices at an aligned size, or keep to whole tiles; do not copy."
    return Finding(kind="shape_cliff", message=f"{fall}: {why}.", next_step=cure)


def _rate(result: Result) -> float:
    return (result.rates.gflops or result.rates.gb_per_s or 0) if result.rates else 0


def _bytes(result: Result) -> float:
    return (result.counts.bytes or 0) if result.counts else 0


def _is_aligned_neighbour(other: Result, result: Result) -> bool:
    # A cheap first test, since a run may hold a thousand shapes.
    if not 0.8 * _bytes(result) <= _bytes(other) <= 1.25 * _bytes(result):
        return False
    ours, theirs = dimensions(result), dimensions(other)
    if ours == theirs or {**other.params, **ours} != result.params or ours.keys() != theirs.keys():
        return False
    return all(
        size == theirs[name]
        or (
            abs(size - theirs[name]) <= _NEARBY * size
            and _alignment(theirs[name]) > _alignment(size)
        )
        for name, size in ours.items()
    )


def _alignment(size: int) -> int:
    """The largest power of two that divides it."""
    return size & -size
