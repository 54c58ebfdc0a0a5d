"""The operations that a manifest can use: the built-in ones and its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kernelwatch.dtypes import CASE_DTYPES
from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.library import BASELINES
from kernelwatch_kernels.manifest.expressions import Expression, evaluate, names_in
from kernelwatch_kernels.manifest.problems.definitions import (
    read_definition,
    read_workloads,
    shapes_of,
)
from kernelwatch_kernels.manifest.project import Project
from kernelwatch_kernels.manifest.schema import KernelTable, OperationTable
from kernelwatch_kernels.manifest.shapes import DEFAULT_SHAPE_SET
from kernelwatch_kernels.operation import Numbers, Operation
from kernelwatch_kernels.spelling import require_known, unknown


def operations_of(project: Project) -> dict[str, Operation]:
    manifest = project.manifest
    operations, known = dict(OPERATIONS), {**manifest.operations, **OPERATIONS}
    for number, kernel in enumerate(manifest.kernel):
        key = manifest.key_of(number)
        require_known(f"{key}.operation", "operation", [kernel.operation], known)
        if kernel.operation in OPERATIONS and kernel.name in BASELINES.values():
            raise InvalidInputError(f"{key}.name", f"{kernel.name!r} is the baseline's name")
    by_operation: dict[str, list[KernelTable]] = {name: [] for name in manifest.operations}
    for kernel in manifest.kernel:
        by_operation.get(kernel.operation, []).append(kernel)
    for name, table in manifest.operations.items():
        operations[name] = _declare(name, table, by_operation[name])
        if not table.buffers:
            operations[name] = _of_tensors(operations[name], table, by_operation[name], project)
    return operations


def _declare(name: str, table: OperationTable, kernels: list[KernelTable]) -> Operation:
    key = f"manifest.operations.{name}"
    if name in OPERATIONS:
        raise InvalidInputError(key, "is built in; use it as it is, or name yours otherwise")
    names = [kernel.name for kernel in kernels]
    reference_kernel = None if table.python_reference else table.reference
    for role, kernel_name in (("baseline", table.baseline), ("reference", reference_kernel)):
        if kernel_name is not None and kernel_name not in names:
            raise InvalidInputError(f"{key}.{role}", unknown("kernel", kernel_name, names))
    sizes = [size for buffer in table.buffers.values() for size in buffer.shape]
    generic = any(buffer.dtype in ("type", "acc") for buffer in table.buffers.values())
    of_kernels = {dtype for kernel in kernels for dtype in kernel.dtype or ["f32"]}
    dtypes = table.dtype or sorted(of_kernels or ["f32"], key=("f32", *CASE_DTYPES).index)
    dimensions = dict.fromkeys(n for size in sizes for n in names_in(size) if n != "element_bytes")
    return Operation(
        name=name,
        summary=table.summary,
        dimensions=tuple(dimensions),
        buffers=table.buffers,
        dtypes=tuple(dtypes) if generic else (),
        shapes=table.shapes or ({} if dimensions else {"default": [{}]}),
        flops=_counter(table.flops),
        bytes=_counter(table.bytes),
        scalars=table.scalars,
        passes=tuple(dict.fromkeys(table.passes)),
        arrays=table.arrays if table.buffers else "torch",
        precision=table.precision,
    )


def _of_tensors(
    operation: Operation, table: OperationTable, kernels: list[KernelTable], project: Project
) -> Operation:
    """With no buffers to go by, its dimensions are the params that all its shapes have."""
    sets = dict(table.shapes)
    if table.problem and table.problem.endswith(".json") and not sets:
        path, workloads = project.problem_files(table.problem)[:2]
        definition = read_definition(path, project.sources[path])
        found = read_workloads(workloads, project.sources[workloads], definition)
        sets = {DEFAULT_SHAPE_SET: shapes_of(found, definition)}
    every_set = (each for owner in (sets, *(k.shapes for k in kernels)) for each in owner.values())
    shapes = [shape for each in every_set for shape in each]
    common = (name for name in next(iter(shapes), {}) if all(name in shape for shape in shapes))
    named = [*table.dtype, *(dtype for kernel in kernels for dtype in kernel.dtype)]
    named += [str(shape["dtype"]) for shape in shapes if shape.get("dtype") in CASE_DTYPES]
    return replace(
        operation,
        dimensions=tuple(n for n in common if n not in ("dtype", "math", "pass", *table.scalars)),
        dtypes=tuple(dict.fromkeys(table.dtype or named)),
        shapes=sets or ({} if shapes else {DEFAULT_SHAPE_SET: [{}]}),
    )


def _counter(expression: Expression | None) -> Callable[[Numbers], int] | None:
    return None if expression is None else partial(evaluate, expression)
