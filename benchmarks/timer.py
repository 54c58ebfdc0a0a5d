"""Kernelwatch's timer beside Triton's do_bench, cupyx's benchmark and CUPTI's kernel durations.

Usage: python benchmarks/timer.py [PROCESSES]    (needs a GPU, PyTorch and Triton)

Every timer times the same cuBLAS calls, once in each of many fresh processes. The spread is the
standard deviation of those medians over their median.
"""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from kernelwatch.wire.requests import JobRequest
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.supervisor import measure

REQUESTS = [
    JobRequest(operation=operation, shapes=shapes, kernels=["cublas"])
    for operation, shapes in (
        ("gemm", [dict.fromkeys("mnk", size) for size in (200, 1024, 4096)]),
        ("gemv", [{"m": 4096, "n": 4096}, {"m": 8192, "n": 8192}, {"m": 40000, "n": 10000}]),
    )
]
TIMERS = ("kernelwatch", "cupti", "do_bench", "cupyx")
CUPTI_SAMPLES = 15


def label(operation: str | None, params: dict[str, Any]) -> str:
    return f"{operation} " + "x".join(str(params[name]) for name in "mnk" if name in params)


def cupti_seconds(sample: Callable[[], object]) -> float:
    """From the start of a call's first kernel to the end of its last, behind our flush and gate."""
    from torch.profiler import ProfilerActivity, profile

    with profile(activities=[ProfilerActivity.CUDA]) as trace:
        for _ in range(CUPTI_SAMPLES):
            sample()
    kernels = [event for event in trace.events() if event.device_type.name == "CUDA"]
    calls: list[list[Any]] = []
    for kernel in sorted(kernels, key=lambda event: event.time_range.start):
        if kernel.name == "flush":
            calls.append([])
        elif kernel.name != "gate" and calls:
            calls[-1].append(kernel.time_range)
    return float(statistics.median(call[-1].end - call[0].start for call in calls if call)) / 1e6


def time_with_peers() -> None:
    """One fresh process. It imports at once, and touches the GPU only when told to."""
    import cupyx.profiler
    import triton.testing
    from torch import profiler  # noqa: F401

    from kernelwatch_kernels.planning import plan
    from kernelwatch_worker.cuda.backend import CudaBackend
    from kernelwatch_worker.measuring.trial import Loaded
    from kernelwatch_worker.measuring.workspace import Workspace

    print(flush=True)
    input()
    backend, calls, times = CudaBackend(), {}, {}
    for case in (case for request in REQUESTS for case in plan(request, backend.hardware)):
        workspace = Workspace(case.problem, backend.memory)
        workspace.renew(seed=1)
        loaded = Loaded(case.contenders[0], workspace, backend)
        loaded.run_afresh()
        calls[name := label(case.problem.operation.name, case.problem.params)] = loaded.call
        times[name] = {
            "do_bench": triton.testing.do_bench(loaded.call, return_mode="median") / 1e3,
            "cupyx": statistics.median(
                cupyx.profiler.benchmark(loaded.call, n_repeat=20).gpu_times[0]
            ),
        }
    # Last, since CUPTI slows every launch once it is attached.
    for name, call in calls.items():
        times[name]["cupti"] = cupti_seconds(
            lambda c=call: backend.timer.sample(c, cold=True, gated=True)
        )
    print(json.dumps(times))


def main(processes: int) -> None:
    device = choose_device(None, False)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    peers = [
        subprocess.Popen([sys.executable, __file__, "peers"], **pipes) for _ in range(processes)
    ]
    for peer in peers:
        peer.stdout.readline()
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for peer in peers:
        for request in REQUESTS:
            for result in measure(request, device, testbed="here").run.results:
                times[label(result.operation, result.params)]["kernelwatch"].append(result.value)
        for name, by_timer in json.loads(peer.communicate("\n")[0].splitlines()[-1]).items():
            for timer, seconds in by_timer.items():
                times[name][timer].append(seconds)
    print(f"{device.model}, {processes} processes: median in microseconds, and spread\n")
    print(f"| cuBLAS f32 | {' | '.join(TIMERS)} |\n" + "| --- " * (len(TIMERS) + 1) + "|")
    for name, by_timer in sorted(times.items(), key=lambda item: item[1]["kernelwatch"][0]):
        medians = [statistics.median(by_timer[timer]) for timer in TIMERS]
        spreads = [statistics.stdev(by_timer[t]) / m for t, m in zip(TIMERS, medians, strict=True)]
        cells = (f"{m * 1e6:.1f}, {s:.2%}" for m, s in zip(medians, spreads, strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["peers"]:
        time_with_peers()
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 20)
