"""Running the tools and reading their logs. tests/gpu/test_findings.py has the real ones."""

import os
import sys
import threading
from pathlib import Path

import pytest

from kernelwatch.findings.explain import explain
from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Check
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_worker.diagnosing.counters import METRICS, read_calls
from kernelwatch_worker.diagnosing.passes import diagnose
from kernelwatch_worker.diagnosing.tool_runner import MARK, ToolRunner
from tests.findings.recordings import evidence

GPU = Device(backend="cuda", model="card", uuid="GPU-0")
CLEAN = Check(ran=True)


@pytest.fixture
def _tools(tmp_path, monkeypatch):
    script = Path(__file__).with_name("stand_in_tool.py").read_text()
    for name in ("ncu", "compute-sanitizer"):
        (tmp_path / name).write_text(f"#!{sys.executable} -S\n{script}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")


def kernel(name, entry=None, value=1e-5, **more):
    tiled = next(r.launches[0] for r in evidence("transpose").results if r.kernel == "tuned")
    launch = tiled.model_copy(update={"entry": entry or name})
    return Result(kernel=name, value=value, unit="s", launches=[launch], **more)


def diagnosed(*results, cancelled=None, **options):
    run = Run(testbed="bench", results=list(results))
    request = JobRequest(operation="gemv", **options)
    diagnose(ToolRunner(request, GPU, None, print, cancelled or threading.Event()), run.results)
    explain(run)
    return run.results


def said(result):
    return " ".join(f"{each.kind}: {each.message} {each.next_step}" for each in result.findings)


@pytest.mark.usefixtures("_tools")
def test_a_report_is_laid_at_its_own_kernel_and_the_rest_are_still_checked():
    launcher = Result(kernel="launcher", value=1e-5, unit="s")
    kernels = kernel("twin", "swap<0>"), kernel("reads_past"), kernel("races", "swap<1>")
    twin, reads, races, _, dies, last = diagnosed(
        *kernels, launcher, kernel("dies"), kernel("last")
    )
    assert "global read at src/k.cu:27 is out of bounds, past the end of `x`" in said(reads)
    assert len(reads.diagnosis.memcheck.hazards) == 1
    assert "race between a write at k.cu:37 and a read at k.cu:39" in said(races)
    assert "not_checked: " in said(dies)
    for each in (twin, launcher, last):
        assert each.diagnosis.memcheck == each.diagnosis.racecheck == CLEAN
        (counters,) = each.diagnosis.launches
        assert (counters.name, counters.blocks, counters.threads) == (each.kernel, 8, 256)
        assert (counters.dram_bytes, counters.instructions, each.value) == (63488, None, 1e-5)


@pytest.mark.usefixtures("_tools")
def test_a_tool_that_refuses_reads_not_checked_with_the_cure():
    (result,) = diagnosed(kernel("refused"))
    assert "NVreg_RestrictProfilingToAdminUsers=0" in said(result)
    assert "bad accesses: compute-sanitizer said: Device not supported" in said(result)
    assert "races: the tool gave no summary" in said(result)


def test_a_missing_tool_reads_not_checked_with_the_cure(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "nvcc").touch()
    monkeypatch.setenv("CUDA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    (result,) = diagnosed(kernel("any"))
    assert "ncu was not found. Install" in said(result)
    assert "bad accesses, races: compute-sanitizer was not found. Install" in said(result)


@pytest.mark.usefixtures("_tools")
def test_a_slow_kernel_is_left_out_or_cut_short_and_says_so():
    (result,) = diagnosed(kernel("slow", value=2.0, counts=Counts(flops=1e12)))
    assert "too slow to replay" in said(result)
    assert "too slow for the sanitizer" in said(result)
    assert "only the first 2 blocks" in result.diagnosis.racecheck.note


@pytest.mark.usefixtures("_tools")
def test_a_cancelled_job_starts_no_tool():
    cancelled = threading.Event()
    cancelled.set()
    (result,) = diagnosed(kernel("reads_past"), cancelled=cancelled)
    assert [finding.kind for finding in result.findings] == ["not_checked"]
    assert "cancelled" in said(result)


def test_a_launch_with_no_plain_load_has_no_load_efficiency():
    metric = next(key for key, (name, _) in METRICS.items() if name == "load_efficiency")
    rows = [f'"{n}","{name}","{metric}","{n // 2 * 50}"' for n, name in enumerate([MARK, "a", "b"])]
    (call,) = read_calls("\n".join(['"ID","Kernel Name","Metric Name","Metric Value"', *rows]))
    assert [launch.load_efficiency for launch in call] == [None, 0.5]


@pytest.mark.usefixtures("_tools")
def test_the_profiler_can_run_without_the_sanitizer():
    (result,) = diagnosed(kernel("reads_past"), sanitizer=False)
    assert result.diagnosis.profile is not None
    assert (result.diagnosis.memcheck, result.diagnosis.racecheck) == (None, None)


@pytest.mark.usefixtures("_tools")
def test_host_code_too_large_for_racecheck_is_not_started_under_it():
    (model,) = diagnosed(Result(kernel="model", value=1e-3, unit="s", counts=Counts(flops=1e9)))
    assert model.diagnosis.memcheck == CLEAN
    assert "too slow for racecheck" in said(model)
