"""SOL-ExecBench and FlashInfer-Bench: the inputs and the reference of a definition."""

import base64
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.manifest.problems.definitions import (
    Definition,
    WorkloadInput,
    read_definition,
    read_workloads,
    workload_for,
)
from kernelwatch_kernels.manifest.problems.files import blob_among
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_kernels.manifest.python.tree import ImportPath
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.imports import defined_in, module_of
from kernelwatch_worker.measuring.user_code import plain_container
from kernelwatch_worker.pytorch.problems.random_inputs import random_input, torch_dtype
from kernelwatch_worker.pytorch.tensors import Tensor

SIGNATURE = "kernelwatch signature"
"""The key of a `Signature` among the inputs. No input can have this name."""


@dataclass(frozen=True)
class Signature:
    inputs: list[str]
    outputs: dict[str, tuple[tuple[int, ...], Any]]
    """The shape and dtype of each."""
    device: str

    def named(self, returned: Any) -> Any:
        returned = plain_container(returned)
        if isinstance(returned, dict):
            return returned
        values = returned if isinstance(returned, tuple | list) else [returned]
        if len(values) != len(self.outputs):
            reason = f"returned {len(values)} values for the outputs {', '.join(self.outputs)}"
            raise KernelError("wrong_answer", reason)
        return dict(zip(self.outputs, values, strict=True))


def inputs(function: PythonFunction) -> Callable[..., Any]:
    """`function.name` is the path of the workloads."""
    sources = function.sources
    definition = read_definition(sources.path, sources.texts[sources.path])
    workloads = read_workloads(function.name, sources.texts[function.name], definition)

    def make(device: str, **params: Any) -> dict[str, Any]:
        workload = workload_for(workloads, definition, params)
        axes = definition.sizes(params)
        scalars = {n: each.value for n, each in workload.inputs.items() if each.type == "scalar"}
        made: dict[str, Any] = {}
        if definition.custom_inputs_entrypoint:
            custom = _in_reference(definition, definition.custom_inputs_entrypoint)
            made = dict(custom({**axes, **scalars}, torch.device(device)))
        values = {}
        for name, spec in definition.inputs.items():
            given, shape = workload.inputs.get(name, WorkloadInput()), spec.shape_for(axes)
            if given.type == "random":
                values[name] = random_input(definition, name, shape, device)
            elif given.type == "safetensors":
                stored = _stored(sources, given, torch_dtype(spec.dtype))
                values[name] = stored.to(device)
            elif name not in scalars | made:
                raise KernelError("exception", f"the definition makes no custom input `{name}`")
            else:
                value = (made | scalars)[name]
                values[name] = value.to(device) if isinstance(value, torch.Tensor) else value
        outputs = {
            name: (spec.shape_for(axes) or (), torch_dtype(spec.dtype))
            for name, spec in definition.outputs.items()
        }
        return {**values, SIGNATURE: Signature(list(values), outputs, device)}

    return make


def reference(function: PythonFunction) -> Callable[..., Any]:
    sources = function.sources
    run = _in_reference(read_definition(sources.path, sources.texts[sources.path]), "run")

    def call(**values: Any) -> Any:
        signature: Signature = values[SIGNATURE]
        return signature.named(run(*(values[name] for name in signature.inputs)))

    return call


def inline_sources(path: str, texts: Mapping[str, str]) -> SourceSet:
    """Python that a JSON file holds. It must be on disk, because Triton reads its own source."""
    return SourceSet(path, texts, {}, import_path=ImportPath.of(texts, path, ()))


def _in_reference(definition: Definition, name: str) -> Any:
    module = module_of(inline_sources("reference.py", {"reference.py": definition.reference}))
    return defined_in(module, name, "the definition's reference")


def _stored(sources: SourceSet, given: WorkloadInput, dtype: Any) -> Tensor:
    """A safetensors file is the length of a JSON header, that header, and the tensors' bytes."""
    path = blob_among(given.path, sources.path, sources.texts)
    if path is None:
        raise KernelError("exception", f"{given.path} was not found, or is too large to send")
    content = base64.b64decode(sources.texts[path])
    try:
        start = 8 + int.from_bytes(content[:8], "little")
        entry = json.loads(content[8:start])[given.tensor_key]
        first, last = (start + offset for offset in entry["data_offsets"])
        if first == last:
            return torch.empty(entry["shape"], dtype=dtype)
        return torch.frombuffer(bytearray(content[first:last]), dtype=dtype).reshape(entry["shape"])
    except (ValueError, KeyError, TypeError, RuntimeError):
        reason = f"{given.path} is not a safetensors file with a {dtype} `{given.tensor_key}`"
        raise KernelError("exception", reason) from None
