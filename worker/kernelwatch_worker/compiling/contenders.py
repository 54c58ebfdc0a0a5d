"""Compiling a kernel, and holding the manifest's word against what the compiler found."""

import re
from collections.abc import Mapping

from kernelwatch.dtypes import DType
from kernelwatch_kernels.builtin import builtin_source_set
from kernelwatch_kernels.invocations import (
    POINTER_BYTES,
    Argument,
    BufferArgument,
    Contender,
    CudaInvocation,
    HostInvocation,
    LaunchStep,
    NumberArgument,
    StructArgument,
    TensorMapArgument,
    Unit,
)
from kernelwatch_kernels.library import LibraryKernel
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_kernels.spelling import unknown
from kernelwatch_worker.compiling.binary import Binary
from kernelwatch_worker.compiling.compiler import compile_library, compile_unit
from kernelwatch_worker.compiling.ptx import Parameter
from kernelwatch_worker.faults import KernelError

HOST_ENTRY = "kernelwatch_call"
TENSOR_MAP_BYTES = 128
_NOT_THEIRS = re.compile(r"kernelwatch_entry_|[_$]")


def compile_contender(contender: Contender, sm: int) -> dict[str, Binary]:
    """By source file, and empty for a kernel that has none to compile."""
    invocation, buffers = contender.invocation, {**contender.problem.buffers, **contender.scratch}
    if isinstance(invocation, HostInvocation):
        return {invocation.unit.sources.path: _compile_host(invocation, buffers, sm)}
    if isinstance(invocation, LibraryKernel) and invocation.launches:
        source, entries = invocation.launches
        return {source: compile_unit(Unit(builtin_source_set(source), entries), sm)}
    return _compile_cuda(invocation, buffers, sm) if isinstance(invocation, CudaInvocation) else {}


def _compile_cuda(
    invocation: CudaInvocation, buffers: Mapping[str, BufferSpec], sm: int
) -> dict[str, Binary]:
    binaries = {path: compile_unit(unit, sm) for path, unit in invocation.units.items()}
    for step in invocation.steps:
        _check_arguments(step, binaries[step.source])
    for name, value in invocation.constants.items():
        sizes = [b.constants[s] for b in binaries.values() if (s := constant_symbol(name, b))]
        if not sizes:
            known = [s for b in binaries.values() for s in b.constants if not _NOT_THEIRS.match(s)]
            raise KernelError("arguments", unknown("__constant__ or __device__", name, known))
        is_buffer = isinstance(value, BufferArgument)
        needed = buffers[value.text].bytes if is_buffer else _as_parameter(value).size
        reason = f"`{name}` holds {min(sizes):,} bytes, and `{value.text}` has {needed:,}"
        if not is_buffer and needed != min(sizes):
            raise KernelError("arguments", reason)
        if needed > min(sizes):
            raise KernelError("arguments", f"{reason}; skip such shapes with `require`")
    return binaries


def _compile_host(invocation: HostInvocation, buffers: Mapping[str, BufferSpec], sm: int) -> Binary:
    """The library's one entry takes the address of each value, and returns CUDA's last error."""
    values, dtypes = [], list[DType]()
    for number, argument in enumerate(invocation.arguments):
        if isinstance(argument, BufferArgument | NumberArgument):
            is_buffer = isinstance(argument, BufferArgument)
            dtype = (
                argument.dtype
                if isinstance(argument, NumberArgument)
                else buffers[argument.name].dtype
            )
            # int64_t and size_t are `long` on Linux, which a pointer to `long long` misfits.
            c_type = dtype.c_type.replace("long long", "long") + "*" * is_buffer
            values.append(f"*({c_type}*)values[{number}]")
            dtypes.append(dtype)
        else:
            values.append("nullptr")
    headers = sorted({dtype.header for dtype in dtypes if dtype.header})
    caller = "".join(f"#include <{header}>\n" for header in headers) + (
        'extern "C" __attribute__((visibility("default")))\n'
        f"const char* {HOST_ENTRY}(void** values) {{\n"
        f"    {invocation.unit.entries[0]}({', '.join(values)});\n"
        "    const cudaError_t error = cudaGetLastError();\n"
        "    return error == cudaSuccess ? nullptr : cudaGetErrorString(error);\n"
        "}\n"
    )
    return compile_library(invocation.unit, sm, caller)


def constant_symbol(name: str, binary: Binary) -> str | None:
    """In a namespace, or when static, the symbol holds each part of the name after its length."""
    *spaces, last = name.split("::")
    parts = [f"{len(part)}{part}" for part in (*spaces, last)]
    mangled = (
        symbol
        for symbol in binary.constants
        if symbol.endswith((parts[-1], f"{parts[-1]}E")) and all(part in symbol for part in parts)
    )
    return name if name in binary.constants else min(mangled, key=len, default=None)


def _check_arguments(step: LaunchStep, binary: Binary) -> None:
    if step.entry not in binary.entries:
        raise KernelError("compile", f"`{step.entry}` is not a __global__ function")
    parameters = binary.entries[step.entry].parameters
    if len(parameters) != len(step.arguments):
        raise KernelError(
            "arguments",
            f"`{step.entry}` takes {len(parameters)} arguments, "
            f"and `args` has {len(step.arguments)}",
        )
    for number, (argument, taken) in enumerate(zip(step.arguments, parameters, strict=True)):
        given = _as_parameter(argument)
        kinds = {given.floating, taken.floating}
        if given.size != taken.size or kinds == {True, False}:
            raise KernelError(
                "arguments",
                f"`{step.entry}` takes {_describe(taken)} as argument {number + 1}, "
                f"and {argument.text!r} is {_describe(given)}",
            )


def _as_parameter(argument: Argument) -> Parameter:
    if isinstance(argument, NumberArgument):
        return Parameter(size=argument.dtype.size, floating=argument.dtype.floating)
    if isinstance(argument, TensorMapArgument):
        return Parameter(size=TENSOR_MAP_BYTES, floating=None)
    if isinstance(argument, StructArgument):
        return Parameter(size=argument.layout[1], floating=None)
    return Parameter(size=POINTER_BYTES, floating=False)


def _describe(parameter: Parameter) -> str:
    if parameter.floating is None:
        return f"a value of {parameter.size} bytes"
    whole = "pointer or integer" if parameter.size == POINTER_BYTES else "integer"
    return f"a {8 * parameter.size}-bit {'float' if parameter.floating else whole}"
