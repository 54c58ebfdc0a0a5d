"""A first manifest, guessed from the signatures in a source file."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.dtypes import DTYPES
from kernelwatch_kernels.manifest.signatures import Declared, Signature
from kernelwatch_kernels.operation import Operation

_TYPES = {dtype.c_type: name for name, dtype in DTYPES.items()} | {
    **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)},
    "unsigned": "u32",
    "uint": "u32",
    "size_t": "u64",
    "unsigned long": "u64",
    "long": "i64",
    "ptrdiff_t": "i64",
    "char": "i8",
    "half": "f16",
    "nv_bfloat16": "bf16",
    "float4": "f32",
    "float2": "f32",
    "double2": "f64",
    "half2": "f16",
    "__half2": "f16",
}
_WORDS = {
    "gemv": "gemv|mat_?vec|matrix_?vec",
    "gemm": "gemm|mat_?mul|matrix_?mul",
    "transpose": "transpos",
    "pivot_update": "pivot",
}
_SYNONYMS = {
    "m": "m|.*rows?|height",
    "n": "n|.*cols?|width",
    "k": "k",
    "rows": "m|.*rows?|height",
    "cols": "n|.*cols?|width",
}


@dataclass(frozen=True)
class _Guess:
    operation: str
    args: list[str]
    across: str
    """How many threads the grid needs in x."""
    down: str
    shape: dict[str, int]
    buffers: tuple[str, ...] = ()


def draft(signatures: list[Signature], source: str) -> str:
    names = [signature.name.replace("::", "-") for signature in signatures]
    tables = [
        "\n".join(_tables(signature, name, source))
        for signature, name in zip(signatures, names, strict=True)
    ]
    return "\n\n".join(tables) + "\n"


def _tables(signature: Signature, name: str, source: str) -> Iterator[str]:
    guess = _builtin(signature) or _own(signature, name)
    sizes = [p for p in signature.template if p.type not in ("typename", "class")]
    instance = ", ".join(f"{{{p.name}}}" if p in sizes else "{type}" for p in signature.template)
    yield "[[kernel]]"
    yield f"name = {json.dumps(name)}"
    yield f"source = {json.dumps(source, ensure_ascii=False)}"
    yield f"entry = {json.dumps(signature.name + (f'<{instance}>' if instance else ''))}"
    yield f"operation = {json.dumps(guess.operation)}"
    if not guess.buffers:
        operation = OPERATIONS[guess.operation]
        dtype = next(_dtype(p) for p in signature.parameters if p.pointer)
        yield f"dtype = {json.dumps(dtype if dtype in operation.dtypes else 'f32')}"
        layouts = {matrix: operation.buffers[matrix].layout for matrix in operation.matrices}
        yield f"layout = {_inline(layouts)}  # check"
    if sizes:
        yield f"let = {_inline({p.name: _template_value(p) for p in sizes})}  # check"
    yield f"args = {json.dumps(guess.args)}"
    if signature.body & {"blockIdx.y", "threadIdx.y"}:
        yield "block = [16, 16]  # check"
        yield f'grid = ["cdiv({guess.across}, 16)", "cdiv({guess.down}, 16)"]  # check'
    else:
        yield "block = [256]  # check"
        yield f'grid = ["cdiv({guess.down}, 256)"]  # check'
    if signature.body >= {"extern", "__shared__"}:
        yield 'shared_bytes = "256 * element_bytes"  # check'
    yield f"shapes = [{_inline(guess.shape)}]"
    if guess.buffers:
        yield f"\n[operations.{name}]"
        yield from guess.buffers
        yield '# reference = "reference.py:function"  # until there is one, results are `unchecked`'


def _builtin(signature: Signature) -> _Guess | None:
    """When the name suggests a built-in operation and the parameters fit it."""
    named = (name for name, words in _WORDS.items() if re.search(words, signature.name, re.I))
    operation = OPERATIONS.get(next(named, ""))
    pointers = [p for p in signature.parameters if p.pointer]
    if operation is None or (buffers := _match_buffers(signature, operation)) is None:
        return None
    args, free = [], list(operation.dimensions)
    for parameter in signature.parameters:
        word, dtype = parameter.name.lower(), _dtype(parameter)
        if parameter.pointer:
            args.append(buffers[pointers.index(parameter)])
        elif word in operation.scalars:
            args.append(f"{dtype}:{word}")
        elif dtype[0] in "iu" and free:
            size = next((d for d in free if re.fullmatch(_SYNONYMS[d], word)), free[0])
            free.remove(size)
            args.append(f"{dtype}:{size}")
        else:
            return None
    down, across = operation.dimensions[:2]
    return _Guess(operation.name, args, across, down, dict.fromkeys(operation.dimensions, 1024))


def _match_buffers(signature: Signature, operation: Operation) -> list[str] | None:
    """By name where all names agree, and otherwise in order, with the output placed by `const`."""
    wanted, pointers = list(operation.buffers), [p for p in signature.parameters if p.pointer]
    if len(pointers) == len(wanted) - 1 and operation.name == "gemv":
        wanted.remove("out" if any(p.name == "beta" for p in signature.parameters) else "y")
    if len(pointers) != len(wanted):
        return None
    by_name = {name.lower(): name for name in wanted}
    if {p.name.lower() for p in pointers} == set(by_name):
        return [by_name[p.name.lower()] for p in pointers]
    output = next((name for name in wanted if operation.buffers[name].role != "in"), "y")
    wanted.remove(output)
    wanted.insert(pointers.index(_outputs(pointers)[-1]), output)
    return wanted


def _own(signature: Signature, name: str) -> _Guess:
    parameters = signature.parameters
    pointers = [p for p in parameters if p.pointer]
    sizes = [p.name or "n" for p in parameters if not p.pointer and _dtype(p)[0] in "iu"] or ["n"]
    args, buffers = [], []
    for number, parameter in enumerate(parameters):
        dtype, word = (
            _dtype(parameter),
            parameter.name or (f"buffer{number}" if parameter.pointer else "n"),
        )
        if parameter.pointer:
            role = {"role": "out"} if parameter in _outputs(pointers) else {}
            buffers.append(
                f"buffers.{word} = {_inline({'dtype': dtype, 'shape': sizes[:3], **role})}  # check"
            )
        args.append(word if parameter.pointer else f"{dtype}:{word if dtype[0] in 'iu' else 1}")
    length = {1: 2**20, 2: 1024}.get(len(sizes), 64)
    down = sizes[0] if len(sizes) < 3 else " * ".join(sizes[:2])
    return _Guess(name, args, sizes[:2][-1], down, dict.fromkeys(sizes, length), tuple(buffers))


def _outputs(pointers: list[Declared]) -> list[Declared]:
    writable = [p for p in pointers if not p.const]
    if 0 < len(writable) < len(pointers):
        return writable
    return [
        p for p in pointers if re.search("out|odata|dst|dest|result", p.name, re.I)
    ] or pointers[-1:]


def _dtype(parameter: Declared) -> str:
    """A type that is not known is taken for a template's, or a typedef of the case's."""
    return _TYPES.get(parameter.type) or _TYPES.get(parameter.type.removesuffix(" int"), "type")


def _template_value(parameter: Declared) -> int:
    if parameter.default and parameter.default.isdecimal():
        return int(parameter.default)
    return int(parameter.default == "true") if parameter.type == "bool" else 16


def _inline(table: Mapping[str, object]) -> str:
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in table.items()) + " }"
