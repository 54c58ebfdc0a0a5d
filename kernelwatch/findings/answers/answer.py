"""The input and output types of the suites' answer functions."""

from collections.abc import Mapping
from typing import NamedTuple

from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import Result


class CaseResults(NamedTuple):
    operation: str | None
    params: Mapping[str, ParamValue]
    results: dict[str, Result]
    """The results that have a time, by kernel."""

    def has(self, *kernels: str) -> bool:
        return all(kernel in self.results for kernel in kernels)

    def seconds(self, kernel: str) -> float:
        return self.results[kernel].value or 0

    def speedup(self, kernel: str, over: str) -> float:
        return self.seconds(over) / self.seconds(kernel)

    def fastest(self, *kernels: str) -> str | None:
        return min(filter(self.has, kernels), key=self.seconds, default=None)

    def has_finding(self, kernel: str, kind: str) -> bool:
        return any(finding.kind == kind for finding in self.results[kernel].findings)

    @property
    def precision(self) -> str:
        return "tf32" if self.params.get("math") == "tf32" else str(self.params.get("dtype"))


class Answer(NamedTuple):
    message: str
    next_step: str
