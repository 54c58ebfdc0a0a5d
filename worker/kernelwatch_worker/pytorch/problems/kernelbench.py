"""KernelBench: a problem has `Model` and its inputs, and a solution has `ModelNew`."""

from collections.abc import Callable
from typing import Any

import torch

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_worker.measuring.imports import defined_in, module_of
from kernelwatch_worker.pytorch.tensors import map_values


def inputs(function: PythonFunction) -> Callable[..., Any]:
    model, init_inputs, get_inputs = (
        _named(function, name) for name in ("Model", "get_init_inputs", "get_inputs")
    )

    def make(device: str, seed: int, dtype: Any) -> dict[str, Any]:
        def placed(value: Any) -> Any:
            is_cast = isinstance(value, torch.nn.Module) or value.is_floating_point()
            return value.to(device, dtype) if is_cast else value.to(device)

        def build(kind: Any) -> Any:
            """Two models have the same weights only because each is built after the same seed."""
            torch.manual_seed(seed)
            with torch.device(device):
                return placed(kind(*init_inputs()))

        # Another seed, or the inputs would repeat the random numbers of the weights.
        torch.manual_seed(seed + 2**31)
        with torch.device(device):
            arguments = map_values(list(get_inputs()), placed)
        return {"inputs": arguments, "model": build(model), "build": build}

    return make


def reference(function: PythonFunction) -> Callable[..., Any]:
    return lambda model, inputs: model(*inputs)


def setup(function: PythonFunction) -> Callable[..., Any]:
    kind = _named(function, function.name)
    return lambda build: {"solution": build(kind)}


def solution(function: PythonFunction) -> Callable[..., Any]:
    _named(function, function.name)
    return lambda solution, inputs: solution(*inputs)


def _named(function: PythonFunction, name: str) -> Any:
    return defined_in(module_of(function.sources), name, function.sources.path)
