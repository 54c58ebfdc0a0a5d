"""A table of one's own is read rightly, or refused with the flags that would settle it."""

import re
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from tests.formats.reading import read, values


def results(content, **options):
    return [result for run in read(content, **options).runs for result in run.results]


@pytest.mark.parametrize(
    ("heading", "unit", "value"),
    [
        ("tok_s", "tok/s", 40.5),
        ("decode_tokens_sec", "decode tokens/sec", 40.5),
        ("img_s", "img/s", 40.5),
        ("tok_s_median", "tok/s", 40.5),
        ("Speed GB/s", "GB/s", 40.5),
        ("elapsed_s", "s", 40.5),
        ("first_call_s", "s", 40.5),
        ("latency_ms_mean", "s", 0.0405),
        ("us_per_call", "s", 40.5e-6),
        ("TimeSeconds", "s", 40.5),
        ("AverageNs", "s", 40.5e-9),
        ("ExecutionTimeMS", "s", 0.0405),
        ("tb_per_sec", "tb per sec", 40.5),
        ("min_ms", "s", 0.0405),
    ],
)
def test_a_heading_gives_its_unit_and_direction(heading, unit, value):
    (result,) = results(f"kernel,{heading}\nscan,40.5\n")
    assert (result.kernel, result.unit, result.value) == ("scan", unit, pytest.approx(value))
    assert result.direction == ("lower" if unit == "s" else "higher")


FACTS = {
    "samples": (2391, 655),
    "num_samples": (100, 100),
    "iterations": (4871, 313),
    "launches": (40, 80),
    "registers_per_thread": (122, 110),
    "max_abs_error": (0, 0),
    "Occupancy (%)": (75, 50),
    "pct_of_cublas": (90, 100),
    "peak_memory_mb": (0, 512),
    "smClockMhz": (1410, 1410),
    "temp_c": (48, 51),
    "run_index": (1, 1),
    "cuda_runtime": (12040, 12040),
    "flops": (33554432, 67108864),
    "throughput": (375405, 3499),
    "speedup": ("1.0x", "2.5x"),
    "measured": ("2026-03-01 10:00:00", "2026-03-01 10:00:07"),
    "log": ("run_20260301-100000.txt", "run_20260301-100007.txt"),
    "generated_tokens": (128, 96),
    "start_ns": (1000, 9000),
    "time_ms_std": (0.5, 0.25),
    "stderr_ms": (0.5, 0.25),
}
PARAMS = {
    "pad": (0, 0),
    "causal": ("False", "True"),
    "iters": (100, 100),
    "sparsity_pct": (50, 90),
    "nnz": (74123, 991),
    "padding": ("valid", "same"),
    "bounds_check": (0, 1),
    "direction": ("forward", "backward"),
    "size_mb": (64, 128),
    "reduce_op": ("sum", "max"),
}


def two_rows(heading, cells):
    return f"kernel,time_ms,{heading}\na,2.5,{cells[0]}\nb,1.5,{cells[1]}\n"


@pytest.mark.parametrize("heading", FACTS)
def test_a_fact_of_the_run_is_no_param_and_no_value(heading):
    found = results(two_rows(heading, FACTS[heading]))
    assert [(r.params, r.metric, r.value) for r in found] == [
        ({}, "time", 2.5e-3),
        ({}, "time", 1.5e-3),
    ]


@pytest.mark.parametrize("heading", PARAMS)
def test_what_defines_the_work_stays_a_param(heading):
    found = results(two_rows(heading, PARAMS[heading]))
    assert [(list(r.params), r.value) for r in found] == [([heading], 2.5e-3), ([heading], 1.5e-3)]


@pytest.mark.parametrize(
    ("heading", "cells", "status"),
    [
        ("passed", ("PASS", "FAIL"), "incorrect"),
        ("is_correct", ("True", "False"), "incorrect"),
        ("verified", (1, 0), "incorrect"),
        ("check", ("\u2713", "\u2717"), "incorrect"),
        ("validation", ("ok", "FAILED (off by 3)"), "incorrect"),
        ("result", ("PASS", "FAIL"), "error"),
        ("anything", ("PASSED", "FAILED"), "error"),
        ("status", ("success", "OOM"), "error"),
        ("error", ("", "out of resources"), "error"),
        ("failed", (0, 1), "error"),
        ("exit_code", (0, 139), "error"),
    ],
)
def test_a_row_that_failed_loses_its_time(heading, cells, status):
    assert values(two_rows(heading, cells)) == {"a": 2.5e-3, "b": status}


