"""The gemm plans that the cost model likes best for a case: its estimate beside their time.

Usage: python -m benchmarks.plans m=1024,n=1024,k=1024,dtype=bf16 [MORE CASES]    (needs a GPU)
"""

import sys

from kernelwatch.units import format_value
from kernelwatch_kernels.builtin import OPERATIONS, builtin_contenders, planned_contender
from kernelwatch_kernels.gemm.plans.choosing import candidates
from kernelwatch_kernels.gemm.plans.cost import microseconds
from kernelwatch_kernels.invocations import Case
from kernelwatch_kernels.problem import make_problem
from kernelwatch_worker.cuda.backend import CudaBackend
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.case_run import CaseRun

PLANS = 8


def main() -> None:
    device, backend = choose_device(None, False), CudaBackend()
    for text in sys.argv[1:]:
        pairs = (pair.split("=") for pair in text.split(","))
        params = {name: int(value) if value.isdigit() else value for name, value in pairs}
        problem, hardware = make_problem(OPERATIONS["gemm"], params, text), backend.hardware
        plans = sorted(candidates(problem, hardware), key=microseconds)[:PLANS]
        ours = [
            planned_contender(f"plan-{rank}", plan.launches(), problem, hardware)
            for rank, plan in enumerate(plans)
        ]
        case = Case(problem, [*builtin_contenders(problem, [], hardware), *ours])
        baseline, *results = CaseRun(case, backend, lambda *_: None).run(device, {})
        print(f"\n{text}: cuBLAS {format_value(baseline.value) if baseline.value else 'skipped'}")
        for plan, result in zip(plans, results, strict=True):
            taken = format_value(result.value) if result.value else result.message
            launches = " + ".join(f"{each.entry} {each.grid}" for each in result.launches)
            print(f"  {format_value(microseconds(plan) / 1e6)} estimated, {taken}: {launches}")


if __name__ == "__main__":
    main()
