"""Launches multicast plans with few rows many times. As a script, since a fault ends the process.

Their blocks end very soon after their last step. One that left before another block had released
its stages would fault, but only once in thousands of launches.
"""

from kernelwatch_kernels.builtin import OPERATIONS, planned_contender
from kernelwatch_kernels.gemm.plans.choosing import candidates
from kernelwatch_kernels.gemm.plans.cost import microseconds
from kernelwatch_kernels.problem import make_problem
from kernelwatch_worker.measuring.opening import open_workspace

CASE = {"m": 18, "n": 3840, "k": 5888, "dtype": "bf16"}
MULTICASTS = ((2, 1), (1, 2), (2, 2))
PLANS_OF_EACH, ROUNDS, LAUNCHES = 5, 400, 8


def main():
    from kernelwatch_worker.cuda.backend import CudaBackend

    backend, problem = CudaBackend(), make_problem(OPERATIONS["gemm"], CASE, "few rows")
    plans = sorted(candidates(problem, backend.hardware), key=microseconds)
    alike = ([plan for plan in plans if plan.multicast == each] for each in MULTICASTS)
    for plan in (plan for some in alike for plan in some[:PLANS_OF_EACH]):
        contender = planned_contender("tuned", plan.launches(), problem, backend.hardware)
        print(contender.invocation.steps[0].entry, flush=True)
        workspace, load = open_workspace(contender, backend, guarded=False)
        workspace.refill(1)
        call = load(contender).call
        for _ in range(ROUNDS):
            for _ in range(LAUNCHES):
                call()
            backend.timer.sample(call, cold=True, gated=True)
        backend.synchronize()


if __name__ == "__main__":
    main()
