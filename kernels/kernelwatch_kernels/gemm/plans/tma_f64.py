"""Plans for f64 on Hopper."""

from collections.abc import Iterator
from dataclasses import dataclass

from kernelwatch_kernels.gemm.plans.plan import split_counts
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.steps import instance, integers
from kernelwatch_kernels.gemm.plans.tma import TmaPlan
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.planned import Launches

_DEPTH = 16
_HANDOVER_STEPS = 3
# For each tile, how many consumer warps lie down it and across it.
_WARPS = {
    (128, 128): (2, 4),
    (96, 128): (2, 4),
    (128, 64): (4, 2),
    (64, 128): (2, 4),
    (96, 96): (2, 4),
    (128, 96): (4, 2),
    (64, 96): (2, 4),
    (96, 64): (2, 4),
    (128, 112): (4, 2),
    (128, 80): (4, 2),
    (48, 64): (1, 4),
    (64, 64): (2, 2),
    (32, 64): (2, 4),
    (32, 32): (2, 2),
    (32, 128): (1, 8),
    (16, 128): (1, 8),
    (128, 16): (8, 1),
}


@dataclass(frozen=True)
class TmaF64Plan(TmaPlan):
    @property
    def warps(self) -> tuple[int, int]:
        return _WARPS[self.rows, self.cols]

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, (down, across) = self.product, self.warps
        sizes = integers(product.m, product.n, product.k)
        return StepTable(
            source="gemm/tuned_tma_f64.cu",
            entry=instance(
                "gemm_tuned_tma_f64",
                *(self.rows, self.cols, down, across, a.k_major, b.k_major),
                *(self.stages, 1 if product.n % 2 else 2, self.reads_c, bool(self.last_wave)),
            ),
            args=[
                *self.map_operands(launches, a, b),
                self.output,
                *sizes,
                *self.scalars,
                self.last_wave_struct(launches),
            ],
            block=[down * across * 32 + 128],
            grid=[self.persistent_blocks, self.splits],
            shared_bytes=self.shared_bytes,
            dependent_launch=bool(launches.steps),
        )


def tma_f64_plans(product: Product, hardware: Hardware) -> Iterator[TmaF64Plan]:
    for rows, cols in _WARPS:
        for splits in split_counts(product, rows, cols, _DEPTH, hardware.sm_count):
            yield (plan := TmaF64Plan(product, hardware, rows, cols, _DEPTH, splits))
            yield from plan.sharing_last_wave(hardware.sm_count, _HANDOVER_STEPS)
