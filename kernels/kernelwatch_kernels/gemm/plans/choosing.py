"""The plan that `tuned` runs for a case."""

from collections.abc import Iterator

from kernelwatch_kernels.gemm.plans.cost import microseconds
from kernelwatch_kernels.gemm.plans.fma import FmaPlan, fma_plans
from kernelwatch_kernels.gemm.plans.mma import WmmaPlan, f64_mma_plan, mma_plan
from kernelwatch_kernels.gemm.plans.plan import Plan
from kernelwatch_kernels.gemm.plans.product import product_of
from kernelwatch_kernels.gemm.plans.tma import TmaPlan
from kernelwatch_kernels.gemm.plans.tma_f64 import tma_f64_plans
from kernelwatch_kernels.gemm.plans.wgmma import wgmma_plans
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Skip
from kernelwatch_kernels.planned import Launches, PlannedKernel
from kernelwatch_kernels.problem import Problem

# Narrow types are multiplied only on tensor cores.
_MIN_SM_BY_SIZE = {1: 80, 2: 70}


def candidates(problem: Problem, hardware: Hardware) -> Iterator[Plan]:
    product, size = product_of(problem), problem.dtype.size
    if hardware.sm == 90 and (size <= 2 or problem.precision == "tf32"):
        yield from wgmma_plans(product, hardware)
    elif hardware.sm == 90 and size == 8:
        yield from tma_f64_plans(product, hardware)
    elif size <= 2 and hardware.sm >= 80:
        yield mma_plan(product, hardware)
    elif size == 2:
        yield WmmaPlan(product, hardware, 128, 128, 64)
    elif hardware.sm == 80 and size == 8:
        yield f64_mma_plan(product, hardware)
    else:
        # TF32 permits tensor cores and does not demand them.
        yield from fma_plans(product, hardware)


def _launches(problem: Problem, hardware: Hardware) -> Launches | Skip:
    if hardware.sm < (least := _MIN_SM_BY_SIZE.get(problem.dtype.size, 0)):
        return Skip(f"requires sm >= {least}")
    plans = candidates(problem, hardware)
    # The other GPUs' tensor-core kernels come with a single plan, which has no cost model.
    first = next(plans)
    if hardware.validating or not isinstance(first, FmaPlan | TmaPlan):
        return first.launches()
    return min((first, *plans), key=microseconds).launches()


TUNED = PlannedKernel(
    "tuned",
    "Deep pipelines, with the tile and the split of k chosen by a cost model.",
    _launches,
)
