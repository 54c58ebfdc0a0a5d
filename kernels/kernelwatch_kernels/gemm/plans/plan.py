"""One way to run a gemm: a kernel, its tile of C, and how k is split."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from kernelwatch.dtypes import DType
from kernelwatch_kernels.gemm.fp8 import MAX_FP8_DEPTH, SCALES
from kernelwatch_kernels.gemm.plans.adding import add_matrices
from kernelwatch_kernels.gemm.plans.last_wave import LastWave, last_waves
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.repacking import Needs, repack
from kernelwatch_kernels.gemm.plans.steps import cdiv, integers
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import ScratchTable, StepTable
from kernelwatch_kernels.planned import Launches


@dataclass(frozen=True)
class Plan(ABC):
    product: Product
    hardware: Hardware
    rows: int
    cols: int
    depth: int
    """How far along k one step of the main loop goes."""
    splits: int = 1
    """How many blocks share the sum over k for each tile."""
    last_wave: LastWave | None = field(default=None, kw_only=True)
    """None if each tile has one block for all of its k."""

    @abstractmethod
    def needs(self) -> tuple[Needs, Needs]:
        """What the kernel asks of A and of B."""

    @abstractmethod
    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        """The main launch, on operands that meet its needs."""

    @property
    def cluster_size(self) -> int:
        return 1

    @property
    def tiles(self) -> int:
        return cdiv(self.product.m, self.rows) * cdiv(self.product.n, self.cols)

    @property
    def steps(self) -> int:
        """Of each split."""
        return cdiv(self.product.k, self.depth * self.splits)

    @property
    def writes_partials(self) -> bool:
        """Each split's sums go to global memory, and a second launch adds them."""
        return self.splits > 1

    @property
    def reads_c(self) -> bool:
        return self.product.has_beta and not self.writes_partials

    @property
    def output(self) -> str:
        return "partial" if self.writes_partials else "C"

    @property
    def scalars(self) -> list[str]:
        return ["acc:1", "acc:0"] if self.writes_partials else ["acc:alpha", "acc:beta"]

    @property
    def output_dtype(self) -> DType:
        return self.product.dtype.accumulator if self.writes_partials else self.product.c_dtype

    @property
    def scalars_struct(self) -> str:
        """`Scalars` in element_types.cuh."""
        scales = SCALES if self.product.dtype.name == "e4m3" else ("null", "null")
        return f"{{{', '.join([*self.scalars, *scales])}}}"

    def sharing_last_wave(self, slots: int, handover_steps: float) -> Iterator[Self]:
        """The same plan with helpers, when `slots` blocks run at once."""
        tiles, workers = self.tiles // self.cluster_size, slots // self.cluster_size
        if self.splits == 1 and workers > 1:
            for each in last_waves(
                tiles, workers, self.steps, handover_steps, self.hardware.sm_count
            ):
                yield replace(self, last_wave=each)

    def last_wave_struct(self, launches: Launches) -> str:
        """`LastWave` in last_wave.cuh. Adds the scratch buffer that it names."""
        if not (wave := self.last_wave):
            return f"{{null, {', '.join(integers(0, 0, 0, 0, 0))}}}"
        shape: list[int | str] = [wave.tiles * self.cluster_size, wave.pieces, self.rows, self.cols]
        launches.scratch["handed_over"] = ScratchTable(dtype="acc", shape=shape)
        numbers = integers(wave.first_tile, wave.tiles, wave.helpers, wave.pieces, wave.piece_steps)
        return f"{{handed_over, {', '.join(numbers)}}}"

    def launches(self) -> Launches:
        launches, product = Launches(), self.product
        operands = list(zip((product.a, product.b), self.needs(), strict=True))
        launches.add(self.multiply(launches, *repack(launches, operands, product.dtype.size)))
        if self.writes_partials:
            launches.add(self.add_splits(launches))
        return launches

    def add_splits(self, launches: Launches) -> StepTable:
        return add_matrices(launches, self.product, self.splits)


def split_counts(product: Product, rows: int, cols: int, depth: int, slots: int) -> Iterator[int]:
    """The splits of k worth trying when `slots` blocks run at once. None leaves a split empty."""
    tiles, steps = cdiv(product.m, rows) * cdiv(product.n, cols), cdiv(product.k, depth)
    filling = (halves * slots // (2 * tiles) for halves in (1, 2, 4, 6))
    wanted = (1, 2, 3, 4, *filling) if tiles < 2 * slots else (1,)
    least = min_splits(product)
    yield from sorted({cdiv(steps, cdiv(steps, max(least, count))) for count in wanted})


def min_splits(product: Product) -> int:
    return cdiv(product.k, MAX_FP8_DEPTH) if product.dtype.name == "e4m3" else 1
