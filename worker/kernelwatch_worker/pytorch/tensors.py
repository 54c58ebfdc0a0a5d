"""Tensors as buffers and buffers as tensors, with no copy."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch

from kernelwatch.dtypes import DTYPES, DType
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Memory
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.user_code import plain_container, require_plain

Tensor = Any

# Reversed, so that bytes are u8 and not a packed type.
_BY_TORCH_NAME = {f"torch.{d.torch_name or d.storage}": d for d in reversed(DTYPES.values())}


def dtype_of(tensor: Tensor) -> DType | None:
    return _BY_TORCH_NAME.get(str(tensor.dtype))


def tensors_of(buffers: Mapping[str, Buffer]) -> dict[str, Tensor]:
    tensors = {}
    for name, buffer in buffers.items():
        dtype = getattr(torch, buffer.spec.dtype.torch_name or buffer.spec.dtype.storage)
        tensors[name] = buffer.shaped(torch.from_dlpack(buffer.data).view(dtype))
    return tensors


def store_tensor(target: Tensor, returned: Any) -> None:
    target.copy_(torch.as_tensor(returned).detach())


def buffer_of(memory: Memory, name: str, tensor: Tensor) -> Buffer:
    """The tensor's values in row-major order: the tensor itself, if that is how it lies."""
    tensor = tensor.detach().to(memory.torch_device)
    tensor = torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor
    tensor = (tensor if dtype_of(tensor) else tensor.float()).resolve_neg().contiguous()
    spec = BufferSpec(name, dtype_of(tensor) or DTYPES["f32"], tuple(tensor.shape), "out")
    return Buffer.unguarded(spec, memory.view(tensor.data_ptr(), spec.bytes, tensor))


def storage_of(memory: Memory, name: str, tensor: Tensor) -> Buffer:
    """All the memory that the tensor is a view of."""
    storage, dtype = tensor.untyped_storage(), dtype_of(tensor)
    if dtype is None or storage.nbytes() % dtype.size:
        dtype = DTYPES["u8"]
    spec = BufferSpec(name, dtype, (storage.nbytes() // dtype.size,), "in")
    return Buffer.unguarded(spec, memory.view(storage.data_ptr(), spec.bytes, storage))


def is_ordinary(tensor: Tensor, device: str) -> bool:
    is_plain = type(tensor) in (torch.Tensor, torch.nn.Parameter) and not tensor.is_quantized
    is_dense = tensor.layout == torch.strided and not tensor.is_nested
    return bool(is_plain and is_dense and tensor.device.type == device and tensor.numel())


def tensors_in(value: Any, path: str = "") -> Iterator[tuple[str, Tensor]]:
    """With the weights and buffers of modules. Paths read as `layer.weight` and `cache.0`."""
    if isinstance(value, torch.Tensor):
        yield path, value
    elif isinstance(value, torch.nn.Module):
        yield from value.named_parameters(path)
        yield from value.named_buffers(path)
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tensors_in(item, f"{path}.{key}" if path else str(key))


def map_values(value: Any, change: Callable[[Any], Any]) -> Any:
    """Applies `change` once to each tensor and module, however often it appears."""
    changed: dict[int, Any] = {}

    def visit(item: Any) -> Any:
        if isinstance(item, torch.Tensor | torch.nn.Module):
            if id(item) not in changed:
                changed[id(item)] = change(item)
            return changed[id(item)]
        if isinstance(item, dict):
            return {key: visit(each) for key, each in item.items()}
        if isinstance(item, list | tuple):
            return getattr(item, "_make", type(item))([visit(each) for each in item])
        return item

    try:
        return visit(value)
    finally:
        # `visit` refers to itself, so this would otherwise hold tensors until the next collection.
        changed.clear()


def new_objects(values: Any) -> Any:
    """Other tensors over the same memory, each with no history. Modules stay as they are."""

    def detached(value: Any) -> Any:
        is_tensor = isinstance(value, torch.Tensor)
        return value.detach().requires_grad_(value.requires_grad) if is_tensor else value

    return map_values(values, detached)


def outputs_in(returned: Any, name: str = "out") -> dict[str, Tensor]:
    """What a function returned, by name. None and empty tensors are left out."""
    returned = plain_container(returned)
    require_plain(returned)
    if isinstance(returned, dict):
        parts = [(str(key) if name == "out" else f"{name}.{key}", v) for key, v in returned.items()]
    elif isinstance(returned, tuple | list):
        parts = [(f"{name}{number}", each) for number, each in enumerate(returned)]
    elif returned is None:
        return {}
    else:
        tensor = torch.as_tensor(returned)
        if tensor.layout != torch.strided:
            raise KernelError("exception", f"returned `{name}` as {tensor.layout}; make it dense")
        return {name: tensor} if tensor.numel() else {}
    return {n: tensor for key, part in parts for n, tensor in outputs_in(part, key).items()}
