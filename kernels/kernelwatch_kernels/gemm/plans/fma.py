"""Plans for f32 and f64 without tensor cores, on any GPU."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.plan import Plan, split_counts
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.repacking import Needs
from kernelwatch_kernels.gemm.plans.steps import instance, integers
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.planned import Launches


class _Tile(NamedTuple):
    """The template arguments of tuned_fma.cu, in its order."""

    rows: int
    cols: int
    depth: int
    thread_rows: int
    thread_cols: int
    slices: int
    stages: int
    resident: int

    @property
    def threads(self) -> int:
        return self.rows // self.thread_rows * (self.cols // self.thread_cols) * self.slices


_HANDOVER_DEPTH = 32
# The first spills registers before sm_90, and the others were timed on no older GPU.
_WITH_MANY_SUMS = (
    _Tile(256, 128, 16, 16, 8, 1, 3, 1),
    _Tile(128, 96, 16, 8, 12, 1, 3, 2),
    _Tile(96, 128, 16, 12, 8, 1, 3, 2),
    _Tile(64, 96, 32, 8, 12, 2, 3, 2),
    _Tile(48, 128, 32, 12, 8, 2, 3, 2),
)
_WITH_ASYNC_COPIES = (
    _Tile(128, 256, 16, 8, 8, 1, 3, 1),
    _Tile(128, 128, 16, 8, 8, 1, 3, 2),
    _Tile(64, 64, 16, 4, 8, 1, 4, 4),
    _Tile(32, 32, 32, 4, 4, 2, 4, 4),
    _Tile(64, 128, 16, 8, 8, 1, 3, 3),
    _Tile(64, 128, 32, 8, 8, 2, 3, 1),
    _Tile(128, 64, 16, 8, 8, 1, 3, 3),
    _Tile(64, 64, 32, 8, 8, 2, 3, 3),
    _Tile(32, 128, 32, 8, 8, 2, 3, 3),
    _Tile(32, 64, 32, 4, 8, 4, 4, 2),
    _Tile(16, 128, 32, 4, 8, 2, 3, 3),
    _Tile(128, 32, 32, 8, 4, 1, 3, 3),
    _Tile(16, 32, 64, 4, 4, 4, 4, 3),
)
# Within the shared memory and registers of the smallest GPU. The first is for f32 only.
_PORTABLE = (_Tile(128, 128, 16, 8, 8, 1, 2, 2), _Tile(64, 64, 16, 4, 4, 1, 2, 2))


@dataclass(frozen=True, kw_only=True)
class FmaPlan(Plan):
    tile: _Tile
    transposes_first: bool = False
    """K-major operands are transposed by a launch of their own, not on their way into a tile."""
    aligns_first: bool = False
    """The others are padded by a launch of their own, if they could not be loaded in packets."""

    @property
    def shared_bytes(self) -> int:
        product = self.product
        padding = 0 if self.transposes_first else 16 * (product.a.k_major + product.b.k_major)
        line_bytes = (self.rows + self.cols) * product.dtype.size + padding
        slices = (self.tile.slices - 1) * self.rows * self.cols * product.dtype.size
        return max(self.tile.stages * self.depth * line_bytes, slices)

    def needs(self) -> tuple[Needs, Needs]:
        return self._needs_of(self.product.a), self._needs_of(self.product.b)

    def _needs_of(self, operand: Operand) -> Needs:
        wide = 16 // self.product.dtype.size
        if operand.k_major:
            return Needs(False, wide) if self.transposes_first else Needs()
        return Needs(alignment=wide if self.aligns_first else 1)

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, wide = self.product, 16 // self.product.dtype.size
        widths = [1 if each.k_major or each.extent % wide else wide for each in (a, b)]
        widths.append(1 if product.n % wide else wide)
        sizes = integers(product.m, product.n, product.k, a.extent, b.extent, self.steps)
        return StepTable(
            source="gemm/tuned_fma.cu",
            entry=instance(
                "gemm_tuned_fma",
                "{type}",
                *self.tile,
                a.k_major,
                b.k_major,
                *widths,
                bool(self.last_wave),
            ),
            args=[
                a.buffer,
                b.buffer,
                self.output,
                *sizes,
                *self.scalars,
                self.last_wave_struct(launches),
            ],
            block=[self.tile.threads],
            grid=[self.last_wave.workers if self.last_wave else self.tiles, self.splits],
            shared_bytes=self.shared_bytes,
        )


def fma_plans(product: Product, hardware: Hardware) -> Iterator[FmaPlan]:
    operands, wide = (product.a, product.b), 16 // product.dtype.size
    has_k_major = any(each.k_major for each in operands)
    has_unaligned = any(not each.k_major and each.extent % wide for each in operands)
    copies = list(itertools.product({False, has_k_major}, {False, has_unaligned}))
    for tile in _tiles(product, hardware):
        shape = (tile.rows, tile.cols, tile.depth)
        slots = hardware.sm_count * tile.resident
        for splits in split_counts(product, *shape, slots):
            plan = FmaPlan(product, hardware, *shape, splits, tile=tile)
            if plan.shared_bytes > hardware.shared_limit:
                continue
            for transposes, aligns in copies:
                each = replace(plan, transposes_first=transposes, aligns_first=aligns)
                yield each
                # Only there is it known that `resident` blocks fit, and that sharing gains.
                if hardware.sm == 90:
                    yield from each.sharing_last_wave(slots, _HANDOVER_DEPTH / tile.depth)


def _tiles(product: Product, hardware: Hardware) -> tuple[_Tile, ...]:
    if product.dtype.size == 8:
        return _PORTABLE[1:]
    if hardware.sm < 80:
        return _PORTABLE
    return (*_WITH_MANY_SUMS, *_WITH_ASYNC_COPIES) if hardware.sm >= 90 else _WITH_ASYNC_COPIES
