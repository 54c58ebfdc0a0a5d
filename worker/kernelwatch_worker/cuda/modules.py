"""Loads compiled code on the GPU."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from cupy.cuda.function import Module

from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_worker.compiling.binary import Binary
from kernelwatch_worker.compiling.compiler import compile_unit


def load_module(binary: Binary) -> Any:
    module = Module()
    module.load(binary.image)
    return module


class Kernels:
    """Our own kernels, whose integer parameters are all 64 bits wide."""

    def __init__(self, binary: Binary) -> None:
        module = load_module(binary)
        # Load all now: lazy loading may synchronise, which would block behind the timer's gate.
        self._functions = {
            name: module.get_function(e.symbol) for name, e in binary.entries.items()
        }

    def launcher(self, entry: str, blocks: int, threads: int, *values: Any) -> Callable[[], None]:
        function = self._functions[entry]
        arguments = tuple(np.int64(value) if isinstance(value, int) else value for value in values)
        return lambda: function((blocks,), (threads,), arguments)


def compile_own(name: str, entries: Sequence[str], sm: int) -> Binary:
    """`name` is a .cu file in this folder."""
    text = Path(__file__).with_name(name).read_text("utf-8")
    sources = SourceSet(name, {name: text}, {name: hashlib.sha256(text.encode()).hexdigest()})
    return compile_unit(Unit(sources, tuple(entries)), sm)
