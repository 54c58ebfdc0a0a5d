"""The buffers of one case, which all its kernels share."""

import itertools
import math
import zlib

import numpy as np

from kernelwatch_kernels.invocations import Contender
from kernelwatch_kernels.operation import Array, BufferSpec
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.measuring.backend import Memory, Region
from kernelwatch_worker.measuring.buffer import Buffer


class Workspace:
    def __init__(self, problem: Problem, memory: Memory) -> None:
        self.problem = problem
        self.memory = memory
        self.seed = 0
        self._numbers = itertools.count()
        self.buffers = {name: self.allocate(spec) for name, spec in problem.buffers.items()}
        # A buffer updated in place gets a second copy here, from which each call starts.
        self.inputs = {
            name: buffer if buffer.spec.role == "in" else self.allocate(buffer.spec)
            for name, buffer in self.buffers.items()
            if buffer.spec.role in ("in", "inout")
        }
        self.outputs = {name: b for name, b in self.buffers.items() if b.spec.is_output}
        self._checksums: dict[str, Array] = {}
        self._unit_scales: dict[tuple[str, int], float] = {}
        self._sorted: dict[str, dict[int, Buffer]] = {}

    def allocate(self, spec: BufferSpec) -> Buffer:
        return Buffer(spec, next(self._numbers), self.memory.allocate)

    def refill(self, seed: int) -> None:
        """Poison the guard bands again, and generate the inputs for `seed`."""
        for buffer in {*self.buffers.values(), *self.inputs.values()}:
            self.memory.poison(buffer)
        self.fill_inputs(seed)
        self._checksums = {name: self._checksum(name) for name in self.inputs}

    def fill_inputs(self, seed: int) -> None:
        self.seed = seed
        for name, buffer in self.inputs.items():
            self._fill(buffer, zlib.crc32(f"{seed}{name}".encode()))

    def changed_input(self) -> str | None:
        changed = (
            n for n, was in self._checksums.items() if not np.array_equal(was, self._checksum(n))
        )
        return next(changed, None)

    def bind(self, contender: Contender) -> dict[str, Buffer]:
        """The buffer behind each name that the kernel may use."""
        scratch = {name: self.allocate(spec) for name, spec in contender.scratch.items()}
        buffers = {**self.buffers, **scratch}
        if alias := self._output_alias(contender):
            buffers[alias[1]] = buffers[alias[0]]
        return buffers

    def starts(self, contender: Contender) -> dict[str, Buffer | None]:
        """What each output holds when a call begins: a copy of an input, or else poison."""
        starts = {name: self.inputs.get(name) for name in self.outputs}
        if self.problem.operation.scaled_by_beta:
            output, scaled = self.problem.operation.scaled_by_beta
            # A kernel that takes beta may read its output even when beta is zero.
            may_read = contender.takes_beta or self.problem.scalars["beta"] != 0
            starts[output] = self.inputs[scaled] if may_read else None
        return starts

    def name_for(self, contender: Contender, output: str) -> str:
        """An output as the kernel's own `args` name it."""
        alias = self._output_alias(contender)
        return alias[1] if alias and alias[0] == output else output

    def _output_alias(self, contender: Contender) -> tuple[str, str] | None:
        pair = self.problem.operation.scaled_by_beta
        takes_only_input = (
            pair and pair[1] in contender.buffers and pair[0] not in contender.buffers
        )
        return pair if takes_only_input else None

    def _checksum(self, name: str) -> Array:
        return self.memory.to_host(self.memory.checksum(self.inputs[name]))

    def _fill(self, buffer: Buffer, seed: int) -> None:
        spec = buffer.spec
        if spec.init == "uniform":
            self.memory.randomize(buffer, seed, False, spec.range[0], spec.range[1] - spec.range[0])
        elif spec.init == "sorted":
            self.memory.copy(buffer, self._sorted_copy(buffer, seed))
        elif spec.init in ("zeros", "ones"):
            self.memory.randomize(buffer, seed, False, float(spec.init == "ones"), 0)
        else:
            scale = self._unit_scale(buffer, seed) if spec.init == "unit" else 1
            self.memory.randomize(buffer, seed, True, 0, scale)

    def _sorted_copy(self, buffer: Buffer, seed: int) -> Buffer:
        """Cached like `_unit_scale`. Integers include both ends of the range, as CSR offsets do."""
        spec, memory = buffer.spec, self.memory
        kept = self._sorted.setdefault(spec.name, {})
        if seed not in kept:
            low, high = spec.range
            memory.randomize(buffer, seed, False, low, high - low)
            order = np.argsort(memory.to_host(widen_whole(memory, buffer)))
            values = memory.to_host(buffer.flat)[order]
            if not spec.dtype.floating:
                values[-1], values[0] = math.ceil(high) - 1, math.floor(low)
            kept[seed] = buffer.with_data(memory.from_host(values.view(np.uint8)))
        return kept[seed]

    def _unit_scale(self, buffer: Buffer, seed: int) -> float:
        """Cached, because computing it synchronises, which would block behind a closed gate."""
        key = (buffer.spec.name, seed)
        if key not in self._unit_scales:
            self.memory.randomize(buffer, seed, True, 0, 1)
            squares = self.memory.sum_of_squares(widen_whole(self.memory, buffer))
            self._unit_scales[key] = 1 / math.sqrt(squares)
        return self._unit_scales[key]


def widen_whole(memory: Memory, buffer: Buffer) -> Array:
    return memory.widen(buffer, Region(0, 1, buffer.spec.elements, 0))
