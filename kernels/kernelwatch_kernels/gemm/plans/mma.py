"""Plans for the tensor cores of GPUs other than Hopper. These kernels read a row-major A."""

from dataclasses import dataclass, replace

from kernelwatch_kernels.gemm.plans.plan import Plan, min_splits
from kernelwatch_kernels.gemm.plans.product import Operand, Product
from kernelwatch_kernels.gemm.plans.repacking import Needs
from kernelwatch_kernels.gemm.plans.steps import cdiv, instance, integers
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.planned import Launches

# Each f64 tile's speed as a share of the largest's, measured on an H100.
_F64_EFFICIENCY = {128: 1.0, 64: 0.8, 32: 0.45}
_MIN_STEPS_PER_SPLIT = 8


@dataclass(frozen=True)
class WmmaPlan(Plan):
    def needs(self) -> tuple[Needs, Needs]:
        return Needs(k_major=True, alignment=8), Needs(k_major=False, alignment=8)

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        sizes = integers(self.product.m, self.product.n, self.product.k, a.length, b.length)
        return StepTable(
            source="gemm/tuned_wmma.cu",
            entry="gemm_tuned_wmma",
            args=[a.buffer, b.buffer, "C", *sizes, *self.scalars],
            block=[256],
            grid=[self.tiles],
        )


@dataclass(frozen=True)
class MmaPlan(Plan):
    def needs(self) -> tuple[Needs, Needs]:
        size = self.product.dtype.size
        return Needs(True, 16 // size), Needs(True if size == 1 else None, 16 // size)

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, out = self.product, self.output_dtype
        sizes = integers(product.m, product.n, product.k, a.length, b.length, self.steps)
        stage_bytes = 2 * self.rows * 128
        # Three stages if that leaves room for two blocks on an SM.
        stages = 3 if self.hardware.shared_limit >= 2 * 3 * stage_bytes else 2
        width = 1 if product.n * out.size % 16 else 16 // out.size
        return StepTable(
            source="gemm/tuned_mma.cu",
            entry=instance(
                "gemm_tuned_mma",
                *(product.element_type, out.c_type, self.rows, b.k_major, stages, width),
                self.reads_c,
            ),
            args=[a.buffer, b.buffer, self.output, *sizes, self.scalars_struct],
            block=[128],
            grid=[self.tiles, self.splits],
            shared_bytes=stages * stage_bytes,
        )


@dataclass(frozen=True)
class F64MmaPlan(Plan):
    def needs(self) -> tuple[Needs, Needs]:
        return Needs(k_major=True), Needs(k_major=False)

    def multiply(self, launches: Launches, a: Operand, b: Operand) -> StepTable:
        product, tile, depth, stages = self.product, self.rows, self.depth, 4
        width = 1 if product.n % 2 or product.k % 2 else 2
        sizes = integers(product.m, product.n, product.k)
        return StepTable(
            source="gemm/tuned_mma_f64.cu",
            entry=instance("gemm_tuned_mma_f64", tile, depth, stages, width),
            args=[a.buffer, b.buffer, "C", *sizes, *self.scalars],
            block=[256],
            grid=[self.tiles],
            shared_bytes=stages * (tile * (depth + 4) + depth * (tile + 4)) * 8,
        )


def mma_plan(product: Product, hardware: Hardware) -> MmaPlan:
    """Smaller tiles, and then splits of k, only where SMs would otherwise be idle."""
    depth = 128 // product.dtype.size
    plan = MmaPlan(product, hardware, 128, 128, depth)
    if plan.tiles < hardware.sm_count:
        plan = replace(plan, rows=64, cols=64)
    worthwhile = min(2 * hardware.sm_count // plan.tiles, plan.steps // _MIN_STEPS_PER_SPLIT)
    steps = cdiv(plan.steps, max(worthwhile, min_splits(product)))
    return replace(plan, splits=cdiv(plan.steps, steps))


def f64_mma_plan(product: Product, hardware: Hardware) -> F64MmaPlan:
    def cost(plan: F64MmaPlan) -> float:
        return cdiv(plan.tiles, hardware.sm_count) * plan.rows**2 / _F64_EFFICIENCY[plan.rows]

    tiles = ((tile, tile, 32 if tile == 32 else 16) for tile in _F64_EFFICIENCY)
    return min((F64MmaPlan(product, hardware, *tile) for tile in tiles), key=cost)
