"""The operations that a manifest can use: the built-in ones and its own."""

from collections.abc import Callable
from functools import partial

from kernelwatch.dtypes import CASE_DTYPES
from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.library import BASELINES
from kernelwatch_kernels.manifest.expressions import Expression, evaluate, names_in
from kernelwatch_kernels.manifest.project import Project
from kernelwatch_kernels.manifest.schema import KernelTable, OperationTable
from kernelwatch_kernels.operation import Numbers, Operation
from kernelwatch_kernels.spelling import unknown


def operations_of(project: Project) -> dict[str, Operation]:
    manifest = project.manifest
    operations = dict(OPERATIONS)
    for number, kernel in enumerate(manifest.kernel):
        key = f"manifest.kernel[{number}]"
        if kernel.operation not in (known := [*manifest.operations, *OPERATIONS]):
            raise InvalidInputError(
                f"{key}.operation", unknown("operation", kernel.operation, known)
            )
        if kernel.operation in OPERATIONS and kernel.name in BASELINES.values():
            raise InvalidInputError(f"{key}.name", f"{kernel.name!r} is the baseline's name")
    for name, table in manifest.operations.items():
        kernels = [kernel for kernel in manifest.kernel if kernel.operation == name]
        operations[name] = _declare(name, table, kernels)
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
    )


def _counter(expression: Expression | None) -> Callable[[Numbers], int] | None:
    return None if expression is None else partial(evaluate, expression)
