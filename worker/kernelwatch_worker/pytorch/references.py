"""Expected outputs from a PyTorch reference, run on the device in a wider type."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import torch

from kernelwatch.dtypes import DTYPES, PRECISIONS
from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.checking.scales import wrong_part
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.user_code import (
    load_function,
    name_outputs,
    named_arguments,
    require_shape,
)
from kernelwatch_worker.measuring.workspace import Workspace, widen_whole
from kernelwatch_worker.pytorch import passes
from kernelwatch_worker.pytorch.tensors import (
    Tensor,
    buffer_of,
    dtype_of,
    map_values,
    outputs_in,
    tensors_in,
    tensors_of,
)
from kernelwatch_worker.pytorch.workspace import TensorWorkspace

# A kernel may stray this many times as far as the reference does in the kernel's own types.
_NATURAL_ALLOWANCE = 3
# Beyond this, the wider run computed something else: it quantises, say, or reads bit patterns.
_MAX_NATURAL_ERROR = 0.05
_NOISE = {torch.float64: 1e-12, torch.float32: 1e-5}


def run_torch_reference(
    reference: PythonFunction, problem: Problem, workspace: Workspace
) -> Expected:
    return _Reference(load_function(reference), problem, workspace).expected()


class _Reference:
    def __init__(
        self, function: Callable[..., Any], problem: Problem, workspace: Workspace
    ) -> None:
        self._function, self._problem, self._workspace = function, problem, workspace
        self._memory = workspace.memory
        self._tensors = workspace if isinstance(workspace, TensorWorkspace) else None
        self._values = self._tensors.values if self._tensors else tensors_of(workspace.inputs)
        dtypes = (dtype_of(tensor) for _, tensor in tensors_in(self._values))
        self._floats = {dtype for dtype in dtypes if dtype and dtype.floating}

    def expected(self) -> Expected:
        own, failure = None, None
        try:
            with passes.tf32(matmul=False, convolution=True):
                own = self._run(None)
        except Exception as error:
            # A reference that was written for wide types may have no 8-bit form.
            failure = error
        for wide in self._wider_types():
            try:
                expected = self._precise(wide)
            except Exception:
                continue
            if own is None or all(self._allow_for(own, n, each) for n, each in expected.items()):
                break
            del expected
        else:
            if own is None:
                raise failure or AssertionError
            expected = self._expected_from(own, None)
        # Or a kernel that returns uninitialised memory could be handed the right answer.
        for name, output in (own or {}).items():
            self._memory.spoil(output, 1)
            if name in expected:
                expected[name].own_dtype = output.spec.dtype.name
        return expected

    def _wider_types(self) -> Iterator[Any]:
        """Then, if that does not fit or does not run, the same types without TF32."""
        is_narrow = any(dtype.size < 4 for dtype in self._floats)
        yield torch.float32 if is_narrow else torch.float64
        yield None

    def _precise(self, wide: Any) -> Expected:
        outputs = self._run(wide, precise=True)
        expected = self._expected_from(outputs, wide)
        for output in outputs.values():
            if output.spec.dtype.name != "f64":
                self._memory.spoil(output, 1)
        return expected

    def _run(self, wide: Any, *, precise: bool = False) -> dict[str, Buffer]:
        """On copies of the inputs, which the reference may change."""
        problem, values = self._problem, map_values(self._values, partial(_copied, wide=wide))
        given = named_arguments(self._function, {**problem.named_values, **values})
        which = problem.params.get("pass", "forward") if self._tensors else "forward"
        passes.reseed(self._memory.torch_device)

        def run() -> Any:
            if not precise:
                return self._function(**given)
            with passes.tf32(matmul=False, convolution=False):
                return self._function(**given)

        returned = passes.forward(problem, run)
        named = outputs_in(returned) if self._tensors else self._as_declared(returned)
        if self._tensors and which != "forward":
            outputs = passes.differentiable(returned)
            upstream = passes.matched([t.clone() for t in self._tensors.upstream(outputs)], outputs)
            with passes.tf32(
                matmul=problem.precision == "tf32" and not precise, convolution=not precise
            ):
                gradients = outputs_in(passes.backward(outputs, passes.leaves_of(values), upstream))
            named = named | gradients if which == "both" else gradients
        if not named:
            raise KernelError("exception", "returned no tensor")
        return {name: buffer_of(self._memory, name, tensor) for name, tensor in named.items()}

    def _as_declared(self, returned: Any) -> dict[str, Tensor]:
        named = name_outputs(returned, self._problem.outputs)
        for name, tensor in named.items():
            spec = self._problem.buffers[name]
            require_shape(name, tensor.shape, spec.shape)
            is_reversed = spec.layout == "col" and len(spec.shape) > 1
            named[name] = tensor.reshape(spec.shape).T if is_reversed else tensor
        return named

    def _expected_from(self, outputs: Mapping[str, Buffer], wide: Any) -> Expected:
        memory, expected = self._memory, {}
        for name, output in outputs.items():
            dtype = output.spec.dtype
            values = output.flat if dtype.name == "f64" and wide else self._widened(output)
            if torch.from_dlpack(values).isnan().any():
                raise KernelError("exception", f"returned NaN in `{name}`")
            noise = max(_NOISE.get(wide, 0), dtype.unit_roundoff * 8 if dtype.floating else 0)
            answer = ExpectedOutput(memory, values, shape=output.spec.shape, noise=noise)
            if self._tensors:
                answer.tolerance = self._least_tolerance(output)
            expected[name] = answer
        return expected

    def _widened(self, output: Buffer) -> Any:
        """In PyTorch's memory, whose cache holds most of what is free."""
        (tensor,) = tensors_of({"": output}).values()
        if output.spec.dtype.packed > 1:
            return widen_whole(self._memory, output)
        wide = tensor.to(torch.float64, copy=True)
        return self._memory.view(wide.data_ptr(), wide.nbytes, wide).view(np.float64)

    def _least_tolerance(self, output: Buffer) -> float:
        """From the inputs' types and the reference's own. What a kernel returns has no say."""
        assert self._tensors is not None
        if not output.spec.dtype.floating:
            return 0.0
        arithmetic = self._tensors.arithmetic or DTYPES["f32"]
        # The product of 8-bit or 4-bit operands is usually rounded to 16 bits.
        used = PRECISIONS["bf16"] if arithmetic.size == 1 else arithmetic
        return max(used.tolerance, output.spec.dtype.tolerance)

    def _allow_for(self, own: Mapping[str, Buffer], name: str, answer: ExpectedOutput) -> bool:
        """Widens the tolerance to the reference's own error. False if that is not rounding."""
        output = own.get(name)
        if output is None or output.spec.shape != answer.shape:
            return False
        least = self._least_tolerance(output) if self._tensors else self._declared_tolerance(name)
        scale = answer.scale._replace(typical=answer.scale.typical or 1.0)
        found = self._memory.difference(output, answer.values, None, scale, math.inf)
        error = math.sqrt(found.sum_of_squares / answer.elements) / scale.typical
        if not output.spec.dtype.floating:
            return error == 0
        answer.tolerance = least
        if not math.isfinite(error):
            # The plain formula overflows in the narrow type. A good kernel does not.
            return True
        answer.own_error = error
        answer.tolerance = max(least, _NATURAL_ALLOWANCE * error)
        answer.worst_element = _NATURAL_ALLOWANCE * found.worst
        given = (answer.values, answer.scale, answer.tolerance, answer.noise)
        answer.is_even = wrong_part(self._memory, output, *given) is not None
        return error <= max(_MAX_NATURAL_ERROR, least)

    def _declared_tolerance(self, name: str) -> float:
        return self._problem.default_tolerance(self._problem.buffers[name])


def _copied(value: Any, wide: Any) -> Any:
    if isinstance(value, torch.nn.Module):
        value = copy.deepcopy(value)
        for _, tensor in tensors_in(value):
            tensor.data = tensor.data.to(_type_for(tensor, wide))
        return value
    copied = value.detach().to(_type_for(value, wide), copy=True)
    return copied.requires_grad_(value.requires_grad)


def _type_for(tensor: Tensor, wide: Any) -> Any:
    dtype = dtype_of(tensor)
    is_narrower = wide and dtype and dtype.floating and dtype.size < wide.itemsize
    return wide if is_narrower else tensor.dtype
