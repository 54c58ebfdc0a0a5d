"""An operation at one set of params: the sizes, costs and tolerance of a case."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kernelwatch.dtypes import DTYPES, PRECISIONS, DType, arithmetic_of, resolve_dtype
from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import ParamValue, canonical
from kernelwatch_kernels.manifest.expressions import ExpressionError, evaluate
from kernelwatch_kernels.manifest.schema import BufferTable, Layout, ScratchTable
from kernelwatch_kernels.operation import BufferSpec, Operation
from kernelwatch_kernels.params import complete_params, layouts_of

MAX_CASE_BYTES = 2**40
_MODES = ("dtype", "layout", "math", "pass")


@dataclass(frozen=True)
class Problem:
    operation: Operation
    params: dict[str, ParamValue]
    dtype: DType
    buffers: dict[str, BufferSpec]

    @cached_property
    def integers(self) -> dict[str, int]:
        """The names that a manifest's expressions may use."""
        return _integers(self.operation, self.params, self.dtype)

    @cached_property
    def scalars(self) -> dict[str, float]:
        return {name: float(self.params[name]) for name in self.operation.scalars}

    @property
    def numbers(self) -> dict[str, Any]:
        return {**self.integers, **self.scalars}

    @property
    def named_values(self) -> dict[str, Any]:
        """What a user's function may take by name, besides its inputs."""
        own = {name: value for name, value in self.params.items() if name not in _MODES}
        return {**own, **self.numbers}

    @property
    def outputs(self) -> list[str]:
        return [name for name, spec in self.buffers.items() if spec.is_output]

    @property
    def precision(self) -> str:
        if self.params.get("math") == "tf32":
            return "tf32"
        if self.operation.precision:
            return self.operation.precision
        inputs = (spec for spec in self.buffers.values() if spec.role == "in")
        operands = arithmetic_of((spec.dtype, spec.elements) for spec in inputs)
        return operands.name if operands and operands.size == 1 else self.dtype.name

    @cached_property
    def counts(self) -> Counts:
        flops, moved = self.operation.flops, self.operation.bytes
        passes = {"in": 1, "out": 1, "inout": 2, "scratch": 0}
        every_buffer_once = sum(spec.bytes * passes[spec.role] for spec in self.buffers.values())
        # No ceiling says anything about arithmetic on wide integers.
        dtypes = [spec.dtype for spec in self.buffers.values()]
        has_ceiling = self.operation.precision or PRECISIONS[self.precision] in dtypes
        has_ceiling = has_ceiling or any(dtype.floating for dtype in dtypes)
        return Counts(
            flops=flops(self.numbers) if flops else None,
            bytes=moved(self.numbers) if moved else every_buffer_once or None,
            written_bytes=sum(self.buffers[name].bytes for name in self.outputs),
            precision=self.precision if has_ceiling else None,
        )

    def default_tolerance(self, output: BufferSpec) -> float:
        reference = self.operation.reference
        if not output.dtype.floating or (reference and reference.depth is None):
            return 0.0
        terms = self.integers[reference.depth] if reference and reference.depth else 1
        # The rounding error of a plain running sum grows with the square root of its length.
        summed = self.dtype.accumulator
        rounding = 4 * summed.unit_roundoff * float(terms**0.5) if summed.floating else 0
        used = (PRECISIONS[self.precision], self.dtype)
        arithmetic = (dtype.sum_tolerance or dtype.tolerance for dtype in used)
        return max(*arithmetic, output.dtype.tolerance, rounding)


def make_problem(operation: Operation, given: Mapping[str, ParamValue], field: str) -> Problem:
    """Validates the params and adds defaults. Errors are reported against `field`."""
    operation = operation.in_dtype(given.get("dtype"))
    params = canonical(complete_params(operation, given, field))
    dtype = DTYPES[str(params["dtype"])] if operation.dtypes else _first_floating(operation)
    integers = _integers(operation, params, dtype)
    layouts = layouts_of(operation, str(params.get("layout", "row")))
    buffers = {}
    key = f"manifest.operations.{operation.name}"
    for name, table in operation.buffers.items():
        try:
            buffers[name] = size_buffer(name, table, dtype, integers, layouts.get(name, "row"))
        except ExpressionError as error:
            raise InvalidInputError(f"{key}.buffers.{name}", str(error)) from None
    if sum(spec.bytes for spec in buffers.values()) > MAX_CASE_BYTES:
        raise InvalidInputError(field, "its buffers come to over 1 TiB, which no GPU holds")
    problem = Problem(operation, params, dtype, buffers)
    for name, count in (("flops", operation.flops), ("bytes", operation.bytes)):
        try:
            if count and count(problem.numbers) < 0:
                raise ExpressionError("is below zero")
        except ExpressionError as error:
            raise InvalidInputError(f"{key}.{name}", str(error)) from None
    return problem


def size_buffer(
    name: str, table: ScratchTable, case: DType, integers: Mapping[str, int], layout: Layout = "row"
) -> BufferSpec:
    dtype = resolve_dtype(table.dtype, case)
    shape = tuple(evaluate(size, integers) for size in table.shape)
    if any(size < 1 for size in shape):
        raise ExpressionError(f"its shape is {list(shape)}, and every size must be at least 1")
    if not isinstance(table, BufferTable):
        return BufferSpec(name, dtype, shape, "scratch")
    init = table.init or ("uniform" if table.range or not dtype.floating else "normal")
    if not dtype.floating and init in ("normal", "unit"):
        raise ExpressionError(f"integers cannot be {init!r}; give a `range`")
    # Every bit of a packed element counts.
    top = dtype.integer_range.stop if dtype.packed > 1 else min(100, dtype.integer_range.stop)
    ends = table.range or (0, 1 if dtype.floating else top)
    low, high = (evaluate(end, integers) if isinstance(end, str) else end for end in ends)
    held = dtype.integer_range
    if low >= high or not (dtype.floating or held.start <= low < high <= held.stop):
        raise ExpressionError(f"its range, {low:g} up to {high:g}, is empty or beyond {dtype.name}")
    return BufferSpec(name, dtype, shape, table.role, layout, init, (low, high), table.tolerance)


def _integers(
    operation: Operation, params: Mapping[str, ParamValue], dtype: DType
) -> dict[str, int]:
    sizes = {k: v for k, v in params.items() if isinstance(v, int) and k not in operation.scalars}
    if operation.makes_tensors:
        sizes["backward"] = params.get("pass", "forward") != "forward"
        sizes.setdefault("forward", params.get("pass") != "backward")
    return {**sizes, "element_bytes": dtype.size}


def _first_floating(operation: Operation) -> DType:
    dtypes = (DTYPES[table.dtype] for table in operation.buffers.values())
    return next((dtype for dtype in dtypes if dtype.floating), DTYPES["f32"])
