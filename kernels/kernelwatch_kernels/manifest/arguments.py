"""A kernel's `args`."""

from collections import ChainMap
from collections.abc import Mapping

from kernelwatch.dtypes import BY_C_TYPE, DTYPES, DType, resolve_dtype
from kernelwatch_kernels.invocations import (
    Argument,
    BufferArgument,
    Member,
    NamedArgument,
    NullArgument,
    NumberArgument,
    StructArgument,
    TensorMapArgument,
)
from kernelwatch_kernels.manifest.expressions import evaluate_real
from kernelwatch_kernels.manifest.schema import KernelTable
from kernelwatch_kernels.manifest.scope import Scope
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_kernels.spelling import unknown

_TYPES = (*DTYPES, "type", "acc")
_MAX_BOX = 256


def bind_argument(
    text: str, key: str, kernel: KernelTable, buffers: Mapping[str, BufferSpec], scope: Scope
) -> Argument:
    text = text.strip()
    if text in kernel.tensor_maps and kernel.kind == "cuda":
        return _tensor_map(text, kernel, buffers, scope)
    if kernel.kind == "python" and _is_named(text, kernel, buffers, scope):
        return NamedArgument(text)
    if not text.startswith("{"):
        return _member(text, key, kernel, buffers, scope)
    if kernel.kind != "cuda":
        raise scope.error(key, 'only a kernel of kind "cuda" takes a struct')
    if not text.endswith("}") or "{" in text[1:]:
        raise scope.error(key, "write a struct as one flat list of members: '{i32:n, x}'")
    # An empty struct, such as a functor, takes one byte.
    parts = _split(text[1:-1].strip() or "u8:0")
    members = (_member(part, key, kernel, buffers, scope) for part in parts)
    return StructArgument(text, tuple(members))


def bind_constant(
    name: str, kernel: KernelTable, buffers: Mapping[str, BufferSpec], scope: Scope
) -> BufferArgument | NumberArgument | StructArgument:
    key = f"constants.{name}"
    value = bind_argument(kernel.constants[name], key, kernel, buffers, scope)
    if isinstance(value, NullArgument | NamedArgument | TensorMapArgument) or (
        isinstance(value, BufferArgument) and value.offset
    ):
        raise scope.error(key, "must be a whole buffer, a struct, or a number with its type")
    return value


def _is_named(
    text: str, kernel: KernelTable, buffers: Mapping[str, BufferSpec], scope: Scope
) -> bool:
    """What `inputs` and `setup` return is not known until they run."""
    problem = scope.problem
    if text in problem.named_values:
        return text not in problem.scalars and type(problem.named_values[text]) is not int
    is_open = problem.operation.makes_tensors or kernel.setup is not None
    is_taken = text == "null" or text in buffers or text in scope.names
    return is_open and text.isidentifier() and not is_taken


def _split(members: str) -> list[str]:
    """At the commas that no parentheses enclose."""
    parts, depth = [""], 0
    for character in members:
        depth += (character == "(") - (character == ")")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts]


def _member(
    text: str, key: str, kernel: KernelTable, buffers: Mapping[str, BufferSpec], scope: Scope
) -> Member:
    type_name, colon, expression = (part.strip() for part in text.partition(":"))
    if colon:
        type_name = BY_C_TYPE[type_name].name if type_name in BY_C_TYPE else type_name
        if type_name not in _TYPES:
            raise scope.error(key, unknown("type", type_name, _TYPES))
        return _number(text, resolve_dtype(type_name, scope.problem.dtype), expression, key, scope)
    if text in buffers:
        return BufferArgument(text)
    name, _, shift = (part.strip() for part in text.partition("+"))
    if name in buffers and kernel.kind != "python":
        offset, elements = scope.value(key, shift), buffers[name].elements
        if not 0 <= offset < elements:
            raise scope.error(
                key, f"points {offset:,} elements into {name}, which has {elements:,}"
            )
        return BufferArgument(name, offset)
    if text == "null" or (text == "stream" and kernel.kind == "host"):
        return NullArgument(text)
    is_scalar = text in scope.problem.scalars
    with scope.blaming(key):
        if not is_scalar and text not in scope.names:
            raise scope.error(key, unknown("buffer", text, buffers))
    if kernel.kind != "python":
        example = f"{'f32' if is_scalar else 'i32'}:{text}"
        raise scope.error(key, f"{text!r} is a number, so it needs its type, as {example!r}")
    return _number(text, DTYPES["f64" if is_scalar else "i64"], text, key, scope)


def _number(text: str, dtype: DType, expression: str, key: str, scope: Scope) -> NumberArgument:
    if dtype.floating:
        return NumberArgument(text, dtype, _real(dtype, expression, key, scope))
    if expression in scope.problem.scalars:
        if scope.problem.operation.whole_scalars:
            return NumberArgument(text, dtype, int(scope.problem.scalars[expression]))
        raise scope.error(key, f"{expression} is no integer; write 'f32:{expression}'")
    whole = scope.value(key, expression)
    if whole not in dtype.integer_range:
        raise scope.error(key, f"{expression} is {whole:,}, which overflows {dtype.name}")
    return NumberArgument(text, dtype, whole)


def _real(dtype: DType, expression: str, key: str, scope: Scope) -> float:
    scalars = scope.problem.scalars
    # A scalar's name need not be one in Python: `lambda`.
    if expression in scalars:
        value = scalars[expression]
    else:
        with scope.blaming(key):
            value = evaluate_real(expression, ChainMap(scalars, scope.names))  # type: ignore[arg-type]
    if abs(value) >= dtype.overflows_at:
        raise scope.error(key, f"{expression} is {value:g}, which overflows {dtype.name}")
    return value


def _tensor_map(
    name: str, kernel: KernelTable, buffers: Mapping[str, BufferSpec], scope: Scope
) -> TensorMapArgument:
    table, key = kernel.tensor_maps[name], f"tensor_maps.{name}"
    if table.buffer not in buffers:
        raise scope.error(f"{key}.buffer", unknown("buffer", table.buffer, buffers))
    box = tuple(scope.value(f"{key}.box", size) for size in table.box)
    if len(box) != len(buffers[table.buffer].shape) or not all(0 < n <= _MAX_BOX for n in box):
        reason = f"needs a size from 1 to {_MAX_BOX} for each dimension of {table.buffer}"
        raise scope.error(f"{key}.box", reason)
    if table.round_to_tf32 and buffers[table.buffer].dtype.name != "f32":
        raise scope.error(f"{key}.round_to_tf32", f"is for f32, and {table.buffer} is not")
    return TensorMapArgument(name, table.buffer, box, table.swizzle, table.round_to_tf32)
