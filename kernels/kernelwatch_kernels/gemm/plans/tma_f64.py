"""Plans for f64 on Hopper."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.plan import split_counts
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.steps import instance, integers
from kernelwatch_kernels.gemm.plans.tma import TmaPlan
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.planned import Launches

_DEPTH = 16
_HANDOVER_STEPS = 3


class _Tile(NamedTuple):
    rows: int
    cols: int
    warps: tuple[int, int]
    """How many consumer warps lie down it and across it."""
    resident: int = 1


_TILES = (
    _Tile(128, 128, (2, 4)),
    _Tile(96, 128, (2, 4)),
    _Tile(128, 64, (4, 2)),
    _Tile(64, 128, (2, 4)),
    _Tile(96, 96, (2, 4)),
    _Tile(128, 96, (4, 2)),
    _Tile(64, 96, (2, 4)),
    _Tile(96, 64, (2, 4)),
    _Tile(128, 80, (4, 2)),
    _Tile(64, 64, (2, 4)),
    _Tile(64, 64, (2, 2), 2),
    _Tile(64, 48, (2, 2), 2),
    _Tile(48, 64, (1, 8)),
    _Tile(48, 64, (1, 4), 2),
    _Tile(32, 64, (1, 8)),
    _Tile(32, 64, (1, 4), 3),
    _Tile(32, 32, (1, 4)),
    _Tile(32, 32, (1, 4), 4),
    _Tile(32, 128, (1, 8)),
    _Tile(16, 128, (1, 8)),
    _Tile(128, 16, (8, 1)),
)


@dataclass(frozen=True, kw_only=True)
class TmaF64Plan(TmaPlan):
    warps: tuple[int, int]

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, (down, across) = self.product, self.warps
        # The largest tiles take the registers of a whole producer warpgroup.
        producer_threads = 128 if self.rows * self.cols >= 128 * 64 else 32
        return StepTable(
            source="gemm/tuned_tma_f64.cu",
            entry=instance(
                "gemm_tuned_tma_f64",
                *(self.rows, self.cols, down, across, a.k_major, b.k_major),
                *(self.stages, self.resident, producer_threads),
                *(product.store_width, self.reads_c, bool(self.last_wave)),
            ),
            args=[
                *self.map_operands(launches, a, b),
                self.schedule_struct,
                self.output,
                *integers(product.m, product.n),
                *self.scalars,
                self.last_wave_struct(launches),
            ],
            block=[down * across * 32 + producer_threads],
            grid=[self.persistent_blocks, self.splits],
            shared_bytes=self.shared_bytes,
        )


def tma_f64_plans(product: Product, hardware: Hardware) -> Iterator[TmaF64Plan]:
    for rows, cols, warps, resident in _TILES:
        slots = hardware.sm_count * resident
        for splits in split_counts(product, rows, cols, _DEPTH, slots):
            plan = TmaF64Plan(product, hardware, rows, cols, _DEPTH, splits, resident, warps=warps)
            yield plan
            if resident == 1:
                yield from plan.sharing_last_wave(slots, _HANDOVER_STEPS)
