"""One case whose kernels have each kind of share of the limit. Every number is made up."""

from kernelwatch.findings.explain import explain
from kernelwatch.wire.runs import Run

CEILINGS = {"read_gb_per_s": 1000, "peak_gflops": {"f32": 20_000}}


def timed(kernel, share, flops=1e9, value=2e-3, **more):
    """On a GPU, at that share of the memory limit."""
    counts = {"bytes": share * value * 1e12, "flops": flops, "precision": "f32"}
    case = {"operation": "norm", "baseline": "vendor", "status": "ok", "unit": "s"}
    facts = {"counts": counts, "timing": {"floor_s": 3e-6}}
    return {"kernel": kernel, "value": value, **case, **facts, **more}


def run_of_shares():
    """With the findings that a worker gives."""
    results = [
        timed("vendor", 0.8, value=1e-3),
        timed("plain", 0.4),
        timed("uncounted", 0.02, flops=None),
        timed("miscounted", 3.51),
    ]
    run = Run(testbed="bench", results=results, ceilings=CEILINGS)
    explain(run)
    return run.model_dump(mode="json", exclude={"project"})
