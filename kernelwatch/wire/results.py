"""One kernel's outcome on one case."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from kernelwatch.units import in_seconds, seconds_per
from kernelwatch.wire.diagnosis import Diagnosis, Finding, Rates
from kernelwatch.wire.evidence import Accuracy, Build, Conditions, Counts, Fault, Launch, Timing
from kernelwatch.wire.fields import KernelName, Name, Text, WireModel
from kernelwatch.wire.params import Params
from kernelwatch.wire.programs import Breakdown, TracedKernel

Status = Literal["ok", "unchecked", "incorrect", "error", "skipped"]
Direction = Literal["lower", "higher"]
VariantName = Literal["head", "base"]

TRENDED: tuple[Status, ...] = ("ok", "unchecked")
FAILED: tuple[Status, ...] = ("incorrect", "error")
MAX_SAMPLES = 100_000
_OF_THE_SERIES = ("operation", "kernel", "params", "unit", "metric", "method", "direction")


def _listed(most: int) -> Any:
    """Empty by default. Pydantic would copy a plain `[]` deeply, for each of a run's results."""
    return Field(default_factory=list, max_length=most, json_schema_extra={"default": []})


class Result(WireModel):
    operation: Name | None = None
    kernel: KernelName
    params: Params = {}
    status: Status = "unchecked"
    value: float | None
    """Null when the kernel failed."""
    unit: Name
    """Any unit of time is accepted, and becomes `s`."""
    metric: Name | None = None
    """When not given: `time` for a time, and otherwise the unit."""
    method: Name | None = None
    """Where it is not the run's, as for a program that is measured beside kernels."""
    direction: Direction | None = None
    """Which way is better: `lower` for a time. A series with none raises no alerts."""
    samples: list[float] = _listed(MAX_SAMPLES)
    message: Text | None = None
    """Why the result is incorrect, an error or skipped."""
    fault: Fault | None = None
    source_name: KernelName | None = None
    """The name as an imported file wrote it."""
    builtin: bool = False
    """Ships with Kernelwatch. A user's kernel of the same name is another series."""
    variant: VariantName = "head"
    baseline: KernelName | None = None
    """The kernel that this case is held against; the baseline names itself."""
    vs_baseline: float | None = None
    """The baseline's time over this one's, in the same run: above 1 is faster."""
    counts: Counts | None = None
    rates: Rates | None = None
    timing: Timing | None = None
    accuracy: Accuracy | None = None
    launches: list[Launch] = _listed(64)
    build: Build | None = None
    conditions: Conditions | None = None
    diagnosis: Diagnosis | None = None
    findings: list[Finding] = _listed(64)
    breakdown: Breakdown | None = None
    traced: TracedKernel | None = None

    def as_failed(self, fault: Fault | None, message: str | None) -> "Result":
        """A point of the same series, with no value."""
        series = {name: getattr(self, name) for name in _OF_THE_SERIES}
        return Result(**series, status="error", value=None, fault=fault, message=message)

    @model_validator(mode="after")
    def _in_seconds(self) -> Self:
        scale = seconds_per(self.unit)
        if scale is None:
            self.metric = self.metric or self.unit
            return self
        # Past the model's own assignment, which would cost as much as the rest of validating.
        fields = vars(self)
        if scale != 1:
            fields["value"] = None if self.value is None else in_seconds(self.value, scale)
            fields["samples"] = [in_seconds(sample, scale) for sample in self.samples]
        fields.update(unit="s", metric=self.metric or "time", direction=self.direction or "lower")
        return self

    @model_validator(mode="after")
    def _value_fits_status(self) -> Self:
        if self.value is None and "status" not in self.model_fields_set:
            self.status = "error"
        if self.status not in TRENDED:
            return self
        if self.value is None:
            raise ValueError(f"value is null, so status cannot be {self.status!r}")
        if self.unit == "s" and not 0 < self.value < 1e12:
            raise ValueError("value must be a time above zero; give null for a kernel that failed")
        return self
