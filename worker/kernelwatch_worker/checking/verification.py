"""Verifies one call: correct outputs, unchanged inputs, and intact guard bands."""

import copy
import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.checking import doubts
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.checking.references import run_builtin_reference
from kernelwatch_worker.checking.scales import wrong_part
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Memory, Region, Scale
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.loaded import Loaded

# The worst of a billion elements is about six times the typical error, so allow ten.
_ELEMENT_ALLOWANCE = 10
# Large values may not be masks, as a spectrum's peak is not. Then their rounding shows in the rest.
_SLACK_BESIDE_MASKS, _MAX_TOLERANCE_WITH_SLACK = 10, 1e-3
# An error beyond this is no matter of rounding.
_MAX_ROUNDING_ERROR = 0.05


def verify(
    loaded: Loaded, expected: Expected | None, *, advise: bool, on_doubt: Callable[[Finding], None]
) -> Accuracy:
    """Raises if the kernel is wrong. With no `expected`, checks everything but the values.

    `advise` is for a first call. Once a kernel has been right, its declaration is not at fault.
    """
    workspace = loaded.workspace
    for buffer in dict.fromkeys([*loaded.buffers.values(), *workspace.inputs.values()]):
        if overrun := buffer.overrun(workspace.memory.to_host):
            called = f"`{workspace.name_for(loaded.contender, buffer.spec.name)}`"
            raise KernelError("out_of_bounds", overrun.replace(f"`{buffer.spec.name}`", called))
    workspace.require_unchanged("changed")
    accuracies = []
    for name, output, answer in loaded.paired(expected):
        accuracies.append(_compare(loaded, name, output, answer, advise=advise))
        is_declared = output.spec.tolerance is not None or loaded.contender.tolerance is not None
        if (
            answer
            and not is_declared
            and (doubt := doubts.less_accurate(name, accuracies[-1], answer))
        ):
            on_doubt(doubt)
    return max(accuracies, key=lambda accuracy: accuracy.error or 0)


def matching_layout(loaded: Loaded) -> str | None:
    """A hint, if the wrong output would be correct with other matrix layouts."""
    workspace = loaded.workspace
    problem = workspace.problem
    matrices = [name for name in problem.operation.matrices if 1 not in problem.buffers[name].shape]
    for count in range(1, len(matrices) + 1):
        for names in itertools.combinations(matrices, count):
            inputs, outputs = (_flipped(b, names) for b in (workspace.inputs, workspace.outputs))
            expected = run_builtin_reference(problem, inputs, outputs, workspace.memory)
            try:
                for pair in loaded.paired(expected):
                    _compare(loaded, *pair, advise=False)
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


def _tolerance(loaded: Loaded, output: Buffer, answer: ExpectedOutput | None) -> float:
    contender, spec = loaded.contender, output.spec
    given = (
        spec.tolerance,
        contender.tolerance if spec.dtype.floating else None,
        answer.tolerance if answer else None,
        contender.problem.default_tolerance(spec),
    )
    return next(each for each in given if each is not None)


def _compare(
    loaded: Loaded, name: str, output: Buffer, answer: ExpectedOutput | None, *, advise: bool
) -> Accuracy:
    problem, memory, spec = loaded.contender.problem, loaded.workspace.memory, output.spec
    tolerance, start = _tolerance(loaded, output, answer), loaded.starts.get(name)
    wanted, elements = (answer.values, answer.elements) if answer else (None, spec.elements)
    if answer and answer.masked is not None:
        kept = memory.to_host(output.flat).copy()
        kept[answer.masked] = 0
        output = output.with_data(memory.from_host(kept.view(np.uint8)))
    reference = problem.operation.reference
    typical, masks_from = answer.scale if answer else Scale(0.0)
    if masks_from < math.inf and tolerance < _MAX_TOLERANCE_WITH_SLACK:
        typical *= _SLACK_BESIDE_MASKS
    typical = max(typical, reference.typical(problem.numbers) if reference else 0.0) or 1.0
    bound = max(tolerance * _ELEMENT_ALLOWANCE, answer.worst_element if answer else 0)
    found = memory.difference(output, wanted, start, Scale(typical, masks_from), bound)
    error = math.sqrt(found.sum_of_squares / elements) / typical
    accuracy = Accuracy()
    if wanted is not None:
        finite = [value if math.isfinite(value) else None for value in (error, found.worst)]
        accuracy = Accuracy(error=finite[0], worst_element=finite[1], tolerance=tolerance)
    name = loaded.workspace.name_for(loaded.contender, name)
    # Written so that a NaN fails.
    if found.wrong == 0 and error <= tolerance:
        if answer and not answer.is_even and spec.dtype.floating and tolerance:
            _compare_parts(memory, name, output, answer, tolerance, accuracy)
        return accuracy
    worst = _element(memory, output, wanted, found.worst_index, name)
    declared = advise and not problem.operation.makes_tensors
    if found.unwritten and found.unwritten == found.wrong:
        extent = f"{found.unwritten:,} of the {elements:,} elements of `{name}`"
        message = f"left {extent} unwritten, such as {worst[0]}"
        if declared and 2 * found.unwritten >= elements:
            message += f". See that `{name}`'s shape is right, and that the launch covers it"
        if declared and start is None and not reference:
            message += '. If it reads them too, or is meant to leave them, set role = "inout"'
        raise KernelError("unwritten", message, accuracy)
    extent = f"{found.wrong:,} of {elements:,} elements are far off, and " * bool(found.wrong)
    message = f"`{name}` is wrong: {extent}{worst[0]} is {worst[1]:.7g}, not {worst[2]:.7g}"
    if math.isfinite(error):
        message += f" (relative error {error:.2g}, tolerance {tolerance:.2g})"
        if not spec.dtype.floating:
            if declared and abs(worst[1] - worst[2]) <= 1:
                message += f". If it is rounded from floats, give `buffers.{name}` a `tolerance`"
        elif advise and not found.wrong and error < _MAX_ROUNDING_ERROR:
            message += ". If it is meant to round more than usual, give it a `tolerance`"
    elif declared and math.isnan(worst[1]):
        message += (
            ". Outputs and scratch buffers start as NaN, as does the memory round every buffer: "
            "list a buffer that is added to under `zeroed`, or look for a read out of bounds"
        )
        if start is None and not reference:
            message += '. One that is updated in place needs role = "inout"'
    raise KernelError("wrong_answer", message, accuracy)


def _compare_parts(
    memory: Memory,
    name: str,
    output: Buffer,
    answer: ExpectedOutput,
    tolerance: float,
    accuracy: Accuracy,
) -> None:
    bound = tolerance * _ELEMENT_ALLOWANCE
    if part := wrong_part(memory, output, answer.values, answer.scale, bound, answer.noise):
        place = _element(memory, output, answer.values, part.first_index, name)[0]
        kind = "columns" if part.is_column != (output.spec.layout == "col") else "rows"
        raise KernelError(
            "wrong_answer",
            f"`{name}` is wrong where it is small: {kind} with {part.elements:,} elements in all, "
            f"from {place} on, are off by {part.error:.0%} of their own size",
            accuracy,
        )


def _element(
    memory: Memory, output: Buffer, wanted: Array | None, index: int, name: str
) -> tuple[str, float, float]:
    spec = output.spec
    got = memory.to_host(memory.widen(output, Region(index, 1, 1, 0)))[0]
    right = math.nan if wanted is None else memory.to_host(wanted[index : index + 1])[0]
    place = np.unravel_index(index, spec.shape, "F" if spec.layout == "col" else "C")
    return f"{name}[{', '.join(map(str, place))}]" if place else name, float(got), float(right)
