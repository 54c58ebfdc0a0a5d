"""What a manifest comes to on a GPU: the series that it feeds, and their launches."""

from kernelwatch import JobRequest
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.planning import plan
from kernelwatch_kernels.programs import Skip

_GPU = Hardware("cuda", 80 * 2**30, sm=90, sm_count=132, shared_limit=227 * 1024)


def plan_of(request):
    return [
        {
            "operation": case.problem.operation.name,
            "kernel": contender.kernel,
            "params": dict(case.problem.params),
            "skipped": isinstance(contender.program, Skip),
            "launches": [
                {
                    "entry": step.entry,
                    "grid": list(step.grid),
                    "block": list(step.block),
                    "shared_bytes": step.shared_bytes,
                }
                for step in getattr(contender.program, "steps", [])
            ],
        }
        for case in plan(JobRequest(**request), _GPU)
        for contender in case.contenders
        if not contender.builtin
    ]
