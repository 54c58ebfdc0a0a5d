"""Plans for every type but f64 on Hopper."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kernelwatch_kernels.gemm.plans.adding import add_fragments
from kernelwatch_kernels.gemm.plans.plan import min_splits, split_counts
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.repacking import Needs
from kernelwatch_kernels.gemm.plans.steps import cdiv, instance, integers
from kernelwatch_kernels.gemm.plans.tma import LINE_BYTES, TmaPlan, map_tensor
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.planned import Launches

_TILES = (
    *((64, cols) for cols in (16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 192, 256)),
    *((128, cols) for cols in (*range(16, 257, 16), 320)),
    *((192, cols) for cols in range(64, 193, 16)),
    *((256, cols) for cols in (64, 96, 128)),
)
_MULTICASTS = ((1, 1), (2, 1), (1, 2), (2, 2))
_CLUSTER_SPLITS = (2, 3, 4, 8)
_MIN_STAGES = 3
# With this many stages, more are worth less than room for the epilogue.
_AMPLE_STAGES = 5
_MAX_HELD = 2
_INBOX_BARRIER_BYTES = 8
_HANDOVER_STEPS = 5
_MAX_BOX_LINES = 256
_REGISTERS_PER_PANEL = 16
# What a consumer thread needs beside its sums.
_OTHER_REGISTERS = 48


@dataclass(frozen=True)
class _Wgmma(TmaPlan):
    def needs(self) -> tuple[Needs, Needs]:
        a, b = super().needs()
        # wgmma can transpose only 16-bit operands, but a TF32 A can go through registers.
        size = self.product.dtype.size
        return (
            a._replace(k_major=True) if size == 1 else a,
            b if size == 2 else b._replace(k_major=True),
        )

    @property
    def a_in_registers(self) -> bool:
        return self.product.dtype.size == 4 and not self.product.a.k_major

    @property
    def is_possible(self) -> bool:
        # The largest tiles leave no registers for A.
        is_largest = self.rows > 192 or self.cols > _MAX_BOX_LINES
        is_largest |= self.resident > 1 and self.rows * self.cols >= 128 * 128
        # A K-major tile of B is one box, or with multicast one for each block.
        box_lines = self.cols // self.multicast[0] if self.b_k_major else self.depth
        spills = is_largest and self.a_in_registers
        return self.stages >= _MIN_STAGES and box_lines <= _MAX_BOX_LINES and not spills

    def leading_arguments(self, a: Operand, b: Operand) -> tuple[object, ...]:
        """The template arguments that both kernels start with."""
        types = (self.product.element_type, self.output_dtype.c_type)
        return *types, self.rows, self.cols, a.k_major, b.k_major, self.stages


@dataclass(frozen=True)
class WgmmaPlan(_Wgmma):
    @cached_property
    def store(self) -> str:
        """One of `Store` in tuned_wgmma.cu."""
        product, size = self.product, self.product.c_dtype.size
        has_panels = self.cols * size >= LINE_BYTES
        if self.writes_partials:
            return "FRAGMENTS"
        if product.transposed:
            return "TMA" if has_panels and size == 2 and product.m % 8 == 0 else "ELEMENTS"
        if has_panels:
            return "STAGED" if product.n * size % 16 else "TMA"
        return "PAIRS" if product.store_width == 2 else "ELEMENTS"

    @property
    def panels(self) -> int:
        return cdiv(self.cols * self.product.c_dtype.size, LINE_BYTES)

    @cached_property
    def buffers(self) -> int:
        """For each warp's panels of C: as many as cost no stage that matters."""
        if self.store != "TMA":
            return int(self.store == "STAGED")
        each = self.rows * LINE_BYTES
        wanted = min(_AMPLE_STAGES, self.stages_beside(each))
        counts = range(min(4, self.panels), 0, -1)
        return next(count for count in counts if self.stages_beside(count * each) >= wanted)

    @property
    def trades_registers(self) -> bool:
        return self.resident == 1 and self.rows < 256 and self.rows * self.cols >= 128 * 192

    @property
    def held(self) -> int:
        """The panels that wait in registers while the next tile starts."""
        if self.store != "TMA" or not self.trades_registers or self.persistent_blocks >= self.tiles:
            return 0
        if self.a_in_registers:
            return 0
        spare = (232 if self.rows == 128 else 160) - self.cols // 2 - _OTHER_REGISTERS
        return min(spare // _REGISTERS_PER_PANEL, self.panels - self.buffers, self.steps, _MAX_HELD)

    @property
    def epilogue_bytes(self) -> int:
        return self.buffers * self.rows * LINE_BYTES

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, maps = self.product, self.map_operands(launches, a, b)
        c_map, producer_threads = maps[-1], 128 if self.trades_registers else 32
        if self.store == "TMA":
            panel = (16, LINE_BYTES // product.c_dtype.size)
            box, swizzle = (panel[::-1], 0) if product.transposed else (panel, LINE_BYTES)
            c_map = map_tensor(launches, "C", product.c_column_major, box, swizzle=swizzle)
        launches.defines["CLUSTER_BLOCKS"] = self.cluster_size
        return StepTable(
            source="gemm/tuned_wgmma.cu",
            entry=instance(
                "gemm_tuned_wgmma",
                *self.leading_arguments(a, b),
                *(instance("Cluster", *self.multicast), self.resident, producer_threads),
                *(f"Store::{self.store}", self.buffers, self.held),
                *(product.transposed, self.reads_c, bool(self.last_wave)),
            ),
            args=[
                *maps,
                c_map,
                self.schedule_struct,
                self.output,
                *integers(product.m, product.n),
                self.scalars_struct,
                self.last_wave_struct(launches),
            ],
            block=[2 * self.rows + producer_threads],
            grid=[self.persistent_blocks, self.splits],
            shared_bytes=self.shared_bytes,
        )

    def add_splits(self, launches: Launches) -> StepTable:
        return add_fragments(launches, self.product, self.splits)


@dataclass(frozen=True)
class ClusterPlan(_Wgmma):
    """The splits of a tile form a cluster, and add up in its shared memory."""

    @property
    def cluster_size(self) -> int:
        return self.splits

    @property
    def writes_partials(self) -> bool:
        return False

    @property
    def inbox_bytes(self) -> int:
        owned = cdiv(self.rows * self.cols // 128, self.splits)
        return cdiv(owned * self.splits * 512, 1024) * 1024

    @property
    def inbox_fits(self) -> bool:
        return not self.reuses_ring or self.inbox_bytes <= self.stages * self.stage_bytes

    @cached_property
    def reuses_ring(self) -> bool:
        """The inbox takes the ring's place, which costs a barrier."""
        return self.stages_beside(self.inbox_bytes) < _AMPLE_STAGES

    @property
    def epilogue_bytes(self) -> int:
        return 0 if self.reuses_ring else self.inbox_bytes

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, maps = self.product, self.map_operands(launches, a, b)
        return StepTable(
            source="gemm/tuned_wgmma_cluster.cu",
            entry=instance(
                "gemm_tuned_wgmma_cluster",
                *self.leading_arguments(a, b),
                *(self.splits, self.resident, self.reuses_ring),
                *(product.transposed, product.store_width, self.reads_c),
            ),
            args=[
                *maps,
                self.schedule_struct,
                "C",
                *integers(product.m, product.n),
                self.scalars_struct,
            ],
            block=[2 * self.rows + 32],
            grid=[self.tiles * self.splits],
            shared_bytes=self.shared_bytes + _INBOX_BARRIER_BYTES,
        )


def wgmma_plans(product: Product, hardware: Hardware) -> Iterator[_Wgmma]:
    """A tile has at least 64 rows but may have 16 columns, so few rows are best swapped."""
    for oriented in (product, product.swap()):
        # A tile that could lose its last 64 rows or 32 columns is never the best.
        tiles = [tile for tile in _TILES if tile[0] < oriented.m + 64 and tile[1] < oriented.n + 32]
        for rows, cols in tiles:
            for plan in _plans_of_tile(oriented, hardware, rows, cols):
                if plan.is_possible and plan.splits >= min_splits(product):
                    yield plan


def _plans_of_tile(product: Product, hardware: Hardware, rows: int, cols: int) -> Iterator[_Wgmma]:
    depth = LINE_BYTES // product.dtype.size
    shape = (product, hardware, rows, cols, depth)
    for resident in (1, 2) if max(rows, cols) <= 128 else (1,):
        slots = hardware.sm_count * resident
        for splits in split_counts(product, rows, cols, depth, slots):
            for down, across in _MULTICASTS if resident == 1 else _MULTICASTS[:1]:
                if product.m > rows * (down - 1) and product.n > cols * (across - 1):
                    yield (plan := WgmmaPlan(*shape, splits, resident, (down, across)))
                    if resident == 1 and down * across <= 2:
                        yield from plan.sharing_last_wave(slots, _HANDOVER_STEPS)
        for splits in _CLUSTER_SPLITS if rows * cols <= (128 * 208, 64 * 128)[resident - 1] else ():
            cluster = ClusterPlan(*shape, splits, resident)
            is_one_wave = cluster.tiles * splits <= cluster.usable_sms * resident
            if is_one_wave and splits <= cdiv(product.k, depth) and cluster.inbox_fits:
                yield cluster
