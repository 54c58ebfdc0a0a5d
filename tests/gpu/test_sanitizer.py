"""Every built-in kernel is clean under memcheck and racecheck. These can run in parallel."""

import threading
import time

import pytest

from kernelwatch.wire.diagnosis import Check, Diagnosis
from kernelwatch.wire.requests import JobRequest
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.diagnosing.sanitizer import sanitize
from kernelwatch_worker.diagnosing.tool_runner import FIRST_BLOCKS, ToolRunner
from kernelwatch_worker.measuring.supervisor import measure

pytestmark = pytest.mark.gpu

FLAT = [(1, 1), (131, 67), (64, 128)]
CUBES = [(1, 1, 1), (67, 35, 69), (64, 64, 64)]
SCALED = {"alpha": 1.5, "beta": -0.5}
PARTLY_RUN = Check(ran=True, note=f"only the first {FIRST_BLOCKS} blocks of each launch were run")
# Large enough for rows to share their loads of x, and for two passes.
LARGE = [
    ("gemv", "mn", [(1001, 4099), (1001, 4104)], {"dtype": "f16", "layout": "row", **SCALED}),
    ("pivot_update", ("rows", "cols"), [(386, 16411)], {"dtype": "f64", "layout": "col"}),
    ("pivot_update", ("rows", "cols"), [(771, 16411)], {"dtype": "f32", "layout": "col"}),
]
CASES = [
    *(
        ("gemv", "mn", FLAT, {"dtype": dtype, "layout": layout, **SCALED})
        for dtype in ("f32", "f64", "bf16")
        for layout in ("col", "row")
    ),
    *(("gemm", "mnk", [size], {"dtype": d, **SCALED}) for d in ("f32", "f64") for size in CUBES),
    *(("gemm", "mnk", CUBES, {"dtype": dtype, **SCALED}) for dtype in ("f16", "bf16")),
    *(
        (operation, ("rows", "cols"), FLAT, {"dtype": dtype})
        for operation in ("pivot_update", "transpose")
        for dtype in ("f32", "f64")
    ),
    # Long enough to be split over blocks.
    ("gemv", "mn", [(3, 40001)], {"dtype": "f16", "layout": "row"}),
    ("gemv", "mn", [(67, 4099), (64, 4099), (67, 16411)], {"dtype": "f16", "layout": "col"}),
    *LARGE,
    ("pivot_update", ("rows", "cols"), [*FLAT, (35, 4999)], {"dtype": "f32", "layout": "col"}),
    ("transpose", ("rows", "cols"), FLAT, {"layout": "A:col"}),
]


@pytest.mark.parametrize(("operation", "dimensions", "sizes", "params"), CASES)
def test_kernels_make_no_bad_access_and_have_no_race(operation, dimensions, sizes, params):
    shapes = [dict(zip(dimensions, size, strict=True)) | params for size in sizes]
    request, device = JobRequest(operation=operation, shapes=shapes), choose_device(None, False)
    results = measure(request, device, testbed="test").run.results
    assert {result.status for result in results} <= {"ok", "skipped"}
    ours = [r for r in results if r.value and not r.kernel.startswith("cublas")]
    assert "tuned" in {result.kernel for result in ours}
    for result in ours:
        result.diagnosis = Diagnosis()
    for tool in ("memcheck", "racecheck"):
        sanitize(
            ToolRunner(request, device, None, print, threading.Event()),
            tool,
            ours,
            time.monotonic() + 180,
        )
        checks = [(r.kernel, r.params, getattr(r.diagnosis, tool)) for r in ours]
        clean = [Check(ran=True)]
        if tool == "racecheck" and (operation, dimensions, sizes, params) in LARGE:
            clean.append(PARTLY_RUN)
        assert [each for each in checks if each[2] not in clean] == []
    print(f"{len(ours)} results are clean")
