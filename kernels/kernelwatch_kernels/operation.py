"""An operation: its buffers, its FLOP and byte counts, and its reference."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from kernelwatch.dtypes import DType
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.library import LibraryKernel
from kernelwatch_kernels.manifest.schema import BufferTable, Layout, Role

Array = Any
"""A NumPy or a CuPy array."""
Numbers = Mapping[str, Any]
"""A case's dimensions and scalars, and its `element_bytes`."""


@dataclass(frozen=True)
class Reference:
    """A built-in operation in float64, written so that it runs on NumPy and on CuPy."""

    compute: Callable[[Mapping[str, Array], Numbers], Mapping[str, Array]]
    split: str
    """The dimension along which it is computed in pieces, which bounds the memory that it needs."""
    depth: str | None = None
    """The dimension that each output sums over. With none, the answer is exact."""
    typical: Callable[[Numbers], float] = lambda numbers: 0.0
    """A typical output's magnitude, so that one that is near zero by chance is judged fairly."""


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    dimensions: tuple[str, ...]
    buffers: Mapping[str, BufferTable]
    dtypes: tuple[str, ...]
    """The first is the default. Empty when every buffer has a type of its own."""
    shapes: Mapping[str, list[dict[str, ParamValue]]]
    flops: Callable[[Numbers], int] | None
    bytes: Callable[[Numbers], int] | None
    scalars: Mapping[str, float] = field(default_factory=dict)
    has_math: bool = False
    """In f32 it can use TF32, so `math` is one of its params."""
    reference: Reference | None = None
    scaled_by_beta: tuple[str, str] | None = None
    """The output, and the buffer that holds what `beta` multiplies."""
    library: tuple[LibraryKernel, ...] = ()
    passes: tuple[str, ...] = ()
    """If any, `pass` is one of its params."""
    arrays: str | None = None
    """`torch` if its reference takes tensors."""
    precision: str | None = None
    """In place of the one that its inputs' types imply."""
    whole_scalars: bool = False
    """Its arithmetic is in integers, so its scalars are too."""
    forms: Mapping[str, "Operation"] = field(default_factory=dict)
    """What takes its place for a dtype that has other buffers, as fp8 has scales."""

    def in_dtype(self, dtype: object) -> "Operation":
        return self.forms.get(str(dtype), self)

    @property
    def makes_tensors(self) -> bool:
        """Its `inputs` function alone says what it takes, and its reference what it gives."""
        return not self.buffers

    @property
    def builtin(self) -> bool:
        return self.reference is not None

    @property
    def matrices(self) -> list[str]:
        return [name for name, buffer in self.buffers.items() if len(buffer.shape) == 2]


@dataclass(frozen=True)
class BufferSpec:
    """A buffer of one case."""

    name: str
    dtype: DType
    shape: tuple[int, ...]
    role: Role
    layout: Layout = "row"
    init: str = "normal"
    range: tuple[float, float] = (0, 1)
    tolerance: float | None = None

    @property
    def elements(self) -> int:
        return math.prod(self.shape)

    @property
    def bytes(self) -> int:
        return self.elements * self.dtype.size

    @property
    def is_output(self) -> bool:
        return self.role in ("out", "inout")
