"""Calls an operation's `inputs` function."""

import contextlib
import os
import random
import sys
from typing import Any

import numpy as np

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.operation import Array, BufferSpec
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.encoding import encode
from kernelwatch_worker.measuring.imports import imports_of
from kernelwatch_worker.measuring.user_code import call_for_dict, load_function, named_arguments


def call_inputs(make: PythonFunction, problem: Problem, device: str, seed: int) -> dict[str, Any]:
    """Every random number generator that it is likely to use is seeded for it."""
    function = load_function(make)
    offered = {**problem.named_values, "device": device, "seed": seed}
    random.seed(seed)
    np.random.seed(seed)
    if cupy := sys.modules.get("cupy"):
        # `cupy.random.seed` would load cuRAND now. This way, CuPy seeds itself if it is used.
        os.environ["CUPY_SEED"] = str(seed)
        cupy.random.reset_states()
    with contextlib.ExitStack() as stack:
        stack.enter_context(imports_of(make.sources).loading(make.sources.path))
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed)
            offered["dtype"] = getattr(torch, problem.dtype.torch_name or problem.dtype.storage)
        given = named_arguments(function, offered)
        if torch and "device" not in given:
            stack.enter_context(torch.device(device))
        return call_for_dict(function, given, "inputs")


def take_counts(made: dict[str, Any]) -> dict[str, float]:
    """Removes `flops` and `bytes` from what `inputs` returned."""
    counts = {}
    for name in made.keys() & {"flops", "bytes"}:
        value = made.pop(name)
        with contextlib.suppress(TypeError, ValueError, RuntimeError):
            counts[name] = float(value)
        if not 0 <= counts.get(name, -1) < 1e30:
            raise KernelError("exception", f"`inputs` must return one number from 0 up as `{name}`")
    return counts


def is_cupy_array(value: object) -> bool:
    cupy = sys.modules.get("cupy")
    return cupy is not None and isinstance(value, cupy.ndarray)


def stored_bytes(value: Any, spec: BufferSpec) -> Array:
    """An array or a tensor as a declared buffer holds it."""
    if hasattr(value, "detach"):
        value = value.detach().cpu()
        value = (value.double() if value.is_floating_point() else value).numpy()
    # CuPy refuses to copy to the host unasked.
    values = np.asarray(value.get() if is_cupy_array(value) else value)
    if values.squeeze().shape != tuple(size for size in spec.shape if size != 1):
        reason = f"`inputs` returned shape {values.shape} for `{spec.name}`, which is {spec.shape}"
        raise KernelError("exception", reason)
    flat = values.reshape(spec.shape).ravel("F" if spec.layout == "col" else "C")
    stored = encode(flat, spec.dtype) if spec.dtype.floating else flat.astype(spec.dtype.storage)
    if not spec.dtype.floating and not np.array_equal(stored, flat):
        reason = f"`inputs` returned values for `{spec.name}` that {spec.dtype.name} cannot hold"
        raise KernelError("exception", reason)
    return stored.view(np.uint8)
