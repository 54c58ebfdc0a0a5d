"""Every format, in the order in which they are tried. A new one is a reader and a line here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kernelwatch.formats.measurements import Items
from kernelwatch.formats.readers import (
    action_custom,
    action_history,
    asv,
    bencher,
    catch2,
    cutlass,
    google_csv,
    google_json,
    gpu_traces,
    kernelbench,
    liger,
    llama_bench,
    ncu_details,
    ncu_raw,
    nsys_summary,
    nvbench,
    nvbench_csv,
    nvprof_summary,
    plain_csv,
    pytest_benchmark,
    rocprof,
    torch_trace,
    triton,
    tritonbench,
)
from kernelwatch.formats.source import Source

_Read = TypeVar("_Read")


@dataclass(frozen=True)
class Format(Generic[_Read]):
    id: str
    """As `--format` takes it."""
    name: str
    read: _Read
    own_method: str | None = None

    @property
    def method(self) -> str:
        """Of its series. Tools time one kernel differently, so no two share a series."""
        return self.own_method or self.id


JsonFormat = Format[Callable[[Any, Source], Items | None]]
"""Its reader answers None for another format's document."""
TextFormat = Format[Callable[[Source], Items]]
"""Its reader yields nothing for another format's text."""

_ACTION = "github-action-benchmark"

TORCH_TRACE: JsonFormat = Format("torch-profiler", "torch.profiler trace", torch_trace.read)
JSON: list[JsonFormat] = [
    Format("nvbench", "NVBench JSON", nvbench.read),
    Format("pytest-benchmark", "pytest-benchmark JSON", pytest_benchmark.read),
    Format("google-benchmark", "Google Benchmark JSON", google_json.read),
    Format(_ACTION, "github-action-benchmark history", action_history.read),
    Format(_ACTION, "github-action-benchmark JSON", action_custom.read),
    Format("llama-bench", "llama-bench JSON", llama_bench.read_json),
    Format("asv", "asv results", asv.read),
    Format("kernelbench", "KernelBench results", kernelbench.read),
    TORCH_TRACE,
    Format("bencher", "Bencher Metric Format", bencher.read),
]
TOOL_TEXT: list[TextFormat] = [
    Format("catch2", "Catch2 XML", catch2.read),
    Format("google-benchmark", "Google Benchmark CSV", google_csv.read),
    Format("nvbench", "NVBench CSV", nvbench_csv.read),
    Format("liger", "Liger-Kernel CSV", liger.read),
    Format("llama-bench", "llama-bench CSV", llama_bench.read_csv),
    Format("tritonbench", "tritonbench CSV", tritonbench.read),
    Format("rocprof", "rocprof statistics", rocprof.read),
    Format("ncu", "Nsight Compute CSV, details page", ncu_details.read),
    Format("ncu", "Nsight Compute CSV, raw page", ncu_raw.read),
    Format("nsys", "nsys kernel summary", nsys_summary.read),
    Format("nvprof-trace", "nvprof GPU trace", gpu_traces.read_nvprof),
    Format("nsys-trace", "nsys GPU trace", gpu_traces.read_nsys),
    Format("nvprof", "nvprof summary", nvprof_summary.read),
    Format("cutlass", "CUTLASS profiler CSV", cutlass.read, "cutlass-profiler"),
]
OTHER_TEXT: list[TextFormat] = [
    Format("csv", "plain CSV", plain_csv.read),
    Format("triton", "Triton perf_report CSV", triton.read),
]
"""These have no signature, so they are tried last."""

OWN_JSON = "kernelwatch"
FORMAT_IDS = sorted({OWN_JSON, *(f.id for f in JSON), *(f.id for f in TOOL_TEXT + OTHER_TEXT)})
