"""What can be measured with no manifest."""

from kernelwatch.wire.devices import Backend
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params


class KernelEntry(WireModel):
    name: str
    summary: str
    backend: Backend
    dtypes: list[str]
    baseline: bool


class OperationEntry(WireModel):
    name: str
    summary: str
    dimensions: list[str]
    dtypes: list[str]
    defaults: Params
    """The params other than dimensions."""
    shapes: list[Params]
    """What is measured when a request gives none."""
    kernels: list[KernelEntry]


class SuiteEntry(WireModel):
    name: str
    question: str
    operations: list[str]
    cases: int
    backends: list[Backend]


class Catalogue(WireModel):
    operations: list[OperationEntry]
    suites: list[SuiteEntry]
