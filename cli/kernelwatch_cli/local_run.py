"""Measuring on this machine, with progress on the terminal."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.devices import Device
from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.invocations import Skip
from kernelwatch_kernels.planning import plan, requirements
from kernelwatch_worker import gpu_lock
from kernelwatch_worker.devices.discovery import default_testbed
from kernelwatch_worker.measuring.supervisor import Outcome, measure

_NEEDS = {
    "cpu": "this needs an NVIDIA GPU, and there is none in use here. Queue it for one with "
    "`kernelwatch submit`, or validate a manifest with `kernelwatch check`",
    "cuda": "this runs only on the CPU testbed: add --cpu",
}


def _why_not(request: JobRequest, device: Device) -> str:
    for case in plan(request, TYPICAL[device.backend]):
        for contender in case.contenders:
            if contender.builtin and isinstance(contender.invocation, Skip):
                return f". On this device, `{contender.kernel}` {contender.invocation.reason}"
    return ""


def measure_here(
    request: JobRequest, device: Device, testbed: str | None, python: Sequence[str], folder: Path
) -> Outcome:
    if device.backend not in requirements(request).backends:
        raise KernelwatchError(_NEEDS[device.backend] + _why_not(request, device))
    console = Console(stderr=True, highlight=False)
    with console.status(Text(f"Starting on {device.model}")) as status:

        def show(line: str) -> None:
            if line.startswith("case ") and console.is_terminal:
                status.update(Text(line))
            else:
                console.print(Text(line, style="dim"), soft_wrap=True)

        with gpu_lock.hold(device, on_wait=lambda: show("Waiting for a job that holds the device")):
            name = testbed or default_testbed(device)
            return measure(
                request, device, testbed=name, python=python, on_log=show, in_place=folder
            )