def test_failures_are_seen_in_a_values_cell_and_beside_a_column_for_each_kernel():
    assert values("kernel,time_ms\na,2.5\nb,OOM\n") == {"a": 2.5e-3, "b": "error"}
    wide = "N,mine_ms,max_err,correct\n8,1.5,0.001,True\n16,0.5,9.5,False\n"
    assert values(wide) == {"mine N=8": 1.5e-3, "mine N=16": "incorrect"}


@pytest.mark.parametrize(
    ("rows", "kernels"),
    [
        ("a,8,1.25\nb,8,2.25\nAverage,8,1.75", "a b"),
        ("a,8,1.25\nb,8,2.25\ntotal,8,3.5", "a b"),
        ("a,8,1.25\nb,8,2.25\nMean,,1.75\nStd,,0.5", "a b"),
        ("a,8,1.25\nSubtotal,,1.25\nb,8,2.25", "a b"),
        ("a,8,1.25\nb,8,2.25\nAverage,8,1.75\nTotal,8,5.25", "a b"),
        ("a,max,1.25\nb,average,2.25", "a b"),
        ("total,8,1.25\nb,8,2.25", "total b"),
        ("a,8,1.25\nb,8,2.25\ntotal,8,0.75", "a b total"),
        ("sum,8,1.25\nmax,8,2.25\nmean,8,1.35", "sum max mean"),
    ],
)
def test_a_row_that_sums_up_others_is_told_from_a_kernel_of_that_name(rows, kernels):
    assert [r.kernel for r in results(f"kernel,n,time_ms\n{rows}\n")] == kernels.split()


def test_method_names_the_kernel_only_when_nothing_else_does():
    assert values("method,time_ms\nlookup,2\n") == {"lookup": 2e-3}
    assert read("kernel,method,time_ms\nscan,events,2\n").runs[0].method == "events"


def test_branches_with_no_commit_stay_apart():
    sheet = "kernel,time_s,branch\nk,1,main\nk,2,trial\n"
    assert values(sheet) == {"k": 1, "k branch=trial": 2}
    assert "--commit" in read("kernel,time_s,branch\nk,2,trial\n").warnings[0]


@pytest.mark.parametrize("commit", ["1.23E+47", "HEAD", "HEAD~2", "origin/main"])
def test_what_is_no_hash_is_not_stored_as_one(commit):
    with pytest.raises(InvalidInputError, match=f"line 2: the commit '{re.escape(commit)}'"):
        read(f"kernel,time_s,commit\nk,1,{commit}\n")
    with pytest.raises(InvalidInputError, match="the commit"):
        read("kernel,time_s\nk,1\n", commit=commit)


def test_numbered_repetitions_are_pooled_whatever_their_clocks():
    sheet = "kernel,run,time_s,clock_mhz\nk,1,3,1410\nk,2,2,1755\nk,3,2.5,1740\n"
    assert values(sheet) == {"k": 2.5}


IN_DOUBT = {
    "a time or a rate": "kernel,step_s\nk,2.5\n",
    "sequential seconds, or sequences": "kernel,seq_s\nk,2.5\n",
    "two extremes": "kernel,min_ms,max_ms\nk,1.5,2.5\n",
    "bare columns": "variant,size,waves,best\nk,8,1.25,2.75\n",
    "a sweep of clocks": "kernel,clock_mhz,time_ms\nk,900,2.5\nk,1400,1.5\n",
    "a sweep of samples": "kernel,samples,time_ms\nk,1000,2.5\nk,100000,15.5\n",
    "odd numbers among the results": "kernel,time_ms,ticks\nk,2.5,48213\n",
    "a size that is an outcome": "kernel,time_ms,packed_size\nk,2.5,17317\n",
    "an index after the results": "N,sort,write,card\n8,0.25,2.75,1\n",
    "a status in numbers": "kernel,time_ms,status\nk,2.5,1\n",
    "sizes or results": "M,N,Mine\n8,16,3\n",
}


@pytest.mark.parametrize("sheet", IN_DOUBT.values(), ids=IN_DOUBT)
def test_in_doubt_a_file_is_refused_with_flags_that_settle_it(sheet):
    with pytest.raises(InvalidInputError) as refusal:
        read(sheet, unit="ms")
    assert any(column.doubt for column in refusal.value.mapping.columns)
    questions = re.findall(r"give (--column \S+) or (--column [^\s;]+)", str(refusal.value))
    # The first answer to each question, and the other to the last of several.
    flags = [first for first, _ in questions[:-1]] + [questions[-1][len(questions) > 1]]
    answers = [shlex.split(flag)[1].replace("UNIT", "ms") for flag in flags]
    assert results(sheet, unit="ms", column=answers)


