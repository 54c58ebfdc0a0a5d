"""Expected outputs in float64, flattened in each output's memory order."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from kernelwatch_kernels.invocations import Contender, PythonFunction
from kernelwatch_kernels.operation import Array, Reference
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Memory, Region
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.user_code import load_function, name_outputs, named_arguments
from kernelwatch_worker.measuring.workspace import Workspace, widen_whole

_PIECE_BYTES = 128 * 2**20
# Pieces in memory at once: an input's, the result's, and the arithmetic's temporaries.
_PIECES_ALIVE = 5


def compute_expected(workspace: Workspace, contender: Contender) -> Expected | None:
    """None unless the reference is a function."""
    problem, reference = contender.problem, contender.reference
    workspace.restore(None)
    if problem.operation.builtin:
        return run_builtin_reference(problem, workspace.inputs, workspace.outputs, workspace.memory)
    if not isinstance(reference, PythonFunction):
        return None
    if problem.operation.arrays != "torch":
        return _run_numpy_reference(reference, problem, workspace)
    from kernelwatch_worker.pytorch.references import run_torch_reference

    return run_torch_reference(reference, problem, workspace)


def checking_bytes(problem: Problem) -> int:
    """The device memory that a case takes, beyond its kernels' own scratch buffers."""
    specs = problem.buffers.values()
    held = sum(spec.bytes * (2 if spec.role == "inout" else 1) for spec in specs)
    held += sum(2 * spec.bytes for spec in specs if spec.init == "sorted")
    held += sum(8 * spec.elements for spec in specs if spec.is_output)
    reference = problem.operation.reference
    if reference is None:
        return held + 8 * max((spec.elements for spec in specs), default=0)
    axes = _split_axes(problem, reference)
    share = _piece_length(problem, reference) / problem.integers[reference.split]
    pieces = max(8 * spec.elements * share for spec in specs if spec.name in axes)
    whole = sum(8 * spec.elements for spec in specs if spec.name not in axes)
    return held + whole + _PIECES_ALIVE * int(pieces)


def run_builtin_reference(
    problem: Problem, inputs: Mapping[str, Buffer], outputs: Mapping[str, Buffer], memory: Memory
) -> Expected:
    reference = problem.operation.reference
    assert reference is not None
    axes = _split_axes(problem, reference)
    expected = {name: memory.empty_float64(b.spec.elements) for name, b in outputs.items()}
    arrays = {n: b.shaped(widen_whole(memory, b)) for n, b in inputs.items() if n not in axes}
    total, step = problem.integers[reference.split], _piece_length(problem, reference)
    for start in range(0, total, step):
        stop = min(start + step, total)
        for name in inputs.keys() & axes:
            arrays[name] = _widen_piece(memory, inputs[name], axes[name], start, stop)
        for name, piece in reference.compute(arrays, problem.numbers).items():
            where = (slice(None),) * axes[name] + (slice(start, stop),)
            outputs[name].shaped(expected[name])[where] = piece
    return {name: ExpectedOutput(memory, values, is_even=True) for name, values in expected.items()}


def _run_numpy_reference(
    reference: PythonFunction, problem: Problem, workspace: Workspace
) -> Expected:
    """The function receives the inputs, dimensions and scalars that its parameters name."""
    function, outputs, memory = load_function(reference), workspace.outputs, workspace.memory
    offered: dict[str, Any] = dict(problem.named_values)
    for name, buffer in workspace.inputs.items():
        flat = widen_whole(memory, buffer) if buffer.spec.dtype.floating else buffer.flat
        # Promote narrow integers as C++ does. NumPy would sum a product of int8 matrices in int8.
        is_narrow = flat.dtype.kind in "iu" and flat.itemsize < 4
        offered[name] = buffer.shaped(
            memory.to_host(flat).astype("i4" if is_narrow else flat.dtype)
        )
    offered = named_arguments(function, offered)
    expected = {}
    for name, value in name_outputs(function(**offered), list(outputs)).items():
        spec, answer = outputs[name].spec, np.asarray(np.ma.filled(value, 0), np.float64)
        masked = np.broadcast_to(np.ma.getmask(value), answer.shape)
        if answer.squeeze().shape != tuple(size for size in spec.shape if size != 1):
            reason = f"returned shape {answer.shape} for `{name}`, whose shape is {spec.shape}"
            raise KernelError("exception", reason)
        if np.isnan(answer).any():
            reason = f"returned NaN in `{name}`; if the inputs do not suit it, give them a `range`"
            raise KernelError("exception", reason)
        if masked.all():
            raise KernelError("exception", f"masked all of `{name}`; make it a scratch buffer")
        order: Any = "F" if spec.layout == "col" else "C"
        answer, masked = (array.reshape(spec.shape).ravel(order) for array in (answer, masked))
        expected[name] = ExpectedOutput(
            memory, memory.from_host(answer), masked if masked.any() else None
        )
    return expected


def _split_axes(problem: Problem, reference: Reference) -> dict[str, int]:
    shapes = {name: table.shape for name, table in problem.operation.buffers.items()}
    return {
        n: shape.index(reference.split) for n, shape in shapes.items() if reference.split in shape
    }


def _piece_length(problem: Problem, reference: Reference) -> int:
    total = problem.integers[reference.split]
    widest = max(problem.buffers[name].elements for name in _split_axes(problem, reference))
    return max(1, min(total, _PIECE_BYTES // (8 * widest // total)))


def _widen_piece(memory: Memory, buffer: Buffer, axis: int, start: int, stop: int) -> Array:
    shape = buffer.spec.shape
    inner = math.prod(shape[:axis] if buffer.spec.layout == "col" else shape[axis + 1 :])
    pitch = shape[axis] * inner
    region = Region(start * inner, buffer.spec.elements // pitch, (stop - start) * inner, pitch)
    piece_shape = (*shape[:axis], stop - start, *shape[axis + 1 :])
    return buffer.shaped(memory.widen(buffer, region), piece_shape)
