"""The rules, on evidence that an H100 gave."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.findings import rules
from kernelwatch.findings.answers.suites import ANSWERS, answer_suite
from kernelwatch.findings.explain import explain
from kernelwatch.wire.diagnosis import Check, Diagnosis
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_cli.result_table import print_run
from kernelwatch_kernels.suites import SUITES
from kernelwatch_worker.diagnosing.sanitizer_log import hazards_of, reports_in
from tests.findings import promises
from tests.findings.promises import findings_of
from tests.findings.recordings import RECORDED, evidence, explained
from tests.support.measuring import ROOT


def kinds_at(run, kernel, **params):
    (result,) = (
        r for r in run.results if r.kernel == kernel and params.items() <= r.params.items()
    )
    return [finding.kind for finding in result.findings]


@pytest.mark.parametrize(
    ("name", "kind", "faulty", "mended"),
    [
        *promises.PAIRS,
        ("tall-gemv", "too_few_blocks", "naive", "tuned"),
        ("pivot-row", "host_bound", "cublas-dot-per-row", "fused"),
    ],
)
def test_a_fault_is_flagged_and_its_mended_twin_is_not(name, kind, faulty, mended):
    promises.check_pair(explained(name), kind, faulty, mended)


def test_the_library_is_not_compared_with_itself():
    found = findings_of(explained("tuned-gemm"), "cublas")
    assert "library" not in found["compute_bound"].next_step


def test_the_commit_that_spills_is_flagged_and_the_one_before_is_not():
    results = explained("spilling").results
    assert {r.variant for r in results if any(f.kind == "spills" for f in r.findings)} == {"head"}


def test_a_bad_access_and_a_race_are_found_with_their_line():
    promises.check_lines(explained("twins"))


def test_the_sanitizers_logs_give_those_lines_and_blame_no_twin():
    run = Run(testbed="h100")
    for log in (RECORDED / "sanitizer").iterdir():
        tool = "racecheck" if "RACECHECK" in log.read_text() else "memcheck"
        check = Check(ran=True, hazards=hazards_of(reports_in(log.read_text()), {}))
        diagnosis = Diagnosis(**{tool: check})
        run.results.append(Result(kernel=log.stem, value=None, unit="s", diagnosis=diagnosis))
    explain(run)
    promises.check_lines(run)
    assert {result.kernel: [f.kind for f in result.findings] for result in run.results} == {
        **{kernel: ["out_of_bounds"] for kernel in ("writes-past", "reads-past", "crashes")},
        **{kernel: ["race"] for kernel in ("races", "races-in-a-warp")},
        **{kernel: [] for kernel in ("guarded", "has-a-barrier")},
    }


def test_cublas_is_named_and_a_tuned_kernel_is_not_blamed():
    promises.check_tuned_gemm(explained("tuned-gemm"))


@pytest.mark.parametrize("suite", SUITES)
def test_a_suite_answers_its_question(suite):
    promises.check_suite(explained(suite), suite)


def test_without_fp8_the_layers_suite_says_that_its_gain_is_not_known():
    run = evidence("llm-layers")
    run.results = [result for result in run.results if result.params["dtype"] == "bf16"]
    answer_suite("llm-layers", "Why?", run.results)
    assert "What fp8 buys is not known" in run.results[0].findings[0].message


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(ANSWERS)), st.randoms(use_true_random=False), st.booleans())
def test_a_run_that_lacks_some_kernels_or_its_ceilings_is_still_explained(suite, random, ceilings):
    run = evidence(suite)
    run.results = [result for result in run.results if random.random() < 0.8]
    run.ceilings = run.ceilings if ceilings else None
    explain(run)
    answer_suite(suite, "Why?", run.results)
    assert all(result.rates.gb_per_s for result in run.results if result.value)
    assert "None" not in run.model_dump_json()
    assert Run.model_validate_json(run.model_dump_json()) == run


@pytest.mark.parametrize(
    ("fault", "varies", "kinds"),
    [
        ("out_of_bounds", None, ["out_of_bounds"]),
        ("wrong_answer", True, ["race"]),
        ("wrong_answer", False, []),
        (None, True, []),
    ],
)
def test_the_checks_point_to_a_fault_with_no_sanitizer(fault, varies, kinds):
    result = Result(kernel="k", value=None, unit="s", fault=fault, accuracy={"varies": varies})
    run = Run(testbed="any", results=[result])
    explain(run)
    assert kinds_at(run, "k") == kinds


def test_the_error_of_tf32_is_not_flagged_where_it_was_asked_for():
    assert "reduced_precision" not in findings_of(explained("padding"), "cublas")


def test_with_no_count_of_flops_faster_arithmetic_is_not_ruled_out():
    run = evidence("tiling")
    for result in run.results:
        result.counts.flops = None
    explain(run)
    finding = findings_of(run, "cublas")["memory_bound"]
    assert finding.message.startswith("If its arithmetic")
    assert "`flops`" in finding.next_step
    assert (
        "cannot help"
        in findings_of(explained("transpose"), "uncoalesced")["memory_bound"].next_step
    )


def test_a_small_case_is_bound_by_its_launch_and_a_large_one_by_arithmetic():
    run = explained("tiling")
    assert kinds_at(run, "naive", n=128)[:2] == ["launch_bound", "first_call"]
    assert kinds_at(run, "naive", n=2048) == ["compute_bound"]


def test_the_cache_flatters_a_case_that_fits_in_it_and_not_a_larger_one():
    run = explained("tiling")
    assert "cache_flattered" in kinds_at(run, "naive", n=256)
    assert "cache_flattered" not in kinds_at(run, "naive", n=4096)


def test_only_the_shape_off_the_aligned_path_has_a_cliff():
    run = explained("padding")
    assert "shape_cliff" in kinds_at(run, "cublas", n=4095, dtype="f16")
    assert "shape_cliff" not in kinds_at(run, "cublas", n=4096, dtype="f16")
    assert "shape_cliff" not in kinds_at(run, "cublas", n=4095, dtype="f32", math="ieee")


def test_nothing_left_to_gain_is_said_only_near_the_limit():
    run = explained("pivot-row")
    assert "nothing left to gain" in findings_of(run, "tuned")["near_limit"].message
    assert "near_limit" not in findings_of(run, "cublas")


@pytest.mark.parametrize(("lead", "said"), [(1.03, ["nothing"]), (1.08, ["little"]), (1.14, [])])
def test_a_rival_that_beats_the_ceiling_shows_that_there_is_more_to_gain(lead, said):
    run = evidence("transpose")
    tuned, cublas = (next(r for r in run.results if r.kernel == k) for k in ("tuned", "cublas"))
    tuned.value = tuned.counts.bytes / run.ceilings.copy_gb_per_s / 1e9
    cublas.value = tuned.value / lead
    explain(run)
    assert re.findall(r"(\w+) left to gain", " ".join(f.message for f in tuned.findings)) == said


def test_a_spill_is_no_suspect_where_there_is_no_gap():
    run = evidence("transpose")
    for result in run.results:
        result.diagnosis = None
        for launch in result.launches:
            launch.local_bytes, launch.occupancy = 400, 0.125
    explain(run)
    assert {"spills", "low_occupancy"} <= findings_of(run, "uncoalesced").keys()
    assert not {"spills", "low_occupancy"} & findings_of(run, "tuned").keys()


@pytest.mark.parametrize(
    ("conditions", "kinds"),
    [
        ({"other_processes": 2}, ["shared_gpu"]),
        ({"throttle_reasons": ["thermal"]}, ["throttled"]),
        ({"throttle_reasons": ["power_cap"], "clock_mhz": 1500}, ["throttled"]),
        ({"throttle_reasons": ["power_cap"], "clock_mhz": 1980}, []),
        ({"clocks_locked": False}, ["unlocked_clocks"]),
        ({"clocks_locked": True, "other_processes": 0, "throttle_reasons": []}, []),
        ({}, []),
    ],
)
def test_a_disturbed_gpu_is_reported_before_anything_about_speed(conditions, kinds):
    run = evidence("transpose")
    run.results[0].conditions = Conditions(max_clock_mhz=1980, **conditions)
    explain(run)
    assert kinds_at(run, "uncoalesced") == [*kinds, "uncoalesced", "memory_bound"]


def test_the_terminal_names_the_cases_that_a_disturbance_touched(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "2000")
    run = evidence("tiling")
    for result in run.results:
        result.conditions = Conditions(other_processes=int(result.params["n"] == 128))
    explain(run)
    print_run(run)
    assert re.search(r"in 1 of \d+ cases \(m=128 n=128 [^;]*\): Another", capsys.readouterr().out)


@pytest.mark.parametrize(("speed", "words"), [(0.95, "hardly better"), (6, "slower still")])
def test_advice_knows_whether_a_kernel_is_ahead_of_the_library(speed, words):
    run = evidence("tuned-gemm")
    for result in run.results:
        result.vs_baseline = speed
    explain(run)
    assert words in findings_of(run, "tuned")["compute_bound"].next_step


def test_the_terminal_gives_each_next_step_once_and_ends_on_the_answer(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "2000")
    run = explained("tiling")
    print_run(run)
    printed = capsys.readouterr().out
    steps = {finding.next_step for result in run.results for finding in result.findings}
    assert max(map(printed.count, steps)) == 1
    assert "not from counters" in printed
    assert "tiling cannot show" in printed.partition(SUITES["tiling"].question)[2]


def test_the_manual_has_every_kind():
    code = "".join(file.read_text() for file in Path(rules.__file__).parents[1].rglob("*.py"))
    code += (ROOT / "worker/kernelwatch_worker/checking/doubts.py").read_text()
    documented = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/findings.md").read_text(), re.M)
    assert set(re.findall(r'kind="(\w+)"', code)) == set(documented)


@pytest.mark.parametrize(("gigabytes", "kind"), [(0.99, "near_limit"), (1.33, "wrong_counts")])
def test_a_share_well_above_the_limit_is_a_wrong_declaration(gigabytes, kind):
    facts = {"counts": {"bytes": gigabytes * 1e9}, "timing": {"floor_s": 3e-6}}
    result = Result(kernel="paged", status="ok", value=1e-3, unit="s", **facts)
    run = Run(testbed="a", results=[result], ceilings={"read_gb_per_s": 1000})
    explain(run)
    assert kinds_at(run, "paged")[0] == kind


def test_counts_are_not_blamed_for_work_that_was_done_outside_the_timing():
    early = {"kind": "untimed_work", "message": "It is early.", "next_step": "Time both passes."}
    facts = {"counts": {"bytes": 3e9}, "timing": {"floor_s": 3e-6}, "findings": [early]}
    result = Result(kernel="loss", status="ok", value=1e-3, unit="s", **facts)
    explain(Run(testbed="a", results=[result], ceilings={"read_gb_per_s": 1000}))
    (found,) = (each for each in result.findings if each.kind == "wrong_counts")
    assert "outside the timing" in found.message
    assert found.next_step == "Time both passes."


@pytest.mark.parametrize(
    ("megabytes", "written", "words"),
    [
        (102, 51, "2.00 MB of the 51.0 MB that it writes"),
        (115, 50, "15.0 MB of the 50.0 MB that it writes"),
        (104, 1, "no hard bound"),
        (115, 1, "counted too high"),
    ],
)
def test_every_share_above_the_limit_is_explained_once(megabytes, written, words):
    counts = {"bytes": megabytes * 1e6, "written_bytes": written * 1e6}
    facts = {"counts": counts, "timing": {"floor_s": 3e-6}}
    result = Result(kernel="norm", status="ok", value=1e-4, unit="s", **facts)
    explain(Run(testbed="a", results=[result], ceilings={"read_gb_per_s": 1000}))
    (said,) = (each for each in result.findings if each.kind in ("over_limit", "cache_flattered"))
    assert words in said.message


@pytest.mark.parametrize(("flops", "cell"), [(None, " ≥2.0%"), (0, " 2.0%")])
def test_a_share_that_leaves_out_the_arithmetic_is_shown_as_a_lower_bound(capsys, flops, cell):
    counts = {"bytes": 2e7, "flops": flops}
    result = Result(kernel="product", status="ok", value=1e-3, unit="s", counts=counts)
    run = Run(testbed="a", results=[result], ceilings={"read_gb_per_s": 1000})
    explain(run)
    print_run(run)
    assert any(line.rstrip().endswith(cell) for line in capsys.readouterr().out.splitlines())
