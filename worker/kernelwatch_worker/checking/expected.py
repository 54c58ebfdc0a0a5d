"""What an output should hold."""

import math
from dataclasses import dataclass, field

from kernelwatch_kernels.operation import Array
from kernelwatch_worker.checking.scales import sample_of, scale_of
from kernelwatch_worker.measuring.backend import Memory, Scale


@dataclass
class ExpectedOutput:
    memory: Memory
    values: Array
    """In float64, flattened in the output's memory order."""
    masked: Array | None = None
    """A host array that marks elements whose value does not matter. `values` is zero there."""
    is_even: bool = False
    """Its elements are known to be of one size, so no part needs a scale of its own."""
    shape: tuple[int, ...] | None = None
    """Where no buffer declares it."""
    own_dtype: str | None = None
    """The type that the reference returns when its inputs are not widened."""
    own_error: float | None = None
    """The error that the reference has then."""
    tolerance: float | None = None
    """In place of the default for the case's types."""
    worst_element: float = 0.0
    """The largest relative error that the reference itself has in the kernel's precision."""
    noise: float = 1e-12
    """The rounding error of `values`, as a share of the typical one."""
    elements: int = field(init=False)
    sample: Array = field(init=False, default=None)
    scale: Scale = field(init=False)

    def __post_init__(self) -> None:
        self.elements = self.values.size - (0 if self.masked is None else int(self.masked.sum()))
        self.scale = Scale(math.sqrt(self.memory.sum_of_squares(self.values) / self.elements))
        if not self.is_even:
            self.sample = sample_of(self.memory, self.values)
            self.scale = scale_of(self.scale.typical, self.sample)


Expected = dict[str, ExpectedOutput]
