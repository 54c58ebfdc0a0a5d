"""The child process, which opens the device and measures. Each task gets a new one."""

import gc
import os
import platform
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.devices import Device
from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch_kernels.invocations import Case
from kernelwatch_kernels.planning import part_of, plan
from kernelwatch_worker.ceilings.measure import measure_ceilings
from kernelwatch_worker.cpu.backend import CpuBackend
from kernelwatch_worker.devices.cupy_wheel import install_command
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.case_run import CaseRun, DeviceLostError, Tampered
from kernelwatch_worker.measuring.clock_watch import require_fit
from kernelwatch_worker.measuring.examining import Examiner
from kernelwatch_worker.measuring.messages import (
    CaseDone,
    Checkpoint,
    Message,
    Order,
    Ready,
    Stopped,
)

Send = Callable[[Message], None]


def main(order_file: Path, descriptor: int) -> None:
    # Messages use their own pipe, so that a kernel's output cannot be mistaken for one.
    os.set_inheritable(descriptor, False)
    with os.fdopen(descriptor, "w", buffering=1, encoding="utf-8") as pipe:

        def send(message: Message) -> None:
            pipe.write(message.model_dump_json() + "\n")

        try:
            _execute(Order.model_validate_json(order_file.read_bytes()), send)
        except (KernelwatchError, DeviceLostError) as error:
            send(Stopped(reason=str(error)))
        except Exception as error:
            traceback.print_exc()
            send(Stopped(reason=f"{type(error).__name__}: {error}"))


def open_backend(device: Device) -> Backend:
    if device.backend == "cpu":
        return CpuBackend(device)
    try:
        from kernelwatch_worker.cuda.backend import CudaBackend

        return CudaBackend()
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).strip()}"
        raise KernelwatchError(
            f"{device.model} is there, but CuPy cannot use it ({cause}). "
            f"To install the build that fits its driver: {install_command()}"
        ) from None


def _execute(order: Order, send: Send) -> None:
    if order.tool_calls:
        from kernelwatch_worker.diagnosing.call_once import call_each

        call_each(order, send)
        return
    backend = open_backend(order.device)
    if order.check_clock:
        require_fit(order.device, backend.timer)
    if order.ceilings:
        send(measure_ceilings(order.device, backend))
        return
    cases = part_of(plan(order.request, backend.hardware), order.part) if order.request else []
    labels = list(map(_label, cases))
    send(Ready(method=backend.timer.method, environment=_environment(backend), cases=labels))

    def announce(case: int, contender: int | None, doing: str, timeout_s: float) -> None:
        send(Checkpoint(case=case, contender=contender, doing=doing, timeout_s=timeout_s))

    metrics = dict.fromkeys(order.request.metrics if order.request else ())
    examiner = Examiner(order.device, backend, metrics)
    tampered: Tampered = {}
    for number, case in list(enumerate(cases))[order.first_case :]:
        earlier_failures = {
            earlier.contender: KernelError(earlier.fault, earlier.message)
            for earlier in order.earlier_failures
            if earlier.case == number
        }
        case_run = CaseRun(case, backend, partial(announce, number), tampered)
        results = case_run.run(order.device, earlier_failures)
        results += examiner.examine(case_run.trials, results, partial(announce, number))
        texts = examiner.listings.take_texts()
        send(CaseDone(results=results, texts=texts, environment=_environment(backend)))
        del case_run
        gc.collect()
        backend.memory.release()


def _label(case: Case) -> str:
    return f"{case.problem.operation.name} {describe_params(case.problem.params)}"


def _environment(backend: Backend) -> dict[str, ParamValue]:
    frameworks: dict[str, ParamValue] = {
        name: str(getattr(sys.modules[name], "__version__", "unknown"))
        for name in ("torch", "triton")
        if name in sys.modules
    }
    ours = {"python": platform.python_version(), "numpy": np.__version__}
    return {**ours, **backend.environment(), **frameworks}
