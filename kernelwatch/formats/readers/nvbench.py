"""NVBench's JSON, in its three layouts. The value is the GPU time with a cold cache."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted

# Best first, each with its method: they can differ twofold, so they never share a series.
_TIMES = {
    "nv/cold/time/gpu/median": "nvbench",
    "nv/cold/time/gpu/mean": "nvbench",
    "Average GPU Time (Cold)": "nvbench",
    "nv/batch/time/gpu/median": "nvbench-batch",
    "nv/batch/time/gpu/mean": "nvbench-batch",
    "Average GPU Time (Batch)": "nvbench-batch",
    "nv/cpu_only/time/cpu/median": "nvbench-cpu",
    "nv/cpu_only/time/cpu/mean": "nvbench-cpu",
}


def _as_list(entries: Any) -> Any:
    """The layout of mid-2021 keys by name what the others list."""
    if isinstance(entries, dict):
        return [{**e, "name": name} if isinstance(e, dict) else e for name, e in entries.items()]
    return entries or []


_Listed = BeforeValidator(_as_list)


class _Named(BaseModel):
    name: str
    type: str = ""
    value: str | int | float | None = None


class _Summary(BaseModel):
    tag: str = ""
    name: str | None = None
    data: Annotated[list[_Named], _Listed] = []
    values: Annotated[list[_Named], _Listed] = []
    value: dict[str, Any] = {}

    def number(self) -> Any:
        listed = (entry.value for entry in self.data + self.values if entry.name == "value")
        return next(listed, self.value.get("value"))


class _State(BaseModel):
    name: str = ""
    description: str = ""
    device: int | None = None
    axis_values: Annotated[list[_Named], _Listed] = []
    summaries: Annotated[list[_Summary], _Listed] = []
    is_skipped: bool = False


class _Benchmark(BaseModel):
    name: str
    states: Annotated[list[_State], _Listed] = []


class _Device(BaseModel):
    id: int
    name: str


class _File(BaseModel):
    devices: Annotated[list[_Device], _Listed] = Field(default=[])
    benchmarks: list[_Benchmark]


def _state(kernel: str, state: _State, gpus: dict[int | None, str]) -> Measurement | LeftOutItem:
    name = f"{kernel} {state.name or state.description}".strip()
    if state.is_skipped:
        return Measurement(name, name, None, "s", status="skipped")
    summaries = {summary.tag or summary.name: summary for summary in state.summaries}
    tag = next((tag for tag in _TIMES if tag in summaries), None)
    if tag is None:
        return LeftOutItem(name, "has no time")
    number = summaries[tag].number()
    try:
        value = None if number is None else float(number)
    except (TypeError, ValueError, OverflowError):
        raise InvalidInputError(quoted(name), f"{quoted(str(number))} is not a number") from None
    # A benchmark of the CPU alone has no device, and belongs with the machine's first.
    device = state.device if state.device in gpus else next(iter(gpus), None)
    origin = Origin(gpu=gpus.get(device), gpu_index=str(device), method=_TIMES[tag])
    params = {
        axis.name: str(axis.value) if axis.type == "string" else param_value(str(axis.value))
        for axis in state.axis_values
    }
    return Measurement(quoted(name), name, value, "s", origin, kernel, params=params)


def read(content: Any, _source: Source) -> Items | None:
    if not (isinstance(content, dict) and {"devices", "benchmarks"} <= content.keys()):
        return None
    file = _File.model_validate(content)
    gpus: dict[int | None, str] = {device.id: device.name for device in file.devices}
    return (_state(each.name, state, gpus) for each in file.benchmarks for state in each.states)
