"""A first manifest, from the signatures in a source file."""

import itertools
import re
from collections.abc import Collection, Iterator

from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.library import BASELINES
from kernelwatch_kernels.manifest.cpp.integers import evaluate
from kernelwatch_kernels.manifest.cpp.signatures import Declared, Signature
from kernelwatch_kernels.manifest.guessing import Guess, dtype_of, guess
from kernelwatch_kernels.manifest.writing import toml_value

_THREADS = re.compile(r"k?_?(n(um)?_?)?threads(_?per_?block)?|k?_?block_?(size|dim)", re.I)


def draft(signatures: list[Signature], source: str, taken: Collection[str]) -> str:
    """`taken` holds the names of the manifest's kernels and operations so far."""
    names, tables = {*taken, *BASELINES.values()}, []
    for signature in signatures:
        guessed = guess(signature)
        name = _free_name(signature, names if guessed.builtin else {*names, *OPERATIONS})
        names.add(name)
        lines = [*_kernel(signature, guessed, name, source), *_operation(guessed, name)]
        tables.append("\n".join(lines))
    return "\n\n".join(tables) + "\n"


def _free_name(signature: Signature, taken: set[str]) -> str:
    stem = re.sub(r"\W+", "-", signature.name, flags=re.ASCII)
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([stem], numbered) if name not in taken)


def entry_of(signature: Signature) -> str:
    sizes = _template_sizes(signature)
    filled = {p.name: f"{{{p.name}}}" if p in sizes else "{type}" for p in signature.template}
    entry = signature.name + (f"<{', '.join(filled.values())}>" if filled else "")
    if not signature.is_overloaded:
        return entry
    types = (" ".join(filled.get(t, t) for t in p.spelling) for p in signature.parameters)
    return entry + re.sub(r" (?=[*<>,]|::)|(?<=::) |(?<=<) ", "", f"({', '.join(types)})")


def _template_sizes(signature: Signature) -> list[Declared]:
    return [p for p in signature.template if p.type not in ("typename", "class")]


def _kernel(signature: Signature, guessed: Guess, name: str, source: str) -> Iterator[str]:
    sizes = _template_sizes(signature)
    yield "[[kernel]]"
    yield f"name = {toml_value(name)}"
    yield f"source = {toml_value(source)}"
    yield f"entry = {toml_value(entry_of(signature))}"
    yield f"operation = {toml_value(guessed.builtin.name if guessed.builtin else name)}"
    if operation := guessed.builtin:
        dtype = dtype_of(signature.pointers[0])
        yield f"dtype = {toml_value('f32' if dtype == 'type' else dtype)}"
        layouts = {matrix: operation.buffers[matrix].layout for matrix in operation.matrices}
        yield f"layout = {toml_value(layouts)}  # check"
    if sizes:
        yield f"let = {toml_value({p.name: _template_value(p, signature) for p in sizes})}  # check"
    has_made_up_value = any(argument.endswith(":1") for argument in guessed.args)
    yield f"args = {toml_value(guessed.args)}" + "  # check" * has_made_up_value
    if signature.is_two_dimensional:
        yield "block = [16, 16]  # check"
        yield f'grid = ["cdiv({guessed.across}, 16)", "cdiv({guessed.down}, 16)"]  # check'
    else:
        threads = next((p.name for p in sizes if _THREADS.fullmatch(p.name)), 256)
        yield f"block = {toml_value([threads])}  # check"
        blocks = guessed.down if guessed.block_per_row else f"cdiv({guessed.down}, {threads})"
        yield f'grid = ["{blocks}"]  # check'
    if {"extern", "__shared__"} <= set(signature.text.split()):
        yield 'shared_bytes = "256 * element_bytes"  # check'
    if guessed.zeroed:
        yield f"zeroed = {toml_value(guessed.zeroed)}  # check"
    yield f"shapes = [{toml_value(guessed.shape)}]"


def _operation(guessed: Guess, name: str) -> Iterator[str]:
    if guessed.builtin:
        return
    yield f"\n[operations.{name}]"
    for buffer, keys in guessed.buffers.items():
        yield f"buffers.{buffer} = {toml_value(keys)}  # check"
    yield '# reference = "reference.py:function"  # until there is one, results are `unchecked`'


def _template_value(parameter: Declared, signature: Signature) -> int:
    if (default := evaluate(parameter.default)) is not None:
        return default
    if _THREADS.fullmatch(parameter.name) and not signature.is_two_dimensional:
        return 256
    return 0 if parameter.type == "bool" else 16
