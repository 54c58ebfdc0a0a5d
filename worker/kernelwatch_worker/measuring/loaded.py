"""A contender on the device, with its buffers."""

import time
from collections.abc import Iterator, Mapping

import numpy as np

from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Counts
from kernelwatch_kernels.invocations import Contender, CudaInvocation, PythonInvocation
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.checking import doubts
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.checking.scales import odd_stride
from kernelwatch_worker.measuring.backend import Backend, Runner
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.patches import LIBRARIES
from kernelwatch_worker.measuring.workspace import Workspace

MAX_SPOILED = 1024


class Loaded:
    """For an operation that declares its buffers. pytorch/loaded.py has the other kind."""

    def __init__(self, contender: Contender, workspace: Workspace, backend: Backend) -> None:
        self.contender, self.workspace = contender, workspace
        self._backend, self._memory = backend, backend.memory
        self.buffers: Mapping[str, Buffer] = workspace.bind(contender)
        self.outputs = dict(workspace.outputs)
        self.starts = {n: b for n, b in workspace.starts(contender).items() if b is not None}
        self._scratch = [b for b in self.buffers.values() if b.spec.role == "scratch"]
        self._zeroed = [self.buffers[name] for name in contender.zeroed]
        began = time.perf_counter()
        self.runner = self._runner()
        self.load_s = time.perf_counter() - began
        self._staged_for = -1

    def _runner(self) -> Runner:
        return self._backend.load(self.contender, self.buffers)

    def call(self) -> None:
        # Zeroing is timed, because real use of the kernel must pay for it too.
        for buffer in self._zeroed:
            self._memory.zero(buffer)
        self.runner.call()

    def stage(self) -> None:
        """Once for each set of inputs."""
        if self._staged_for != self.workspace.generation:
            self._undo_writes()
            self.runner.stage()
            self._staged_for = self.workspace.generation

    def restore(self) -> None:
        """Undo the last call's in-place updates, and those of a warm-up in staging."""
        self.stage()
        self._undo_writes()
        self.runner.prepare()

    def _undo_writes(self) -> None:
        for name, start in self.starts.items():
            self._memory.copy(self.outputs[name], start)
        self.workspace.restore(self.contender.clobbers)

    def reset(self, *, finite: bool = False) -> None:
        """Overwrite the outputs, so that an earlier call's result cannot pass for this one's.

        With `finite`, a kernel cannot tell by their NaNs that this call is checked.
        """
        for buffer in (*self.outputs.values(), *self._scratch):
            self._memory.poison(buffer)
        for output in self.outputs.values() if finite else ():
            self._memory.spoil(output, 1)
        self.runner.spoil()
        if isinstance(self.contender.invocation, CudaInvocation):
            # A kernel may have written to a `__device__` variable that `constants` sets.
            self._staged_for = -1
        self.restore()

    def spoil(self) -> None:
        """Overwrite a few elements of each output, too quickly for a kernel to notice a pause."""
        self.collect()
        for output in self.outputs.values():
            self._memory.spoil(output, odd_stride(output.spec.elements, MAX_SPOILED))
        self.runner.spoil()

    def collect(self) -> None:
        """After a call, and before any check of it."""
        LIBRARIES.put_back()
        self.runner.collect()

    def reset_and_run(self) -> float:
        """Returns how long the call took by the host's clock."""
        self.reset()
        self._backend.synchronize()
        began = time.perf_counter()
        self.call()
        self._backend.synchronize()
        elapsed = time.perf_counter() - began
        self.collect()
        return elapsed

    def paired(
        self, expected: Expected | None
    ) -> Iterator[tuple[str, Buffer, ExpectedOutput | None]]:
        for name, output in self.outputs.items():
            yield name, output, expected[name] if expected else None

    def counts(self) -> Counts:
        return self.contender.problem.counts.model_copy(update=self.workspace.given_counts)

    def untimed_work(self) -> Iterator[Finding]:
        inputs = self.workspace.inputs
        for name in filter(None, map(self.workspace.input_at, self.runner.views())):
            if name not in self.contender.clobbers:
                yield doubts.returns_a_view(name)
                break
        invocation = self.contender.invocation
        has_setup = isinstance(invocation, PythonInvocation) and invocation.setup
        if has_setup and {name.partition(".")[0] for name in inputs} <= self.runner.setup_takes:
            yield doubts.setup_sees_everything()

    def untimed_forward_s(self) -> float | None:
        """One reading of the forward pass that comes before a backward pass that is timed alone."""
        return None

    def checksums(self) -> list[Array]:
        return [self._memory.checksum(output) for output in self.outputs.values()]

    def outputs_differ_from(self, earlier: list[Array]) -> bool:
        return not self.same(earlier, self.checksums())

    def same(self, first: list[Array], second: list[Array]) -> bool:
        pairs = zip(first, second, strict=False)
        equal = (np.array_equal(*map(self._memory.to_host, pair)) for pair in pairs)
        return len(first) == len(second) and all(equal)
