"""The built-in kernels beside cuBLAS in the same run, and how long each suite takes.

Usage: python benchmarks/catalogue.py [--suites]    (needs a GPU)
"""

import sys
import time

from kernelwatch.units import format_value
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import Result
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.suites import SUITES
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.supervisor import measure

LADDER = ["naive", "tiled-32", "register-tiles", "wide-loads", "double-buffered", "tuned"]
CUBE = dict.fromkeys("mnk", 4096)
TALL = {"m": 40000, "n": 10000}
REQUESTS = [
    JobRequest(operation=operation, kernels=kernels, shapes=shapes)
    for operation, kernels, shapes in (
        ("gemv", ["tuned"], [TALL, {**TALL, "m": 40001}, {**TALL, "layout": "row"}]),
        ("pivot_update", ["tuned"], [{"rows": 8192, "cols": 4096}]),
        ("transpose", ["tuned"], [{"rows": 8192, "cols": 8192}]),
        ("gemm", LADDER, [CUBE]),
        ("gemm", ["tuned"], [{**CUBE, "math": "tf32"}, {**CUBE, "dtype": "f64"}]),
        ("gemm", ["tuned", "cublaslt"], [{**CUBE, "dtype": d} for d in ("bf16", "e4m3", "i8")]),
        ("gemm", ["tuned", "padded"], [{**dict.fromkeys("mnk", 4095), "dtype": "f16"}]),
    )
]


def row(result: Result) -> str:
    sizes = "x".join(str(result.params[d]) for d in OPERATIONS[result.operation].dimensions)
    case = f"{result.operation} {sizes} {result.counts.precision} {result.params['layout']}"
    if result.value is None:
        return f"| {case} | {result.kernel} | {result.status} | | | |"
    times = (format_value(result.value), format_value(result.value * result.vs_baseline))
    share = f"{result.rates.share:.1%} {result.rates.bound}" if result.rates.share else ""
    return (
        f"| {case} | {result.kernel} | {' | '.join(times)} | {result.vs_baseline:.2f}x | {share} |"
    )


def main() -> None:
    device = choose_device(None, False)
    print(f"{device.model}\n\n| Case | Kernel | Time | cuBLAS | Speed | Of its limit |")
    print("| --- " * 6 + "|")
    for request in REQUESTS:
        run = measure(request, device, testbed="here").run
        for result in run.results:
            if result.kernel != result.baseline:
                print(row(result), flush=True)
    print(f"\n{run.ceilings}\n{run.environment}\n")
    for name, suite in SUITES.items() if "--suites" in sys.argv else ():
        began = time.perf_counter()
        measure(JobRequest(suite=name), device, testbed="here")
        print(
            f"{name}: {len(suite.cases)} cases in {time.perf_counter() - began:.1f} s", flush=True
        )


if __name__ == "__main__":
    main()
