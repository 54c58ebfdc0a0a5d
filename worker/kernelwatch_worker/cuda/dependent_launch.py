"""A launch that may start before the previous one has ended (sm_90), which CuPy does not offer."""

import ctypes
from collections.abc import Sequence
from ctypes import c_int, c_uint, c_void_p
from typing import Any

from cupy.cuda import driver

from kernelwatch_kernels.invocations import LaunchStep
from kernelwatch_kernels.operation import Array

# A value of CUlaunchAttributeID.
_PROGRAMMATIC_STREAM_SERIALIZATION = 6


class _Attribute(ctypes.Structure):
    """CUlaunchAttribute."""

    _fields_ = (("id", c_int), ("padding", c_int), ("value", c_int * 16))


class _Config(ctypes.Structure):
    """CUlaunchConfig."""

    _fields_ = (
        ("grid", c_uint * 3),
        ("block", c_uint * 3),
        ("shared_bytes", c_uint),
        ("stream", c_void_p),
        ("attributes", ctypes.POINTER(_Attribute)),
        ("attribute_count", c_uint),
    )


class DependentLaunch:
    def __init__(self, function: Any, step: LaunchStep, arguments: Sequence[Array]):
        # The launch holds only addresses, so the module and the arguments must be kept alive.
        self._function, self._arguments = function, arguments
        attribute = ctypes.pointer(_Attribute(_PROGRAMMATIC_STREAM_SERIALIZATION, 0, (1,)))
        self._config = _Config(step.grid, step.block, step.shared_bytes, None, attribute, 1)
        self._addresses = (c_void_p * len(arguments))(*(each.ctypes.data for each in arguments))
        self._launch = ctypes.CDLL("libcuda.so.1").cuLaunchKernelEx

    def __call__(self) -> None:
        function = c_void_p(self._function.ptr)
        if status := self._launch(ctypes.byref(self._config), function, self._addresses, None):
            raise driver.CUDADriverError(status)
