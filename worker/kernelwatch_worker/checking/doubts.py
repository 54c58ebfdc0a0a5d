"""Warnings about a kernel that is right on the inputs that it was given."""

import math
from collections.abc import Iterable

import numpy as np

from kernelwatch.units import format_value
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.checking.expected import ExpectedOutput
from kernelwatch_worker.measuring.backend import Memory, Region
from kernelwatch_worker.measuring.buffer import Buffer

LARGER = 100
BOTH_PASSES = 'Compare such a kernel with `passes = ["both"]`.'
_MIN_CHANGED_SHARE = 0.001
# Larger inputs amplify rounding, so only an answer that is nothing like the right one counts.
_GROSS_ERROR = 0.5
_RANGE_ADVICE = "If real inputs are never that large, ignore this."


def weak_inputs(
    name: str, first: Array, second: Array, limit: float, tolerance: float
) -> Finding | None:
    """Takes samples of an output's reference on two sets of inputs. Masks begin at `limit`."""
    if first.shape != second.shape:
        return None
    with np.errstate(invalid="ignore", over="ignore"):
        changed = np.count_nonzero(first != second)
        real = (np.abs(first) < limit) & (np.abs(second) < limit)
        moved, size = (np.linalg.norm(part[real]) for part in (first - second, second))
    only_masks_moved = not real.any() and changed
    if changed > _MIN_CHANGED_SHARE * first.size and (moved > tolerance * size or only_masks_moved):
        return None
    return Finding(
        kind="weak_inputs",
        message=f"These inputs prove little: the right `{name}` is all but the same for two "
        "random sets of them, so a kernel that ignored its inputs could pass.",
        next_step="Choose values that the answer depends on, with `range` or `inputs`.",
    )


def less_accurate(name: str, accuracy: Accuracy, answer: ExpectedOutput) -> Finding | None:
    """bf16's tolerance of 1% has room for a small fault, such as a sum that misses a term."""
    error, tolerance, own = accuracy.error, accuracy.tolerance, answer.own_error
    if not error or not tolerance or own is None or error <= max(tolerance / 2, 2 * own):
        return None
    return Finding(
        kind="less_accurate",
        message=f"Its error in `{name}` is {error:.2g}, which is within the tolerance of "
        f"{tolerance:.2g}, but the reference has only {own:.2g} in the same types.",
        next_step="Look for a narrow accumulator, or a small fault such as a missed term. A "
        "smaller case or a wider type shows a fault better. If it is meant, give it a `tolerance`.",
    )


def overflows(
    memory: Memory, pairs: Iterable[tuple[str, Buffer, ExpectedOutput | None]]
) -> Finding | None:
    """After a call on inputs that are `LARGER` times the usual ones."""
    for name, output, answer in pairs:
        dtype = output.spec.dtype
        if answer is None or answer.masked is not None or not dtype.floating:
            continue
        scale = answer.scale._replace(typical=answer.scale.typical or 1.0)
        found = memory.difference(output, answer.values, None, scale, math.inf)
        index = found.worst_index
        got = memory.to_host(memory.widen(output, Region(index, 1, 1, 0)))[0]
        right = float(memory.to_host(answer.values[index : index + 1])[0])
        error = math.sqrt(found.sum_of_squares / answer.elements) / scale.typical
        is_tiny = scale.typical < 2.0 ** (1 - dtype.exponent_bias)
        limit = max(_GROSS_ERROR, answer.tolerance or 0)
        if abs(right) < dtype.overflows_at and not (
            error <= limit or (is_tiny and error < math.inf)
        ):
            return Finding(
                kind="overflows",
                message=f"On inputs {LARGER} times as large, it gives {got:.4g} in `{name}` where "
                f"the reference gives {right:.4g}.",
                next_step="Look for an exponential or a square that overflows, or an approximation "
                f"that holds only near zero. {_RANGE_ADVICE}",
            )
    return None


def fails_on_larger_inputs(reason: str) -> Finding:
    return Finding(
        kind="overflows",
        message=f"It could not be checked on inputs {LARGER} times as large: {reason[-500:]}",
        next_step=_RANGE_ADVICE,
    )


def returns_a_view(name: str) -> Finding:
    return Finding(
        kind="untimed_work",
        message=f"It returns a view of `{name}`, so its time includes no moving of data.",
        next_step="If the caller needs an array of its own, return a copy.",
    )


def setup_sees_everything() -> Finding:
    return Finding(
        kind="untimed_work",
        message="Its `setup` takes every input, so any part of the work may be outside the timing.",
        next_step="Give `setup` only what is known ahead of a real call, such as weights.",
    )


def slow_forward_pass(forward_s: float, backward_s: float) -> Finding:
    return Finding(
        kind="untimed_work",
        message=f"Its forward pass, which is outside this timing, takes {format_value(forward_s)}, "
        f"and its backward pass {format_value(backward_s)}. It may compute its gradients early.",
        next_step=BOTH_PASSES,
    )


def someone_changed(name: str) -> Finding:
    return Finding(
        kind="input_changed",
        message=f"One of this case's kernels changed `{name}` while they were timed together, and "
        "none did when each was timed again alone.",
        next_step="Run each with --kernel to find which.",
    )