def test_flags_override_any_part_of_the_mapping():
    sheet = "name,variant,size,waves,best,time_ms\nfirst,k,8,1.25,2.75,9\n"
    choices = ["variant=kernel", "name=fact", "best=value:points:higher", "waves=param"]
    (result,) = results(sheet, column=choices, value_column=["best"])
    assert (result.kernel, result.params) == ("k", {"size": 8, "waves": 1.25})
    assert (result.value, result.unit, result.direction) == (2.75, "points", "higher")
    assert values("kernel,a_ms,b_ms\nx,1,2\n", format="triton") == {
        "a kernel=x": 1e-3,
        "b kernel=x": 2e-3,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"column": ["size=param"]}, "no column 'size', only 'kernel', 'ms'"),
        ({"column": ["ms=colour"]}, "'colour' is not .* one of kernel"),
        ({"column": ["ms=fact"]}, "--value-column"),
        ({"column": ["ms=value:ms:higher"]}, "of which lower is better"),
        ({"format": "xls"}, "must be one of asv"),
        ({"format": "nsys"}, "nothing in it has the format nsys"),
    ],
)
def test_a_flag_that_does_not_fit_the_file_says_why(options, message):
    with pytest.raises(InvalidInputError, match=message):
        read("kernel,ms\nk,1\n", **options)


def test_rows_that_are_pooled_though_far_apart_and_rounded_values_get_a_warning():
    assert "10-fold" in read("kernel,time_ms\nk,1\nk,10\n").warnings[0]
    assert "one decimal" in read("N,Triton\n8,0.3\n16,0.5\n", unit="ms").warnings[0]
    assert read("N,Triton\n8,0.312\n16,0.5\n", unit="ms").warnings == []


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.permutations(range(6)), st.lists(st.sampled_from(sorted(FACTS)), max_size=3, unique=True))
def test_neither_the_order_of_columns_nor_facts_beside_them_change_a_series(order, facts):
    columns = [
        ("kernel", "a", "b"),
        ("n", 8, 16),
        ("time_ms", 2.5, 1.5),
        ("passed", "PASS", "FAIL"),
    ]
    columns += [("causal", "true", "true"), ("notes", "", "late")]
    columns = [columns[index] for index in order] + [(fact, *FACTS[fact]) for fact in facts]
    sheet = "\n".join(",".join(map(str, row)) for row in zip(*columns, strict=True))
    assert values(sheet) == {"a causal=True n=8": 2.5e-3, "b causal=True n=16": "incorrect"}


def test_a_list_of_sizes_beside_decimal_points_is_no_measurement():
    found = results('batch,lengths,mine\n1,2048,0.27\n2,"2048,2048",0.21\n', unit="ms")
    assert [each.value for each in found] == pytest.approx([0.27e-3, 0.21e-3])
    assert [each.params["lengths"] for each in found] == [2048, "2048,2048"]


def test_a_question_about_units_names_every_column_that_lacks_one():
    with pytest.raises(InvalidInputError, match=r"unit of 'median_time' is not .*median_time=fact"):
        read("backend,median_time,tflops\nfa2,0.25,12.5\n")
    with pytest.raises(InvalidInputError, match=r"'tps', 'gib' .* --column tps=value:UNIT"):
        read("N,tps,gib\n8,118.5,0.25\n")


def test_the_mapping_shows_the_unit_that_a_chosen_column_is_read_in():
    reading = read("kernel,time_ms,ms_per_row\nk,1.5,2.5\n", value_column=["ms_per_row"])
    assert [column.unit for column in reading.mapping.columns] == [None, None, "ms"]


def test_a_size_is_not_taken_for_the_value_because_nothing_else_is():
    with pytest.raises(InvalidInputError, match="'n' may hold sizes or results"):
        read("kernel,n,jitter_us\nk,8,1.5\n", unit="ms")


def test_a_verdict_that_is_named_after_one_kernel_judges_only_that_one():
    header = "N,a_status,a_ms,b_status,b_ms,input_ok\n"
    found = results(f"{header}8,oom,1.5,ok,2.5,true\n16,ok,1.5,ok,2.5,false\n")
    assert [each.status for each in found] == ["error", "ok", "incorrect", "incorrect"]


def test_of_a_markdown_report_one_table_is_read_and_the_others_are_named():
    times = "| Kernel | Time (ms) | Speedup |\n|---|--:|--:|\n| {} | `2.5` | **1.5x** |\n\n"
    other = "| Kernel | Registers | Spills |\n|---|---|---|\n| a | 64 | 0 |\n\n"
    report = times.format("a") + other + times.format("b")
    assert values(report) == {"a": 2.5e-3, "b": 2.5e-3}
    assert [text[:32] for text in read(report).warnings] == [
        "the table on line 5 is not read,",
        "the table on line 9 is read as m",
    ]
