"""The real tracer, loaded by a program that stands in for the driver and CUPTI."""

import os
import tarfile
from pathlib import Path

import numpy as np
import pytest

from kernelwatch.comparison.gate import compare
from kernelwatch.comparison.sides import side_of_runs
from kernelwatch.traces.results import MAX_KERNEL_SERIES, traced_results
from kernelwatch.wire.comparisons import Gate
from kernelwatch_worker.tracing.reading import WORK, read_trace
from tests.programs.stand_in import run_of, traced, variant
from tests.support.programs import peak_mb_of

SCALE = "_ZN12_GLOBAL__N_15scaleILi3EEEvPf"


def test_each_kernel_gets_a_series_and_its_first_launch_is_warm_up(gpu):
    found = traced(f"gpu {SCALE}:90000 {SCALE}:3000 idle=100000 {SCALE}:3000 add:1000 add:1000")
    assert list(found) == ["wall time", "GPU time", "scale<3>", "add"]
    assert found["GPU time"].value == pytest.approx(11e-6)
    assert found["GPU time"].breakdown.idle_share == pytest.approx(100 / 198)
    scale = found["scale<3>"]
    assert (scale.value, scale.traced.count, scale.traced.median_s) == (3e-6, 3, 3e-6)
    assert (scale.traced.registers, scale.traced.grid) == (32, (8, 1, 1))
    assert scale.traced.share == pytest.approx(9 / 11)


def test_a_static_kernel_that_was_compiled_separately_has_its_plain_name(gpu):
    assert "fill" in traced("gpu __nv_static_19__512d8c8c_4_a_cu_23__Z4fillPf:1000")


def test_a_range_counts_one_step_whichever_thread_launches(gpu):
    steps = "+step +inner forward:4000 - '&backward:8000' - logging:500 " * 4
    found = traced(f"gpu setup:9000 +step tuning:7000 - {steps}", range="step")
    assert list(found) == ["wall time", "GPU time", "backward", "forward"]
    assert (found["GPU time"].value, found["GPU time"].breakdown.steps) == (12e-6, 4)


def test_a_range_that_never_comes_is_an_error(gpu):
    found = traced("gpu +stpe add:1000 -", range="step")
    assert found["GPU time"].status == "error"
    assert "no NVTX range named 'step'" in found["GPU time"].message


def test_a_kernel_that_faults_unnoticed_by_its_program_is_an_error(gpu):
    total = traced("gpu add:1000 reads_past:0")["GPU time"]
    assert (total.status, total.fault) == ("error", "crash")
    assert "`reads_past` never finished" in total.message


def test_a_kernel_whose_every_launch_is_refused_is_an_error_and_no_gain(gpu):
    found = traced(f"gpu add:1000 %{SCALE} %{SCALE}")
    assert (found["scale<3>"].status, found["add"].value) == ("error", 1e-6)
    assert "error 701, too many resources" in found["scale<3>"].message
    assert [finding.kind for finding in found["GPU time"].findings] == ["launch_refused"]
    assert traced("gpu %add")["add"].status == "error"


def test_a_tuners_refused_trials_fail_nothing(gpu):
    found = traced("gpu %add add:1000")
    assert found["add"].value == 1e-6
    assert [finding.kind for finding in found["GPU time"].findings] == ["launch_refused"]
    found = traced("gpu %trial +step add:1000 %mul -", range="step")
    assert ("trial" in found, found["mul"].status) == (False, "error")


def test_children_are_added_up_even_one_that_ends_by_exit(gpu):
    found = traced("gpu add:1000; gpu add:1000 mul:5000 wait _exit")
    assert (found["add"].traced.count, found["GPU time"].value) == (2, 7e-6)
    assert [finding.kind for finding in found["GPU time"].findings] == ["trace_cut_short"]


@pytest.mark.parametrize(
    ("command", "cure"),
    [("FORBIDDEN=1 gpu add:1000", "NVreg_RestrictProfiling"), ("DROPS=1 gpu add:1000", "fewer")],
)
def test_with_no_whole_trace_the_rest_is_given_with_a_cure(gpu, command, cure):
    wall, total = traced(command).values()
    assert wall.value
    assert (total.status, total.value) == ("skipped", None)
    assert cure in total.findings[0].next_step


