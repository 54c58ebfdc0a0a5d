"""Calling a user's own launcher on the GPU: a C++ function, or a Python one."""

import contextlib
import ctypes
import hashlib
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cupy

from kernelwatch_kernels.invocations import Contender, HostInvocation, PythonInvocation
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.compiling.binary import Binary
from kernelwatch_worker.compiling.contenders import HOST_ENTRY
from kernelwatch_worker.cuda.arguments import pack
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Runner
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.python_calls import python_runner


def host_runner(
    invocation: HostInvocation, binary: Binary, buffers: Mapping[str, Buffer]
) -> Runner:
    file = Path(tempfile.gettempdir(), f"{hashlib.sha256(binary.image).hexdigest()}.so")
    if not file.exists():
        file.write_bytes(binary.image)
    _export_loaded_libraries()
    try:
        entry = getattr(ctypes.CDLL(str(file)), HOST_ENTRY)
    except OSError as error:
        missing = str(error).removeprefix(f"{file}: ")
        reason = f"{missing}. A launcher is one source file, which may call CUDA and cuBLAS"
        raise KernelError("compile", reason) from None
    entry.restype = ctypes.c_char_p
    values = [pack(argument, buffers) for argument in invocation.arguments]
    addresses = (ctypes.c_void_p * len(values))(*(value.ctypes.data for value in values))

    def call(kept_alive: object = values) -> None:
        if error := entry(addresses):
            raise KernelError(
                "exception", f"`{invocation.unit.entries[0]}` failed: {error.decode()}"
            )

    return Runner(call)


def gpu_python_runner(
    contender: Contender, invocation: PythonInvocation, buffers: Mapping[str, Buffer]
) -> Runner:
    if invocation.arrays == "torch":
        from kernelwatch_worker.pytorch.tensors import store_tensor, tensors_of

        return python_runner(contender, tensors_of(buffers), store_tensor)
    for dtype in (buffer.spec.dtype for buffer in buffers.values()):
        if dtype.emulated:
            raise KernelError("arguments", f'{dtype.name} buffers need arrays = "torch"')
    arrays = {name: buffer.array for name, buffer in buffers.items()}
    return python_runner(contender, arrays, _store_array)


def _export_loaded_libraries() -> None:
    """Let a launcher link against the driver and the cuBLAS that this process already has."""
    mapped = re.findall(
        r"/\S*/lib(?:cuda|cublas|cublasLt)\.so\S*", Path("/proc/self/maps").read_text()
    )
    for path in set(mapped):
        with contextlib.suppress(OSError):
            ctypes.CDLL(path, os.RTLD_GLOBAL)


def _store_array(target: Array, returned: Any) -> None:
    target[...] = cupy.asarray(returned)
