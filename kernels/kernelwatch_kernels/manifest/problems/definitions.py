"""A definition and its workloads, as SOL-ExecBench and FlashInfer-Bench write them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue, params_key
from kernelwatch_kernels.manifest.expressions import ExpressionError, evaluate_real

_Model = TypeVar("_Model", bound=BaseModel)


class Axis(BaseModel):
    type: Literal["const", "var", "expr"]
    value: int = 0
    expression: str = ""


class TensorSpec(BaseModel):
    shape: list[str | int] | None = None
    dtype: str
    description: str | None = None

    def shape_for(self, sizes: Mapping[str, int]) -> tuple[int, ...] | None:
        return None if self.shape is None else tuple(_size(axis, sizes) for axis in self.shape)


class Definition(BaseModel):
    name: str
    op_type: str | None = None
    axes: dict[str, Axis]
    inputs: dict[str, TensorSpec]
    outputs: dict[str, TensorSpec]
    reference: str
    custom_inputs_entrypoint: str | None = None

    @property
    def variables(self) -> list[str]:
        return [name for name, axis in self.axes.items() if axis.type == "var"]

    def sizes(self, params: Mapping[str, Any]) -> dict[str, int]:
        sizes = {name: axis.value for name, axis in self.axes.items() if axis.type == "const"}
        sizes |= {name: int(params[name]) for name in self.variables}
        for name, axis in self.axes.items():
            if axis.type == "expr":
                sizes[name] = _size(axis.expression, sizes)
        return sizes


class WorkloadInput(BaseModel):
    type: Literal["random", "scalar", "safetensors", "custom"] = "random"
    value: bool | int | float | None = None
    path: str = ""
    tensor_key: str = ""


class Workload(BaseModel):
    uuid: str = ""
    axes: dict[str, int]
    inputs: dict[str, WorkloadInput] = {}


def read_json(path: str, text: str, model: type[_Model], inside: str = "") -> _Model:
    try:
        document = json.loads(text)
        is_nested = isinstance(document, dict) and inside in document
        return model.model_validate(document[inside] if is_nested else document)
    except ValidationError as errors:
        error = errors.errors()[0]
        place = ".".join(map(str, error["loc"])) or "its top level"
        reason = "is missing" if error["type"] == "missing" else error["msg"]
        raise InvalidInputError(
            path, f"is no {model.__name__.lower()}: {place}: {reason}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(path, f"is not valid JSON: {error}") from None


def read_definition(path: str, text: str) -> Definition:
    definition = read_json(path, text, Definition)
    if definition.op_type == "sampling":
        reason = "is a sampling problem, whose random answers cannot be held against a reference's"
        raise InvalidInputError(path, reason)
    return definition


def read_workloads(path: str, text: str, definition: Definition) -> list[Workload]:
    workloads = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        workloads.append(read_json(place := f"{path}:{number}", line, Workload, "workload"))
        try:
            sizes = definition.sizes(workloads[-1].axes)
            for spec in (*definition.inputs.values(), *definition.outputs.values()):
                spec.shape_for(sizes)
        except KeyError as error:
            raise InvalidInputError(place, f"gives no value for the axis {error}") from None
        except ExpressionError as error:
            raise InvalidInputError(place, f"does not fit its definition: {error}") from None
    if not workloads:
        raise InvalidInputError(path, "has no workloads")
    return workloads


def shapes_of(workloads: Sequence[Workload], definition: Definition) -> list[dict[str, ParamValue]]:
    """The axes name a case. A later workload with the same ones adds the start of its id."""
    shapes, seen = [], set()
    for number, workload in enumerate(workloads, 1):
        shape: dict[str, ParamValue] = {name: workload.axes[name] for name in definition.variables}
        if params_key(shape) in seen:
            shape["workload"] = workload.uuid[:13] or str(number)
        seen.add(params_key(shape))
        shapes.append(shape)
    return shapes


def workload_for(
    workloads: Sequence[Workload], definition: Definition, params: Mapping[str, Any]
) -> Workload:
    """For sizes that no workload has, the first one says how to make the inputs."""
    wanted = {name: params[name] for name in (*definition.variables, "workload") if name in params}
    pairs = zip(shapes_of(workloads, definition), workloads, strict=True)
    return next((workload for shape, workload in pairs if shape == wanted), workloads[0])


def _size(axis: str | int, sizes: Mapping[str, int]) -> int:
    return sizes[axis] if axis in sizes else int(evaluate_real(str(axis), sizes))  # type: ignore[index]
