"""What a kernel's signature suggests about its operation, arguments and sizes."""

import itertools
import keyword
import re
from dataclasses import dataclass, field

from kernelwatch.dtypes import BY_C_TYPE
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.manifest.cpp.signatures import Declared, Signature
from kernelwatch_kernels.operation import Operation

_WORDS = {
    "gemv": "gemv|mat_?vec|matrix_?vec",
    "gemm": "gemm|mat_?mul|matrix_?mul",
    "transpose": "transpos",
    "pivot_update": "pivot",
}
_DOWN, _ACROSS = "m|.*rows?|height", "n|.*cols?|width"
_BLOCK = "blockIdx . x"
_SYNONYMS = {"m": _DOWN, "rows": _DOWN, "n": _ACROSS, "cols": _ACROSS, "k": "k"}


@dataclass(frozen=True)
class Guess:
    args: list[str]
    shape: dict[str, int]
    down: str
    across: str
    """The sizes that a two-dimensional grid covers in y and in x."""
    builtin: Operation | None = None
    buffers: dict[str, dict[str, object]] = field(default_factory=dict)
    """For an operation of its own."""
    zeroed: list[str] = field(default_factory=list)
    block_per_row: bool = False


def guess(signature: Signature) -> Guess:
    operation = _suggested_operation(signature)
    return (operation and _as_builtin(signature, operation)) or _as_its_own(signature)


def dtype_of(parameter: Declared) -> str:
    """A vector's is its element's. An unknown one is taken for a template's or a typedef's."""
    spellings = (parameter.type, parameter.type.removesuffix(" int"), parameter.type.rstrip("234"))
    return next((BY_C_TYPE[name].name for name in spellings if name in BY_C_TYPE), "type")


def _is_size(parameter: Declared) -> bool:
    return not parameter.pointer and dtype_of(parameter)[0] in "iu"


def _suggested_operation(signature: Signature) -> Operation | None:
    if {p.name.lower() for p in signature.parameters} >= set("abcmnk"):
        return OPERATIONS["gemm"]
    named = (name for name, words in _WORDS.items() if re.search(words, signature.name, re.I))
    return OPERATIONS.get(next(named, ""))


def _as_builtin(signature: Signature, operation: Operation) -> Guess | None:
    """None when the parameters do not fit the operation."""
    dtypes = {dtype_of(pointer) for pointer in signature.pointers}
    buffers = _match_buffers(signature, operation)
    if (
        buffers is None
        or len(dtypes) > 1
        or not dtypes <= {"type", *operation.dtypes} - operation.forms.keys()
    ):
        return None
    args, free = [], list(operation.dimensions)
    for parameter in signature.parameters:
        word, dtype = parameter.name.lower(), dtype_of(parameter)
        if parameter.pointer:
            args.append(buffers.pop(0))
        elif word in operation.scalars:
            args.append(f"{dtype}:{word}")
        elif word[:2] == "ld" and (matrix := operation.buffers.get(word[2:].upper())):
            args.append(f"{dtype}:{matrix.shape[0 if matrix.layout == 'col' else -1]}")
        elif _is_size(parameter) and free:
            size = next((d for d in free if re.fullmatch(_SYNONYMS[d], word)), free[0])
            free.remove(size)
            args.append(f"{dtype}:{size}")
        else:
            return None
    down, across = operation.dimensions[:2]
    return Guess(
        args,
        dict.fromkeys(operation.dimensions, 4096 if len(operation.dimensions) == 2 else 1024),
        down,
        across,
        operation,
    )


def _match_buffers(signature: Signature, operation: Operation) -> list[str] | None:
    """By name where all names agree, and otherwise in order, around the one that it writes."""
    wanted, pointers = list(operation.buffers), signature.pointers
    if len(pointers) == len(wanted) - 1 and operation.name == "gemv":
        wanted.remove("out" if any(p.name == "beta" for p in signature.parameters) else "y")
    if len(pointers) != len(wanted):
        return None
    by_name = {name.lower(): name for name in wanted}
    if {p.name.lower() for p in pointers} == set(by_name):
        return [by_name[p.name.lower()] for p in pointers]
    output = next((name for name in wanted if operation.buffers[name].role != "in"), "y")
    wanted.remove(output)
    wanted.insert(pointers.index(_outputs(signature)[-1]), output)
    return wanted


def _as_its_own(signature: Signature) -> Guess:
    sizes = [_manifest_name(p) for p in signature.parameters if _is_size(p)] or ["n"]
    extents = sizes * 2 if len(sizes) == 1 and signature.is_two_dimensional else sizes[:3]
    row, width = _row_and_width(signature)
    if width:
        height = [size for size in sizes if size != width][:2] or [
            "lines" if width == "rows" else "rows"
        ]
        sizes, extents = list(dict.fromkeys([*height, *sizes])), [*height, width]
    # An image's width is named first, and is the length of its rows.
    if not width and re.fullmatch(r"\w*width \w*height|w h", " ".join(extents[:2]), re.I):
        extents[:2] = extents[1::-1]
    args, buffers = [], dict[str, dict[str, object]]()
    for parameter in signature.parameters:
        dtype, name = dtype_of(parameter), _manifest_name(parameter)
        if parameter.pointer:
            in_place = parameter.name in (signature.assigned & signature.read) - signature.added_to
            role = (
                {"role": "inout" if in_place else "out"} if parameter in _outputs(signature) else {}
            )
            by_row = width and re.search(
                rf"\b{parameter.name} \[ {re.escape(row)} \]", signature.text
            )
            buffers[name] = {"dtype": dtype, "shape": extents[:-1] if by_row else extents, **role}
            args.append(name)
        else:
            args.append(f"{dtype}:{name if _is_size(parameter) else 1}")
    shape = dict.fromkeys(sizes, {1: 2**24, 2: 4096}.get(len(extents), 64))
    down, across = " * ".join(extents[:-1] or extents), extents[-1]
    zeroed = [_manifest_name(p) for p in _outputs(signature) if p.name in signature.added_to]
    is_whole_block = row == _BLOCK or f"{row} = {_BLOCK} ;" in signature.text.replace(",", ";")
    return Guess(
        args,
        shape,
        down,
        across,
        buffers=buffers,
        zeroed=zeroed,
        block_per_row=bool(width) and is_whole_block,
    )


def _row_and_width(signature: Signature) -> tuple[str, str | None]:
    """What the kernel derives from its block's number, and the size that it multiplies that by."""
    derived = re.findall(r"\b(\w+) = [^;=]*blockIdx \. x", signature.text)
    sizes = [] if signature.is_two_dimensional else filter(_is_size, signature.parameters)
    for size, row in itertools.product(sizes, [_BLOCK, *dict.fromkeys(derived)]):
        product = rf"\b({re.escape(row)} (\) )?\* {size.name}|{size.name} \* {re.escape(row)})\b"
        if re.search(product, signature.text):
            return row, _manifest_name(size)
    return _BLOCK, None


def _manifest_name(parameter: Declared) -> str:
    """Expressions and references are Python's syntax, where `in` and `lambda` are no names."""
    return parameter.name + "_" * keyword.iskeyword(parameter.name)


def _outputs(signature: Signature) -> list[Declared]:
    """Going by `const`, or else by what the body assigns to, or else by their names."""
    pointers = signature.pointers
    writable = [p for p in pointers if not p.const]
    if 0 < len(writable) < len(pointers):
        return writable
    written = [p for p in pointers if p.name in signature.assigned | signature.added_to]
    named = [p for p in pointers if re.search("out|odata|dst|dest|result", p.name, re.I)]
    return written or named or pointers[-1:]
