"""Built-in kernels that are calls into cuBLAS or NumPy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from kernelwatch.dtypes import DTYPES, FLOATING, DType
from kernelwatch.wire.devices import Backend
from kernelwatch_kernels.cublas import Cublas, Matrix

Call = Callable[[], object]
BASELINES: dict[Backend, str] = {"cuda": "cublas", "cpu": "numpy"}
# Only cuBLASLt computes in the 8-bit floats.
_CUBLAS_DTYPES = tuple(name for name in FLOATING if DTYPES[name].size > 1)


class CudaBench(Protocol):
    """What the worker hands to a cuBLAS kernel, which cannot import CuPy itself."""

    @property
    def cublas(self) -> Cublas: ...

    @property
    def numbers(self) -> Mapping[str, Any]: ...

    def matrix(self, buffer: str) -> Matrix:
        """A vector is a matrix of one column."""

    def scratch(self, rows: int, cols: int) -> Matrix:
        """A row-major matrix of the case's dtype."""

    def dtype(self, buffer: str) -> DType: ...

    def workspace(self, size: int) -> int:
        """The address of this many bytes."""

    def seconds(self, call: Call) -> float:
        """One timing, from a cold cache."""

    def launcher(self, entry: str, blocks: int, threads: int, *args: Any) -> Call:
        """A launch of one of the kernel's `Companions`."""


class Companions(NamedTuple):
    """Kernels from a .cu file of this package, which run beside the library's."""

    source: str
    entries: tuple[str, ...]


@dataclass(frozen=True)
class LibraryKernel:
    name: str
    summary: str
    backend: Backend
    prepare: Callable[..., Call]
    """Takes a `CudaBench`, or on the CPU the arrays of `buffers` and the scalars."""
    buffers: Sequence[str]
    dtypes: Sequence[str] = _CUBLAS_DTYPES
    any_layout: bool = True
    launches: Companions | None = None


def cublas_kernel(
    name: str,
    summary: str,
    prepare: Callable[[CudaBench], Call],
    buffers: Sequence[str],
    **options: Any,
) -> LibraryKernel:
    return LibraryKernel(name, summary, "cuda", prepare, buffers, **options)


def numpy_kernel(
    name: str, summary: str, function: Callable[..., None], buffers: Sequence[str]
) -> LibraryKernel:
    """`function` takes the buffers in order, then the scalars by name."""

    def prepare(arrays: Sequence[Any], scalars: Mapping[str, float]) -> Call:
        return lambda: function(*arrays, **scalars)

    # NumPy's BLAS has no 16-bit types.
    return LibraryKernel(name, summary, "cpu", prepare, buffers, ("f32", "f64"))
