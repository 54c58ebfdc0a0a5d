"""The state of one contender while its case is measured."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from kernelwatch.wire.evidence import Accuracy
from kernelwatch_kernels.invocations import Contender, Skip
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend, Compiled, Runner
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.workspace import Workspace


@dataclass(eq=False)
class Trial:
    """The measurements and verdicts of one contender so far."""

    number: int
    contender: Contender
    skipped: str | None = None
    failure: KernelError | None = None
    unchecked: str | None = None
    """Why its values were not compared with a reference."""
    compiled: Compiled = field(default_factory=Compiled)
    loaded: "LoadedKernel | None" = None
    accuracy: Accuracy | None = None
    first_call_s: float | None = None
    samples: list[float] = field(default_factory=list)
    host_samples: list[float] = field(default_factory=list)
    warm_s: float | None = None
    host_bound: bool = False
    spent_s: float = 0.0

    def __post_init__(self) -> None:
        if isinstance(self.contender.invocation, Skip):
            self.skipped = self.contender.invocation.reason

    @property
    def active(self) -> bool:
        return self.skipped is None and self.failure is None


class LoadedKernel:
    """A contender on the device, with its buffers."""

    def __init__(self, contender: Contender, workspace: Workspace, backend: Backend) -> None:
        self._backend, self._memory = backend, backend.memory
        self.buffers: Mapping[str, Buffer] = workspace.bind(contender)
        self._outputs = list(workspace.outputs.values())
        self._starts = {workspace.outputs[n]: b for n, b in workspace.starts(contender).items()}
        self._scratch = [b for b in self.buffers.values() if b.spec.role == "scratch"]
        self._zeroed = [self.buffers[name] for name in contender.zeroed]
        began = time.perf_counter()
        self.runner: Runner = backend.load(contender, self.buffers)
        self.load_s = time.perf_counter() - began

    def call(self) -> None:
        # Zeroing is timed, because real use of the kernel must pay for it too.
        for buffer in self._zeroed:
            self._memory.zero(buffer)
        self.runner.call()

    def restore(self) -> None:
        """Undo the last call's in-place updates."""
        for output, start in self._starts.items():
            if start is not None:
                self._memory.copy(output, start)

    def reset(self) -> None:
        """Poison the outputs, so that an earlier call's result cannot pass for this one's."""
        for buffer in (*self._outputs, *self._scratch):
            self._memory.poison(buffer)
        self.restore()
        self.runner.stage()

    def reset_and_run(self) -> float:
        """Returns how long the call took by the host's clock."""
        self.reset()
        self._backend.synchronize()
        began = time.perf_counter()
        self.call()
        self._backend.synchronize()
        elapsed = time.perf_counter() - began
        self.runner.collect()
        return elapsed

    def checksums(self) -> list[Array]:
        return [self._memory.checksum(output) for output in self._outputs]

    def outputs_differ_from(self, earlier: list[Array]) -> bool:
        pairs = zip(earlier, self.checksums(), strict=True)
        return not all(np.array_equal(*map(self._memory.to_host, pair)) for pair in pairs)
