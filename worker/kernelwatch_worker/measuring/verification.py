"""Verifies one call: correct outputs, unchanged inputs, and intact guard bands."""

import copy
import itertools
import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.invocations import Contender
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Difference, Region
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.references import Expected, ExpectedOutput, run_builtin_reference
from kernelwatch_worker.measuring.workspace import Workspace

# The worst of a billion elements is about six times the typical error, so allow ten.
_ELEMENT_ALLOWANCE = 10


def verify(
    workspace: Workspace,
    contender: Contender,
    buffers: Mapping[str, Buffer],
    expected: Expected | None,
) -> Accuracy:
    """Raises if the kernel is wrong. With no `expected`, checks everything but the values."""
    for buffer in dict.fromkeys([*buffers.values(), *workspace.inputs.values()]):
        if overrun := buffer.overrun(workspace.memory.to_host):
            called = f"`{workspace.name_for(contender, buffer.spec.name)}`"
            raise KernelError("out_of_bounds", overrun.replace(f"`{buffer.spec.name}`", called))
    if changed := workspace.changed_input():
        raise KernelError("input_changed", f"changed `{changed}`, which is an input")
    accuracies = [
        _compare(workspace, contender, output, None if expected is None else expected[name])
        for name, output in workspace.outputs.items()
    ]
    return max(accuracies, key=lambda accuracy: accuracy.error or 0)


def matching_layout(workspace: Workspace, contender: Contender) -> str | None:
    """A hint, if the wrong output would be correct with other matrix layouts."""
    problem = workspace.problem
    matrices = [name for name in problem.operation.matrices if 1 not in problem.buffers[name].shape]
    for count in range(1, len(matrices) + 1):
        for names in itertools.combinations(matrices, count):
            inputs, outputs = (_flipped(b, names) for b in (workspace.inputs, workspace.outputs))
            expected = run_builtin_reference(problem, inputs, outputs, workspace.memory)
            try:
                for name, output in workspace.outputs.items():
                    _compare(workspace, contender, output, expected[name])
            except KernelError:
                continue
            layouts = {name: {**inputs, **outputs}[name].spec.layout for name in names}
            words = {"row": "row-major", "col": "column-major"}
            claims = " and ".join(f"{name} is {words[way]}" for name, way in layouts.items())
            keys = ", ".join(f'{name} = "{way}"' for name, way in layouts.items())
            return f"matches if {claims}: set layout = {{ {keys} }}"
    return None


def _flipped(buffers: Mapping[str, Buffer], names: tuple[str, ...]) -> dict[str, Buffer]:
    views = {name: copy.copy(buffer) for name, buffer in buffers.items()}
    for name in views.keys() & names:
        spec = views[name].spec
        views[name].spec = replace(spec, layout="col" if spec.layout == "row" else "row")
    return views


def _compare(
    workspace: Workspace, contender: Contender, output: Buffer, answer: ExpectedOutput | None
) -> Accuracy:
    problem, memory, spec = workspace.problem, workspace.memory, output.spec
    tolerance = problem.default_tolerance(spec)
    if contender.tolerance is not None and spec.dtype.floating:
        tolerance = contender.tolerance
    if spec.tolerance is not None:
        tolerance = spec.tolerance
    wanted, masked = answer or (None, None)
    elements = spec.elements
    if masked is not None:
        elements -= int(masked.sum())
        kept = memory.to_host(output.flat).copy()
        kept[masked] = 0
        output = output.with_data(memory.from_host(kept.view(np.uint8)))
    reference = problem.operation.reference
    typical = reference.typical(problem.numbers) if reference else 0.0
    if wanted is not None:
        typical = max(typical, math.sqrt(memory.sum_of_squares(wanted) / elements))
    typical = typical or 1.0
    start = workspace.starts(contender)[spec.name]
    found = memory.difference(output, wanted, start, typical, tolerance * _ELEMENT_ALLOWANCE)
    error = math.sqrt(found.sum_of_squares / elements) / typical
    accuracy = Accuracy()
    if wanted is not None:
        finite = [value if math.isfinite(value) else None for value in (error, found.worst)]
        accuracy = Accuracy(error=finite[0], worst_element=finite[1], tolerance=tolerance)
    # Written so that a NaN fails.
    if found.wrong == 0 and error <= tolerance:
        return accuracy
    name = workspace.name_for(contender, spec.name)
    worst = _worst_element(workspace, output, wanted, found, name)
    if found.unwritten and found.unwritten == found.wrong:
        extent = f"{found.unwritten:,} of the {elements:,} elements of `{name}`"
        message = f"left {extent} unwritten, such as {worst[0]}"
        if 2 * found.unwritten >= elements:
            message += f". See that `{name}`'s shape is right, and that the launch covers it"
        if start is None and not reference:
            message += '. If it reads them too, or is meant to leave them, set role = "inout"'
        raise KernelError("unwritten", message, accuracy)
    extent = f"{found.wrong:,} of {elements:,} elements are far off, and " * bool(found.wrong)
    message = f"`{name}` is wrong: {extent}{worst[0]} is {worst[1]:.7g}, not {worst[2]:.7g}"
    if math.isfinite(error):
        message += f" (relative error {error:.2g}, tolerance {tolerance:.2g})"
        if not spec.dtype.floating:
            if abs(worst[1] - worst[2]) <= 1:
                message += f". If it is rounded from floats, give `buffers.{name}` a `tolerance`"
        elif not found.wrong:
            message += ". If it is meant to round more than usual, give it a `tolerance`"
    elif math.isnan(worst[1]):
        message += (
            ". Outputs and scratch buffers start as NaN, as does the memory round every buffer: "
            "list a buffer that is added to under `zeroed`, or look for a read out of bounds"
        )
        if start is None and not reference:
            message += '. One that is updated in place needs role = "inout"'
    raise KernelError("wrong_answer", message, accuracy)


def _worst_element(
    workspace: Workspace, output: Buffer, wanted: Array | None, found: Difference, name: str
) -> tuple[str, float, float]:
    index, spec, to_host = found.worst_index, output.spec, workspace.memory.to_host
    got = to_host(workspace.memory.widen(output, Region(index, 1, 1, 0)))[0]
    right = math.nan if wanted is None else to_host(wanted[index : index + 1])[0]
    place = np.unravel_index(index, spec.shape, "F" if spec.layout == "col" else "C")
    return f"{name}[{', '.join(map(str, place))}]", float(got), float(right)
