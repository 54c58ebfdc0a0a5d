"""A kernel bound to one case, with every expression evaluated, ready to compile and call."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kernelwatch.dtypes import DType
from kernelwatch.wire.evidence import Build
from kernelwatch.wire.results import VariantName
from kernelwatch_kernels.library import LibraryKernel
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_kernels.manifest.schema import BuildTable
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_kernels.problem import Problem

DEFAULT_TIMEOUT_S = 60.0
POINTER_BYTES = 8


@dataclass(frozen=True)
class BufferArgument:
    name: str
    offset: int = 0
    """In elements."""

    @property
    def text(self) -> str:
        return f"{self.name} + {self.offset}" if self.offset else self.name


@dataclass(frozen=True)
class NumberArgument:
    text: str
    dtype: DType
    value: float


@dataclass(frozen=True)
class NullArgument:
    """A null pointer. As a stream, it is the default one, on which kernels are timed."""

    text: str


@dataclass(frozen=True)
class NamedArgument:
    """For a Python kernel: a param, or a value that `inputs` or `setup` returns."""

    text: str


@dataclass(frozen=True)
class TensorMapArgument:
    text: str
    buffer: str
    box: tuple[int, ...]
    swizzle: int
    round_to_tf32: bool = False


Member = BufferArgument | NumberArgument | NullArgument


@dataclass(frozen=True)
class StructArgument:
    text: str
    members: tuple[Member, ...]

    @property
    def layout(self) -> tuple[list[int], int]:
        """Each member's offset and the whole size, in bytes, padded as C++ does."""
        sizes = [
            member.dtype.size if isinstance(member, NumberArgument) else POINTER_BYTES
            for member in self.members
        ]
        offsets, end = [], 0
        for size in sizes:
            offsets.append(end + -end % size)
            end = offsets[-1] + size
        return offsets, end + -end % max(sizes)


Argument = Member | NamedArgument | TensorMapArgument | StructArgument


@dataclass(frozen=True)
class Unit:
    """A translation unit: the input of one compiler run."""

    sources: SourceSet
    entries: tuple[str, ...]
    defines: Mapping[str, str] = field(default_factory=dict)
    options: BuildTable = field(default_factory=BuildTable)


@dataclass(frozen=True)
class LaunchStep:
    source: str
    entry: str
    arguments: list[Argument]
    grid: tuple[int, int, int]
    block: tuple[int, int, int]
    shared_bytes: int
    cooperative: bool
    dependent_launch: bool = False


@dataclass(frozen=True)
class CudaInvocation:
    units: dict[str, Unit]
    steps: list[LaunchStep]
    constants: Mapping[str, BufferArgument | NumberArgument | StructArgument]


@dataclass(frozen=True)
class HostInvocation:
    unit: Unit
    arguments: list[Argument]


@dataclass(frozen=True)
class PythonFunction:
    sources: SourceSet
    name: str
    adapter: str | None = None
    """For a file in another project's problem format: what turns it into a function."""


@dataclass(frozen=True)
class PythonInvocation:
    function: PythonFunction
    arguments: list[Argument]
    arrays: str | None
    """`torch`, `cupy` or `numpy`. None means CuPy on a GPU and NumPy on the CPU."""
    setup: PythonFunction | None = None
    compile: bool = False
    cuda_graph: bool = False


@dataclass(frozen=True)
class Skip:
    reason: str


Invocation = CudaInvocation | HostInvocation | PythonInvocation | LibraryKernel | Skip


@dataclass(frozen=True, eq=False)
class Contender:
    """One kernel on one case. Each point of a sweep is a contender of the same name."""

    kernel: str
    problem: Problem
    invocation: Invocation
    builtin: bool = False
    variant: VariantName = "head"
    baseline: str | None = None
    reference: PythonFunction | str | None = None
    """For a user's operation: a function, or the name of the kernel whose output is trusted."""
    inputs: PythonFunction | None = None
    clobbers: tuple[str, ...] = ()
    buffers: frozenset[str] = frozenset()
    takes_beta: bool = False
    scratch: Mapping[str, BufferSpec] = field(default_factory=dict)
    zeroed: tuple[str, ...] = ()
    tolerance: float | None = None
    timeout_s: float = DEFAULT_TIMEOUT_S
    build: Build | None = None

    @property
    def program(self) -> Invocation:
        """The name under which `tests/release` reads `invocation`."""
        return self.invocation


@dataclass(frozen=True)
class Case:
    """Contenders that share buffers and are timed interleaved."""

    problem: Problem
    contenders: list[Contender]
