"""Loads a CUDA kernel and prepares its launches."""

import itertools
from collections.abc import Mapping
from functools import partial

from cupy.cuda import runtime

from kernelwatch_kernels.cublas import in_turn
from kernelwatch_kernels.invocations import BufferArgument, CudaInvocation
from kernelwatch_kernels.library import Call
from kernelwatch_worker.compiling.binary import Binary
from kernelwatch_worker.compiling.contenders import constant_symbol
from kernelwatch_worker.cuda.arguments import pack
from kernelwatch_worker.cuda.dependent_launch import DependentLaunch
from kernelwatch_worker.cuda.limits import Limits
from kernelwatch_worker.cuda.modules import load_module
from kernelwatch_worker.cuda.occupancy import prepare_launch
from kernelwatch_worker.measuring.backend import Runner
from kernelwatch_worker.measuring.buffer import Buffer

_DEFAULT_STREAM = 0


def cuda_runner(
    invocation: CudaInvocation,
    binaries: Mapping[str, Binary],
    buffers: Mapping[str, Buffer],
    limits: Limits,
) -> Runner:
    # Each contender has modules of its own, so that none sees another's constants or globals.
    modules = {path: load_module(binary) for path, binary in binaries.items()}
    calls, launches = list[Call](), []
    for step in invocation.steps:
        symbol = binaries[step.source].entries[step.entry].symbol
        function = modules[step.source].get_function(symbol)
        launches.append(prepare_launch(function, step, limits))
        arguments = tuple(pack(argument, buffers) for argument in step.arguments)
        if step.dependent_launch and limits.sm >= 90:
            calls.append(DependentLaunch(function, step, arguments))
            continue
        how = (step.shared_bytes, None, step.cooperative)
        calls.append(partial(function, step.grid, step.block, arguments, *how))
    copies = []
    for (name, value), path in itertools.product(invocation.constants.items(), binaries):
        if not (symbol_found := constant_symbol(name, binaries[path])):
            continue
        target = modules[path].get_global_var(symbol_found)
        if not isinstance(value, BufferArgument):
            number = pack(value, buffers)
            runtime.memcpy(target, number.ctypes.data, number.nbytes, runtime.memcpyHostToDevice)
            continue
        source = (buffers[value.name].data.data.ptr, buffers[value.name].spec.bytes)
        direction = (runtime.memcpyDeviceToDevice, _DEFAULT_STREAM)
        copies.append(partial(runtime.memcpyAsync, target, *source, *direction))
    return Runner(in_turn(*calls), stage=in_turn(*copies), launches=launches)
