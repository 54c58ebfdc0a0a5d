"""The buffers of one case, which all its kernels share."""

import itertools
import math
import zlib
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import numpy as np

from kernelwatch_kernels.invocations import Contender, PythonFunction
from kernelwatch_kernels.library import Call
from kernelwatch_kernels.operation import Array, BufferSpec
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Memory, Region
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.made_inputs import call_inputs, stored_bytes, take_counts


class Workspace:
    def __init__(
        self,
        problem: Problem,
        memory: Memory,
        make: PythonFunction | None = None,
        *,
        guarded: bool = True,
    ) -> None:
        """`make` is the operation's `inputs`. A sanitizer needs no guards or checksums."""
        self.problem, self.memory, self._make, self._guarded = problem, memory, make, guarded
        self.seed = 0
        self.generation = 0
        """Rises whenever the inputs are written."""
        self.given_counts: Mapping[str, Any] = {}
        """What `inputs` said of the first set, which is the one that is timed."""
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
        self._made: dict[str, Buffer] = {}
        self._backups: dict[str, Buffer] = {}
        self._clobbered: Collection[str] = ()

    @property
    def has_random_inputs(self) -> bool:
        return any(buffer.spec.init not in ("zeros", "ones") for buffer in self.inputs.values())

    def allocate(self, spec: BufferSpec) -> Buffer:
        if self._guarded:
            return Buffer(spec, next(self._numbers), self._allocate_bytes)
        return Buffer.unguarded(spec, self._allocate_bytes(spec.bytes))

    def _allocate_bytes(self, size: int) -> Array:
        return self.memory.allocate(size)

    def refill(self, seed: int) -> None:
        """Poison the guard bands again, and generate the inputs for `seed`."""
        for buffer in {*self.buffers.values(), *self.inputs.values()}:
            self.memory.poison(buffer)
        if self._make and seed != self.seed:
            self._made = self._call_make(self._make, seed)
        self._fill_inputs(seed)
        self._accept_inputs()

    def vary(self, is_new: bool) -> None:
        """Rewrites the inputs, with values that no kernel has seen or with the same ones."""
        self.refill(self.seed + is_new)

    def enlarge(self, factor: float) -> bool:
        """Leaves alone the inputs that have a declared range. False if all have."""
        self.restore(None)
        free = [
            b for n, b in self.inputs.items() if b.spec.init == "normal" and n not in self._made
        ]
        return self._multiply([buffer for buffer in free if buffer.spec.dtype.size > 1], factor)

    def withhold_inputs(self) -> Call:
        """Puts other values in the inputs. The result queues the right ones, and never waits."""
        seed = self.seed
        self.restore(None)
        self._fill_inputs(seed - 1)
        for name in self._made:
            self.memory.zero(self.inputs[name])
        return partial(self._fill_inputs, seed)

    def restore(self, clobbers: Collection[str] | None) -> None:
        """Undoes the last call's writes to its inputs. The next call, if any, writes `clobbers`."""
        for name in self._clobbered:
            self.memory.copy(self.inputs[name], self._backups[name])
        self._clobbered = self._buffers_of(clobbers)
        for name in self._clobbered:
            if name not in self._backups:
                self._backups[name] = self._copy_of(self.inputs[name])

    def changed_input(self) -> str | None:
        changed = (
            name
            for name, was in self._checksums.items()
            if name not in self._clobbered and not np.array_equal(was, self._checksum(name))
        )
        return next(changed, None)

    def require_unchanged(self, verb: str) -> None:
        if changed := self.changed_input():
            advice = f'. If it is meant to, add clobbers = ["{changed.partition(".")[0]}"]'
            raise KernelError("input_changed", f"{verb} `{changed}`, which is an input{advice}")

    def input_at(self, address: int) -> str | None:
        places = ((n, self.memory.address(b.data), b.spec.bytes) for n, b in self.inputs.items())
        return next((name for name, start, size in places if 0 <= address - start < size), None)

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

    def _buffers_of(self, names: Collection[str] | None) -> Collection[str]:
        return names or ()

    def _copy_of(self, buffer: Buffer) -> Buffer:
        copy = Buffer.unguarded(buffer.spec, self._allocate_bytes(buffer.spec.bytes))
        self.memory.copy(copy, buffer)
        return copy

    def _multiply(self, buffers: Collection[Buffer], factor: float) -> bool:
        for buffer in buffers:
            self.memory.multiply(buffer, factor)
        self._accept_inputs()
        return bool(buffers)

    def _accept_inputs(self) -> None:
        self._backups, self._clobbered = {}, ()
        self._checksums = {name: self._checksum(name) for name in self.inputs if self._guarded}
        self.generation += 1

    def _call_make(self, make: PythonFunction, seed: int) -> dict[str, Buffer]:
        made = call_inputs(make, self.problem, self.memory.torch_device, seed)
        counts = take_counts(made)
        self.given_counts = self.given_counts if self.seed else counts
        for name in made.keys() - self.inputs.keys():
            reason = f"`inputs` returned `{name}`; the input buffers are {', '.join(self.inputs)}"
            raise KernelError("exception", reason)
        specs = {name: self.inputs[name].spec for name in made}
        return {
            name: Buffer.unguarded(spec, self.memory.from_host(stored_bytes(made[name], spec)))
            for name, spec in specs.items()
        }

    def _fill_inputs(self, seed: int) -> None:
        self.seed = seed
        for name, buffer in self.inputs.items():
            if name in self._made:
                self.memory.copy(buffer, self._made[name])
            else:
                self._fill(buffer, zlib.crc32(f"{seed}{name}".encode()))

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
