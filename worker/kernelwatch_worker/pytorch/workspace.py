"""The tensors that an operation's `inputs` makes, each moved between guard bands."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from kernelwatch.dtypes import PRECISIONS, DType, arithmetic_of
from kernelwatch_kernels.library import Call
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.made_inputs import call_inputs, is_cupy_array, take_counts
from kernelwatch_worker.measuring.workspace import Workspace
from kernelwatch_worker.pytorch.tensors import (
    Tensor,
    dtype_of,
    is_ordinary,
    map_values,
    new_objects,
    storage_of,
    tensors_in,
)

UPSTREAM = "dy"
# Changes every float, 8-bit ones too, and keeps a probability a probability.
_VARYING_FACTOR = 0.87


class TensorWorkspace(Workspace):
    """`inputs` has one buffer for each storage, so views keep their strides and their overlaps."""

    values: dict[str, Any]
    _owners: dict[str, str]
    """The buffer of each tensor, by its path."""
    _module_state: set[str]
    _as_made: dict[str, Array]

    @property
    def has_random_inputs(self) -> bool:
        return bool(self.inputs)

    @cached_property
    def arithmetic(self) -> DType | None:
        problem = self.problem
        if problem.operation.precision or problem.precision == "tf32":
            return PRECISIONS[problem.precision]
        typed = ((dtype_of(tensor), tensor.numel()) for _, tensor in tensors_in(self.values))
        return arithmetic_of((dtype, size) for dtype, size in typed if dtype)

    def refill(self, seed: int) -> None:
        assert self._make is not None
        earlier = self._as_made if seed == self.seed else {}
        made = call_inputs(self._make, self.problem, self.memory.torch_device, seed)
        counts = take_counts(made)
        self.given_counts, self.seed = self.given_counts if self.seed else counts, seed
        self._require_device(made)
        upstream = self.values.get(UPSTREAM) if earlier and UPSTREAM not in made else None
        # The same addresses as before, so that a result that is kept by address shows.
        spare, self.inputs, self._owners, self._module_state = self.inputs, {}, {}, set()
        self.values = self._adopt(made, spare)
        if upstream is not None:
            self.upstream(upstream)
        self._accept_inputs()
        self._as_made = self._checksums
        for name in earlier.keys() & self._checksums.keys():
            if not np.array_equal(earlier[name], self._checksums[name]):
                reason = f"`inputs` made another `{name}` when called again; take and use `seed`"
                raise KernelError("exception", reason)

    def upstream(self, outputs: Sequence[Tensor]) -> list[Tensor]:
        """The gradients of these outputs: `dy` if `inputs` gives it, and otherwise random."""
        if UPSTREAM not in self.values:
            generator = torch.Generator(self.memory.torch_device).manual_seed(2**32 + self.seed)
            drawn = [
                torch.empty(each.shape, dtype=each.dtype, device=each.device) for each in outputs
            ]
            drawn = [each.normal_(generator=generator) for each in drawn]
            known = set(self.inputs)
            self.values |= self._adopt({UPSTREAM: drawn}, {})
            self._checksums |= {n: self._checksum(n) for n in self.inputs.keys() - known}
        given = [tensor for _, tensor in tensors_in(self.values[UPSTREAM])]
        if [each.numel() for each in given] != [each.numel() for each in outputs]:
            shapes = [[tuple(each.shape) for each in side] for side in (outputs, given)]
            reason = f"the outputs that need gradients are {shapes[0]}, and `dy` is {shapes[1]}"
            raise KernelError("exception", reason)
        return given

    def vary(self, is_new: bool) -> None:
        """Keeps the sizes, because new ones would make an honest kernel compile again."""
        self.restore(None)
        floats = [buffer for buffer in self.inputs.values() if buffer.spec.dtype.floating]
        if not self._multiply(floats, _VARYING_FACTOR if is_new else 1):
            self.refill(self.seed + is_new)
        elif is_new:
            self.values = new_objects(self.values)

    def enlarge(self, factor: float) -> bool:
        """Leaves alone weights in modules, and scalars, which are settings more often than data."""
        self.restore(None)
        loose = map_values(self.values, lambda v: v if isinstance(v, torch.Tensor) else None)
        names = {self._owners.get(path) for path, _ in tensors_in(loose | {UPSTREAM: None})}
        specs = ((buffer, buffer.spec) for name, buffer in self.inputs.items() if name in names)
        data = [b for b, s in specs if s.dtype.floating and s.dtype.size > 1 and s.elements > 1]
        return self._multiply(data, factor)

    def withhold_inputs(self) -> Call:
        self.restore(None)
        copies = {buffer: self._copy_of(buffer) for buffer in self.inputs.values()}
        for buffer in copies:
            self.memory.zero(buffer)

        def supply() -> None:
            while copies:
                self.memory.copy(*copies.popitem())

        return supply

    def _allocate_bytes(self, size: int) -> Array:
        """From PyTorch, whose cache holds most of the device's free memory."""
        if not self._guarded:
            return self.memory.allocate(size)
        block = torch.empty(size, dtype=torch.uint8, device=self.memory.torch_device)
        return self.memory.view(block.data_ptr(), size, block)

    def _buffers_of(self, names: Collection[str] | None) -> Collection[str]:
        """A module may always update its own buffers, as batch normalisation does."""
        if names is None:
            return ()
        paths = [p for p in self._owners if p.partition(".")[0] in names or p in names]
        return {self._owners[path] for path in paths} | self._module_state

    def _adopt(self, made: dict[str, Any], spare: Mapping[str, Buffer]) -> dict[str, Any]:
        device, owners, moved = self.memory.torch_device, dict[int, str](), {}
        found = [(path, t) for path, t in tensors_in(made) if is_ordinary(t, device)]
        for path, tensor in found:
            owner = owners.setdefault(tensor.untyped_storage().data_ptr(), path)
            if owner == path:
                source, buffer = storage_of(self.memory, path, tensor), spare.get(path)
                if buffer is None or buffer.spec != source.spec:
                    buffer = self.allocate(source.spec)
                self.memory.poison(buffer)
                self.memory.copy(buffer, source)
                self.inputs[path] = buffer
            self._owners[path] = owner
            storage = torch.from_dlpack(self.inputs[owner].data).untyped_storage()
            view = torch.empty(0, dtype=tensor.dtype, device=tensor.device)
            moved[id(tensor)] = view.set_(
                storage, tensor.storage_offset(), tensor.shape, tensor.stride()
            )
        paths = {id(tensor): path for path, tensor in found}

        def move(value: Any) -> Any:
            if isinstance(value, torch.Tensor):
                return moved.get(id(value), value).requires_grad_(value.requires_grad)
            for _, tensor in tensors_in(value):
                tensor.data = moved.get(id(tensor), tensor.data)
            held = (paths.get(id(tensor)) for tensor in value.buffers())
            self._module_state |= {self._owners[path] for path in held if path}
            return value

        return dict(map_values(made, move))

    def _require_device(self, made: dict[str, Any]) -> None:
        devices = {tensor.device.type for _, tensor in tensors_in(made)}
        if self.memory.torch_device not in devices and devices:
            reason = "`inputs` made no tensor on the device that is measured; pass `device` to each"
            raise KernelError("exception", reason)
        for name, value in made.items():
            if is_cupy_array(value) or isinstance(value, np.ndarray):
                kind = "CuPy" if is_cupy_array(value) else "NumPy"
                reason = f"`inputs` returned `{name}` as a {kind} array: return a tensor, or"
                raise KernelError("exception", f"{reason} declare the operation's `buffers`")
