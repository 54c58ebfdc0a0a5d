"""Built-in kernels whose launches are worked out in Python, where a manifest would not do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Skip
from kernelwatch_kernels.manifest.schema import (
    KernelTable,
    ScratchTable,
    StepTable,
    TensorMapTable,
)
from kernelwatch_kernels.problem import Problem


@dataclass
class Launches:
    """The keys of a `[[kernel]]` table for one case. Sources are named from the package's root."""

    steps: list[StepTable] = field(default_factory=list)
    scratch: dict[str, ScratchTable] = field(default_factory=dict)
    tensor_maps: dict[str, TensorMapTable] = field(default_factory=dict)
    defines: dict[str, str | int] = field(default_factory=dict)

    def add(self, step: StepTable) -> None:
        """After the first, each is a dependent launch, and must itself wait for what it reads."""
        self.steps.append(step.model_copy(update={"dependent_launch": bool(self.steps)}))

    def table(self, name: str, operation: str) -> KernelTable:
        return KernelTable(
            name=name,
            operation=operation,
            steps=self.steps,
            scratch=self.scratch,
            tensor_maps=self.tensor_maps,
            defines=self.defines,
        )


@dataclass(frozen=True)
class PlannedKernel:
    """It takes every dtype, math mode and layout of its operation."""

    name: str
    summary: str
    launches: Callable[[Problem, Hardware], Launches | Skip]