def test_with_no_compiler_it_says_what_to_install(gpu, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    assert "Install g++" in traced("gpu add:1000")["GPU time"].findings[0].next_step


def test_a_program_that_picks_its_own_counts_is_pointed_out(gpu):
    total = traced("echo add:1000 >> steps; gpu $(cat steps)", repeats=2)["GPU time"]
    assert [finding.kind for finding in total.findings] == ["work_varies"]


def test_many_small_kernels_are_pooled_and_nothing_is_lost(gpu):
    found = traced("gpu $(seq -f k%g:1000 3000) $(seq -f big%g:1000000 150)")
    total, kernels = found["GPU time"], [each for each in found.values() if each.traced]
    assert len(kernels) == MAX_KERNEL_SERIES
    assert sum(each.value for each in kernels) + found["other kernels"].value == pytest.approx(
        0.153
    )
    assert len(total.breakdown.kernels) + total.breakdown.unlisted == 3150


def test_a_kernel_near_the_line_keeps_its_series(gpu):
    names = [list(traced(f"gpu big:1000000 small:{ns}", name="near")) for ns in (990, 1010, 990)]
    assert ["small" in each for each in names] == [False, True, True]


def test_ten_million_launches_are_read_in_bounded_memory(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "activities").write_text("kernel\t\tadd\tadd\nkernel\t\tmul\tmul\n")
    work = np.zeros(100_000, WORK)
    work["activity"], work["duration_ns"] = np.arange(len(work)) % 2, 2000
    with (tmp_path / "a" / "work").open("wb") as file:
        for piece in range(100):
            work["start_ns"] = (piece * len(work) + np.arange(len(work))) * 4000
            work.tofile(file)
    # tracemalloc would take a minute over so many floats. This resets the process's peak.
    Path("/proc/self/clear_refs").write_text("5")
    before_mb = peak_mb_of(os.getpid())
    total, *_ = traced_results([read_trace(tmp_path, in_ranges=False)])
    grown_mb = peak_mb_of(os.getpid()) - before_mb
    (tmp_path / "a" / "work").unlink()
    assert (total.value, round(total.breakdown.idle_share, 3)) == (20, 0.5)
    assert grown_mb < 100, "the file alone has 240 MB"


@pytest.mark.parametrize(("nanoseconds", "outcome"), [(5000, "pass"), (6000, "fail")])
def test_the_total_judges_a_kernel_that_was_swapped_for_another(gpu, nanoseconds, outcome):
    base = variant("gpu add:1000 tile_64:5000", repeats=3)
    run = run_of(variant(f"gpu add:1000 tile_128:{nanoseconds}", repeats=3) | {"against": base})
    sides = (side_of_runs(name, [run], name) for name in ("base", "head"))
    assert compare(*sides, Gate(allow=["wall time"]), interleaved=True).outcome == outcome


def test_a_program_that_left_the_gpu_is_broken_beside_a_base_that_used_it(gpu):
    assert traced("gpu")["GPU time"].status == "skipped"
    run = run_of(variant("gpu") | {"against": variant("gpu add:1000")})
    totals = {each.variant: each for each in run.results if each.kernel == "GPU time"}
    assert (totals["head"].status, totals["base"].value) == ("error", 1e-6)


def test_a_trace_recorded_on_an_h100_has_the_models_launches_in_each_step(tmp_path):
    """Of `examples/program/train.py --steps 5`: four layers, with 12 weights in each."""
    with tarfile.open(Path(__file__).with_name("recorded") / "five-steps.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / member.name).parent.mkdir(exist_ok=True)
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    total, *_ = traced_results([read_trace(tmp_path, in_ranges=True)])
    counts = {each.name: each.count for each in total.breakdown.kernels}
    assert (total.breakdown.steps, counts["sgd_update"]) == (4, 48)
    assert [count for name, count in counts.items() if "Gelu" in name] == [4, 4]
    assert all(count == round(count) for count in counts.values())
    assert sum(each.share for each in total.breakdown.kernels) == pytest.approx(1)
