"""A Python program's GPU time by `kernelwatch run`, beside that by torch.profiler.

python -m benchmarks.program_trace examples/program/train.py --steps 20
"""

import json
import runpy
import subprocess
import sys
from pathlib import Path


def by_kernelwatch(words: list[str]) -> float:
    run = [sys.executable, "-m", "kernelwatch_cli", "run", "--json", "--repeats", "1"]
    printed = subprocess.check_output([*run, "--", sys.executable, *words])
    results = json.loads(printed)["results"]
    return next(result["value"] for result in results if result["kernel"] == "GPU time")


def by_profiler(words: list[str]) -> float:
    import torch

    sys.argv, sys.path[0] = words, str(Path(words[0]).parent)
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profiler:
        runpy.run_path(words[0], run_name="__main__")
    return 1e-9 * sum(
        event.duration_ns()
        for event in profiler.profiler.kineto_results.events()
        if event.device_type() == torch.autograd.DeviceType.CUDA
        and not event.is_user_annotation()
        and not event.name().startswith(("Memcpy HtoD", "Memcpy DtoH"))
    )


if __name__ == "__main__":
    ours, theirs = by_kernelwatch(sys.argv[1:]), by_profiler(sys.argv[1:])
    print(f"kernelwatch {ours * 1e3:.2f} ms, torch.profiler {theirs * 1e3:.2f} ms")
    print(f"difference {ours / theirs - 1:+.2%}")
