"""In the child process: call each kernel once, under the profiler or the sanitizer."""

import gc
import math
import os
import signal
from collections.abc import Callable
from dataclasses import replace

from cupy.cuda import profiler

from kernelwatch_kernels.invocations import Case, Contender, CudaInvocation
from kernelwatch_kernels.planning import plan
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.cuda.backend import CudaBackend
from kernelwatch_worker.cuda.modules import Kernels, compile_own
from kernelwatch_worker.diagnosing.tool_runner import FIRST_BLOCKS, MARK, PREPARING_S
from kernelwatch_worker.measuring.messages import Called, Calling, Message, Order, Stopped, ToolCall
from kernelwatch_worker.measuring.opening import open_workspace


def call_each(order: Order, send: Callable[[Message], None]) -> None:
    assert order.request is not None
    # A tool may serialise launches, and the timer's gate would then never open.
    backend = CudaBackend(timed=False)
    cases = plan(order.request, backend.hardware)
    for tool_call in order.tool_calls:
        # SIGALRM kills only this process, even in mid-call, so the tool still writes its log.
        signal.alarm(PREPARING_S)
        try:
            _call(tool_call, cases, backend, order.profiled, send)
        except Exception as error:
            send(Stopped(reason=f"{type(error).__name__}: {error}"))
            # After a fault, freeing each buffer would print a traceback.
            os._exit(0)
        send(Called())
        gc.collect()


def _call(
    tool_call: ToolCall,
    cases: list[Case],
    backend: CudaBackend,
    profiled: bool,
    send: Callable[[Message], None],
) -> None:
    contender = next(c for case in cases for c in case.contenders if _matches(tool_call, c))
    # Guard bands are inside the allocation, so memcheck would allow access to them.
    workspace, load = open_workspace(contender, backend, guarded=False)
    workspace.refill(1)
    sm = backend.limits.sm
    loaded = load(_first_blocks(contender, sm) if tool_call.first_blocks else contender)
    if profiled and not isinstance(contender.invocation, CudaInvocation):
        # Keep a library's one-time work, such as autotuning, out of the profile.
        loaded.reset_and_run()
    loaded.reset()
    backend.synchronize()
    send(Calling(buffers={b.data.data.ptr: name for name, b in loaded.buffers.items()}))
    signal.alarm(math.ceil(tool_call.timeout_s))
    if profiled:
        mark = Kernels(compile_own("mark.cu", [MARK], backend.limits.sm)).launcher(MARK, 1, 1)
        profiler.start()
        mark()
    loaded.call()
    backend.synchronize()
    if profiled:
        profiler.stop()


def _matches(tool_call: ToolCall, contender: Contender) -> bool:
    problem, tuning = contender.problem, contender.build.tuning if contender.build else {}
    ours = (problem.operation.name, problem.params, contender.kernel, contender.variant, tuning)
    return ours == (
        tool_call.operation,
        tool_call.params,
        tool_call.kernel,
        tool_call.variant,
        tool_call.tuning,
    )


def _first_blocks(contender: Contender, sm: int) -> Contender:
    """Rounded up to whole clusters, since no other grid can be launched."""
    invocation = contender.invocation
    assert isinstance(invocation, CudaInvocation)
    binaries, steps = compile_contender(contender, sm), []
    for step in invocation.steps:
        x, y, z = binaries[step.source].entries[step.entry].cluster
        steps.append(replace(step, grid=(min(step.grid[0], -(-FIRST_BLOCKS // x) * x), y, z)))
    return replace(contender, invocation=replace(invocation, steps=steps))
