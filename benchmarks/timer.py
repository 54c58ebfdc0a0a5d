"""Kernelwatch's timer beside Triton's do_bench, cupyx's benchmark and CUPTI's kernel durations.

Usage: python benchmarks/timer.py [PROCESSES]    (needs a GPU, PyTorch and Triton)

Every timer times the same cuBLAS calls, once in each of many fresh processes. The spread is the
standard deviation of those medians over their median. The processes start together, since that is
slow, and then have the GPU one at a time.
"""

import json
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from kernelwatch.wire.requests import JobRequest
from kernelwatch_worker.devices.discovery import choose_device

REQUESTS = [
    JobRequest(operation=operation, shapes=shapes, kernels=["cublas"])
    for operation, shapes in (
        ("gemm", [dict.fromkeys("mnk", size) for size in (200, 1024, 4096)]),
        ("gemv", [{"m": 4096, "n": 4096}, {"m": 40000, "n": 10000}]),
    )
]
TIMERS = ("kernelwatch", "cupti", "do_bench", "cupyx")
CUPTI_SAMPLES = 15
CUPYX_SAMPLES = 20


def cupti_seconds(samplers: list[Callable[[], object]]) -> list[float]:
    """From the start of a call's first kernel to the end of its last, behind our flush and gate."""
    from torch.profiler import ProfilerActivity, profile

    with profile(activities=[ProfilerActivity.CUDA]) as trace:
        for sample in samplers:
            for _ in range(CUPTI_SAMPLES):
                sample()
    kernels = [event for event in trace.events() if event.device_type.name == "CUDA"]
    calls: list[list[Any]] = []
    for kernel in sorted(kernels, key=lambda event: event.time_range.start):
        if kernel.name == "gate":
            calls.append([])
        elif kernel.name not in ("flush", "empty"):
            calls[-1].append(kernel.time_range)
    spans = [(call[-1].end - call[0].start) / 1e6 for call in calls]
    assert len(spans) == CUPTI_SAMPLES * len(samplers), "CUPTI dropped records"
    starts = range(0, len(spans), CUPTI_SAMPLES)
    return [statistics.median(spans[start : start + CUPTI_SAMPLES]) for start in starts]


def time_in_this_process() -> None:
    import cupyx.profiler
    import torch._inductor.config  # noqa: F401  The profiler would import it later, out of turn.
    import triton.testing

    from kernelwatch_kernels.planning import plan
    from kernelwatch_worker.cuda.backend import CudaBackend
    from kernelwatch_worker.measuring.case_run import CaseRun
    from kernelwatch_worker.measuring.loaded import Loaded
    from kernelwatch_worker.measuring.workspace import Workspace

    device, backend = choose_device(None, False), CudaBackend()
    cases = [case for request in REQUESTS for case in plan(request, backend.hardware)]
    triton.testing.do_bench(lambda: None, warmup=0, rep=1)
    print("ready", flush=True)
    input()
    times, samplers = {}, []
    for case in cases:
        [result] = CaseRun(case, backend, lambda *step: None).run(device, {})
        workspace = Workspace(case.problem, backend.memory)
        workspace.refill(seed=1)
        call = Loaded(case.contenders[0], workspace, backend).call
        samplers.append(partial(backend.timer.sample, call, cold=True, gated=True))
        sizes = "x".join(str(result.params[name]) for name in case.problem.operation.dimensions)
        times[f"{result.operation} {sizes}"] = {
            "kernelwatch": result.value,
            "do_bench": triton.testing.do_bench(call, return_mode="median") / 1e3,
            "cupyx": statistics.median(
                cupyx.profiler.benchmark(call, n_repeat=CUPYX_SAMPLES).gpu_times[0]
            ),
        }
    # Last, since CUPTI slows every launch once it is attached.
    for by_timer, seconds in zip(times.values(), cupti_seconds(samplers), strict=True):
        by_timer["cupti"] = seconds
    print(json.dumps(times), flush=True)
    os._exit(0)  # Unloading PyTorch takes seconds.


def main(count: int) -> None:
    command = [sys.executable, __file__, "one"]
    processes = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        for _ in range(count)
    ]
    if any(process.stdout.readline() != "ready\n" for process in processes):
        sys.exit("a process could not start")
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for process in processes:
        report = process.communicate("\n")[0].splitlines()[-1]
        print(report, file=sys.stderr)
        for name, by_timer in json.loads(report).items():
            for timer, seconds in by_timer.items():
                times[name][timer].append(seconds)
    print(
        f"{choose_device(None, False).model}, {count} processes: median in microseconds, and spread"
    )
    print(f"\n| cuBLAS f32 | {' | '.join(TIMERS)} |\n" + "| --- " * (len(TIMERS) + 1) + "|")
    for name, by_timer in sorted(times.items(), key=lambda item: item[1]["kernelwatch"][0]):
        medians = [statistics.median(by_timer[timer]) for timer in TIMERS]
        spreads = [statistics.stdev(by_timer[t]) / m for t, m in zip(TIMERS, medians, strict=True)]
        cells = (f"{m * 1e6:.1f}, {s:.2%}" for m, s in zip(medians, spreads, strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["one"]:
        time_in_this_process()
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 20)
