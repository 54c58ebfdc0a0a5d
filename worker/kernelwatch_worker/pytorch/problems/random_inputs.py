"""Random values for a definition's input. Its name often says what range its reference expects."""

import math
import re
from collections.abc import Callable
from typing import Any

import torch

from kernelwatch_kernels.manifest.problems.definitions import Definition
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.pytorch.tensors import Tensor

_MAX_INTEGER = 1024


def _between(low: float, high: float) -> Callable[[Tensor], Tensor]:
    return lambda normal: normal.uniform_(low, high)


# The first that matches reshapes normal values. Norm weights are near one and not exactly one, so
# that a solution cannot ignore them.
_BY_NAME: dict[str, Callable[[Tensor], Tensor]] = {
    r"(.*norm\d*)_weight": lambda normal: 1 + normal / 10,
    r"(.*norm\d*)_bias": lambda normal: normal / 10,
    r"(x|text|aspect_ratio|drop|attention)_mask": lambda normal: normal > 0,
    r"(rope_)?cos(_cached)?": torch.cos,
    r"(rope_)?sin(_cached)?": torch.sin,
    r"(.*_)?(r?std|var|variance)\d*": lambda normal: normal.abs() + 0.1,
    r"A_cumsum": lambda normal: normal.uniform_(-0.1, 0).cumsum(-1),
    r"A_log": _between(-5, -1),
    r"A": _between(-1, -0.001),
    r"g": _between(-5, 0),
    r"(attn|attention|routing)_weights|probs": lambda normal: normal.softmax(-1),
    r"(weight|.*_(weights?|projs?|weight_matrix))\d*": lambda normal: (
        normal / math.sqrt(normal.shape[-1]) if normal.ndim > 1 else normal
    ),
}
_BINARY_WORDS = re.compile(r"binary|\{0, 1\}|0 or 1|1\.0 for valid|0\.0 for masked")


def torch_dtype(name: str) -> Any:
    dtype = getattr(torch, "float4_e2m1fn_x2" if name == "float4_e2m1" else name, None)
    if not isinstance(dtype, torch.dtype):
        raise KernelError("exception", f"PyTorch {torch.__version__} has no dtype {name!r}")
    return dtype


def random_input(
    definition: Definition, name: str, shape: tuple[int, ...] | None, device: str
) -> Any:
    """With no shape, a Python number."""
    spec = definition.inputs[name]
    dtype, size = torch_dtype(spec.dtype), shape or ()
    if spec.dtype.startswith("float4"):
        packed = (*size[:-1], size[-1] // 2)
        return torch.randint(256, packed, dtype=torch.uint8, device=device).view(dtype)
    if dtype == torch.bool:
        value = torch.rand(size, device=device) < 0.5
    elif not dtype.is_floating_point:
        limits = torch.iinfo(dtype)
        ends = max(limits.min, -_MAX_INTEGER), min(limits.max + 1, _MAX_INTEGER)
        value = torch.randint(*ends, size, dtype=dtype, device=device)
    elif dtype.itemsize == 1:
        value = torch.randn(size, device=device).clamp_(-2, 2).to(dtype)
    else:
        normal = torch.randn(size, dtype=torch.promote_types(dtype, torch.float32), device=device)
        words = (spec.description or "").lower()
        is_gemm = definition.op_type == "gemm"
        value = (_shaped(normal, name, words, dtype) if size and not is_gemm else normal).to(dtype)
    return value.item() if shape is None else value


def _shaped(normal: Tensor, name: str, words: str, dtype: Any) -> Tensor:
    is_square = normal.ndim > 1 and normal.shape[-1] == normal.shape[-2]
    is_causal = "attention mask" in words and "causal" in words
    if is_square and (is_causal or name in ("attention_mask", "causal_mask")):
        return normal.fill_(torch.finfo(dtype).min).triu_(1)
    if name.endswith("_mask") and _BINARY_WORDS.search(words):
        return normal > 0
    for pattern, recipe in _BY_NAME.items():
        if re.fullmatch(pattern, name):
            return recipe(normal)
    return normal.softmax(-1) if "softmax" in words and "output" in words else normal
