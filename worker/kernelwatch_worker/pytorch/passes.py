"""The forward and backward passes of a function, for kernels and references alike."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch

from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.pytorch.tensors import Tensor, outputs_in, tensors_in


def forward(problem: Problem, call: Callable[[], Any]) -> Any:
    """With autograd on if the operation has a backward pass, as in training."""
    with torch.set_grad_enabled(any(each != "forward" for each in problem.operation.passes)):
        if problem.precision != "tf32":
            return call()
        with tf32(matmul=True, convolution=True):
            return call()


def differentiable(returned: Any) -> list[Tensor]:
    outputs = [tensor for tensor in outputs_in(returned).values() if tensor.requires_grad]
    if not outputs:
        raise KernelError(
            "exception",
            "no output requires a gradient, so there is no backward pass. In `inputs`, give "
            "tensors requires_grad=True; in a kernel, use a torch.autograd.Function",
        )
    return outputs


def leaves_of(values: Mapping[str, Any]) -> dict[str, Tensor]:
    """The inputs that require gradients, by the names of those."""
    distinct = {id(t): (f"{path}.grad", t) for path, t in tensors_in(values) if t.requires_grad}
    return dict(distinct.values())


def matched(upstream: Sequence[Tensor], outputs: Sequence[Tensor]) -> list[Tensor]:
    return [dy.to(y.dtype).reshape(y.shape) for dy, y in zip(upstream, outputs, strict=True)]


def backward(outputs: list[Tensor], leaves: Mapping[str, Tensor], upstream: list[Tensor]) -> Any:
    """Not `Tensor.backward`, which would add a copy of each gradient to the time."""
    gradients = torch.autograd.grad(outputs, list(leaves.values()), upstream, allow_unused=True)
    return dict(zip(leaves, gradients, strict=True))


def reseed(device: str) -> None:
    """So that dropout draws the same mask in every call."""
    torch.default_generator.manual_seed(0)
    if device == "cuda":
        torch.cuda.default_generators[torch.cuda.current_device()].manual_seed(0)


@contextmanager
def tf32(*, matmul: bool, convolution: bool) -> Iterator[None]:
    products, cudnn = torch.backends.cuda.matmul, torch.backends.cudnn
    before = products.allow_tf32, cudnn.allow_tf32
    products.allow_tf32, cudnn.allow_tf32 = matmul, convolution
    try:
        yield
    finally:
        products.allow_tf32, cudnn.allow_tf32 = before
