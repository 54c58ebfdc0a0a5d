"""Fills the cache of compiled kernels on every core, since measuring compiles one at a time."""

import contextlib
import multiprocessing
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor

from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Contender
from kernelwatch_kernels.planning import plan
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.faults import KernelError


def precompile(requests: Iterable[JobRequest]) -> None:
    """For the first GPU that CUDA sees."""
    singles = [r.model_copy(update={"shapes": [shape]}) for r in requests for shape in r.shapes]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        # In a child, so that this process holds no context while another is timed.
        hardware = pool.submit(_hardware).result()
        list(pool.map(_compile, singles, [hardware] * len(singles)))


def _hardware() -> Hardware:
    from kernelwatch_worker.cuda.backend import CudaBackend

    return CudaBackend(timed=False).hardware


def _compile(request: JobRequest, hardware: Hardware) -> None:
    contenders: list[Contender] = [c for case in plan(request, hardware) for c in case.contenders]
    for contender in contenders:
        # Measuring meets the error again, and reports it.
        with contextlib.suppress(KernelError):
            compile_contender(contender, hardware.sm)
