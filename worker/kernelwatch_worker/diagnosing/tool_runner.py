"""Runs a child process under a profiler or sanitizer, to call each of several kernels once."""

import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Check
from kernelwatch.wire.evidence import Build, Launch
from kernelwatch.wire.params import Params
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import Result
from kernelwatch_worker.compiling.toolkit import find_nvcc
from kernelwatch_worker.measuring.child_process import ChildProcess, start_child
from kernelwatch_worker.measuring.messages import Called, Calling, Order, Stopped, ToolCall

MARK = "kernelwatch_mark"
FIRST_BLOCKS = 2
PREPARING_S = 120
SMALLER = "Diagnose it on a smaller shape, or alone, with --shape and --kernel."

_LONGER = "Or allow more with --diagnose-budget."
_CALL_S = 10
# Triton and PyTorch compile and tune in their first call.
_HOST_CODE_CALL_S = 60
# Time for the tool to finish its log after the child exits.
_GRACE_S = 10
_MAX_LOG_BYTES = 8 * 2**20


@dataclass
class ToolOutput:
    log: str = ""
    buffers: list[dict[int, str]] = field(default_factory=list)
    """For each call that began: the names of its buffers, by address."""
    finished: int = 0
    """How many calls ran to their end."""
    ending: str = "the call ended early"
    """Why the next call did not finish."""


@dataclass(frozen=True)
class ToolRunner:
    request: JobRequest
    device: Device
    python: Sequence[str] | None
    on_log: Callable[[str], None]
    cancelled: threading.Event

    def run(
        self,
        tool: Sequence[str],
        tool_calls: list[ToolCall],
        deadline: float,
        *,
        profiled: bool = False,
    ) -> ToolOutput:
        order = Order(
            device=self.device, request=self.request, tool_calls=tool_calls, profiled=profiled
        )
        output = ToolOutput()
        with tempfile.TemporaryDirectory(prefix="kernelwatch-") as folder:
            log = Path(folder, "log")
            command = [*tool, "--log-file", str(log), *(self.python or [sys.executable])]
            try:
                with start_child(order, command, self.on_log) as child:
                    self._follow(child, tool_calls, deadline, output)
            except TimeoutError:
                output.ending = "it did not end in the time allowed"
            except OSError as error:
                output.ending = f"{Path(tool[0]).name} could not start ({error})"
            if log.exists():
                with log.open(errors="replace") as file:
                    output.log = file.read(_MAX_LOG_BYTES).replace("\0", "")
        return output

    def _follow(
        self, child: ChildProcess, tool_calls: list[ToolCall], deadline: float, output: ToolOutput
    ) -> None:
        allowed_s: float = PREPARING_S
        while True:
            began = time.monotonic()
            timeout_s = min(allowed_s, max(deadline - began, 0)) + _GRACE_S
            match child.receive(timeout_s, self.cancelled):
                case Calling(buffers=buffers):
                    output.buffers.append(buffers)
                    allowed_s = tool_calls[output.finished].timeout_s
                case Called():
                    output.finished += 1
                    allowed_s = PREPARING_S
                case Stopped(reason=reason):
                    output.ending = f"the call failed ({reason[:300]})"
                case _:
                    if time.monotonic() - began >= allowed_s - 1:
                        output.ending = f"one call took over {allowed_s:g} s under the tool"
                    return
            if time.monotonic() > deadline + _GRACE_S:
                raise TimeoutError


def declared_launches(result: Result) -> list[Launch]:
    """Those of a manifest's `grid` and `block`. Triton's may be only a part of its call."""
    compiler = result.build.compiler if result.build else None
    return [] if (compiler or "").startswith("Triton") else result.launches


def _point_of_sweep(result: Result) -> Params:
    build = result.build or Build()
    return {name: build.tuning[name] for point in build.sweep[:1] for name in point.values}


def tool_call_of(result: Result, *, first_blocks: bool = False) -> ToolCall:
    return ToolCall(
        operation=result.operation or "",
        params=result.params,
        kernel=result.kernel,
        variant=result.variant,
        tuning=_point_of_sweep(result),
        first_blocks=first_blocks,
        timeout_s=_CALL_S if declared_launches(result) or result.builtin else _HOST_CODE_CALL_S,
    )


def find_tool(name: str) -> str | None:
    nvcc = find_nvcc()
    return shutil.which(name) or (shutil.which(name, path=nvcc.parent) if nvcc else None)


def missing(name: str, package: str) -> Check:
    cure = f"Install the CUDA toolkit's {package} package, and put {name} on the worker's PATH."
    return Check(ran=False, note=f"{name} was not found", cure=cure)


def out_of_time(cancelled: threading.Event, deadline: float) -> Check | None:
    if cancelled.is_set():
        return Check(ran=False, note="the job was cancelled", cure="Run it again.")
    if time.monotonic() > deadline:
        return Check(
            ran=False, note="the time for diagnosing was spent", cure=f"{SMALLER} {_LONGER}"
        )
    return None
