"""What can be amiss on a Jetson, beside what the self-test finds."""

from collections.abc import Iterator
from pathlib import Path

from kernelwatch.wire.devices import Device
from kernelwatch_cli.doctor.check import Check
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.suites import needs_small_cases
from kernelwatch_worker.devices import jetson, permissions, state
from kernelwatch_worker.devices.sysfs import ROOT

_REPORT_IT = "attach `kernelwatch doctor --report FILE` to a bug report"


def check_board(board: Device, root: Path = ROOT) -> Iterator[Check]:
    if cure := permissions.cure_for_sanitizer(root):
        yield Check("absent", "Debugging", f"--diagnose looks for no races, as {cure}")
    now = state.conditions_of(board, root=root)
    if now.clocks_locked is False:
        yield Check("absent", "Locked clocks", "times will vary; run `sudo jetson_clocks`")
    if now.throttle_reasons is None:
        yield Check("absent", "Throttling", f"cannot be read, so it goes unnoticed; {_REPORT_IT}")
    elif now.throttle_reasons:
        reasons = ", ".join(now.throttle_reasons).replace("_", " ")
        cure = "check the fan and the power supply, or choose a lower mode with `sudo nvpmodel -m`"
        yield Check("BROKEN", "Throttling", f"the GPU is slowed now ({reasons}); {cure}")
    else:
        yield Check("ok", "Throttling", "none now")
    if state.gpu_is_busy(board, root) is None:
        yield Check("absent", "GPU load", f"with --when-idle no job would start; {_REPORT_IT}")
    memory = f"{(board.memory_bytes or 0) / 1e9:.1f} GB, shared with the system"
    if needs_small_cases(Hardware("cuda", board.memory_bytes or 0, integrated=True)):
        memory += "; suites use their smaller cases"
    yield Check("ok", "Memory", memory)
    if jetson.cuda_version(root) == "10.2":
        limits = "CUDA 10.2 compiles as C++14 at most, and -Xptxas needs nvcc"
        yield Check("absent", "C++17", f"{limits}; only a later JetPack has more")
