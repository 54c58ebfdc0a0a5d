import io
from datetime import UTC, datetime

import pytest

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.reading import read_runs
from kernelwatch.wire.imports import ImportOptions
from tests.formats.json_samples import JSON_FILES, NVBENCH, data_js, google, history_entry
from tests.formats.reading import read, values
from tests.formats.text_samples import PRINTED, TABLES

EVERY_FILE = [
    (name, *case) for kind in (JSON_FILES, TABLES, PRINTED) for name, case in kind.items()
]


@pytest.mark.parametrize(
    ("name", "content", "expected"), EVERY_FILE, ids=[f[0] for f in EVERY_FILE]
)
def test_each_format_is_recognised_and_reads_its_own_time(name, content, expected):
    assert read(content).format == name
    assert values(content) == expected


def test_what_is_left_out_is_named_with_its_reason():
    left_out = {e.reason: e.examples for e in read(TABLES["nvprof summary"][0]).left_out}
    assert left_out == {
        "a copy, a fill or a page fault, not a kernel": ["[CUDA memcpy HtoD]"],
        "time on the host or in a range, not of a kernel": ["cudaMalloc"],
    }


def test_nvbench_keeps_two_cards_of_one_model_apart_and_takes_no_commit():
    state = NVBENCH["benchmarks"][0]["states"][0]
    both = NVBENCH | {"benchmarks": [{"name": "copy", "states": [state, state | {"device": 1}]}]}
    assert [(r.testbed, r.commit) for r in read(both).runs] == [
        ("Card A", None),
        ("Card A #1", None),
    ]
    assert [run.testbed for run in read(both, testbed="rig").runs] == ["rig", "rig #1"]


@pytest.mark.parametrize(
    "states",
    [
        {
            "N=2^3": {
                "device": 0,
                "summaries": {"Average GPU Time (Cold)": {"value": {"value": "2"}}},
            }
        },
        [
            {
                "description": "N=2^3",
                "summaries": [
                    {"name": "Average GPU Time (Cold)", "values": [{"name": "value", "value": 2}]}
                ],
            }
        ],
    ],
)
def test_nvbench_layouts_of_2021_are_read(states):
    assert values(NVBENCH | {"benchmarks": [{"name": "copy", "states": states}]}) == {"copy": 2}


def test_google_benchmark_that_was_interrupted_gives_its_complete_records():
    text = r"""Running ./bench
{
  "context": {"executable": "C:\work\bench.exe"},
  "benchmarks": [
    {"name": "a", "real_time": 5, "time_unit": "ms", "ratio": -nan, "rate": inf},
    {"name": "b {nan}", "real_time": 1"""
    assert values(text) == {"a": 5e-3}
    assert "ends in the middle" in read(text).warnings[0]


def test_any_other_json_that_is_cut_short_is_refused():
    with pytest.raises(InvalidInputError, match=r"line \d+: the file ends in the middle"):
        read(data_js(history_entry("a", 1, 5), history_entry("b", 2, 5))[:-60])


def test_benchmarks_that_differ_only_in_a_setting_are_not_pooled():
    file = {"benchmarks": [google("a/iterations:1", 9, "s"), google("a/iterations:99", 2, "s")]}
    assert values(file) == {"a iterations=1": 9, "a iterations=99": 2}
    assert values({"benchmarks": [google("a/repeats:5", 9, "s")]}) == {"a": 9}


def test_one_nvprof_log_of_two_commands_keeps_them_apart():
    log = PRINTED["nvprof summary"][0]
    assert len(values(log + log.replace("./a.out", "./a.out --large"))) == 2
    assert len(values(log + log)) == 1


@pytest.mark.parametrize("name", [name for name in TABLES if name.startswith(("nvprof", "Nsight"))])
def test_a_profilers_warning_among_the_rows_loses_none(name):
    text, expected = TABLES[name]
    header, units, *rows = text.splitlines()
    assert (
        values("\n==7== Warning: late, dropped\n".join([f"{header}\n{units}", *rows])) == expected
    )


def test_nvprofs_table_of_unified_memory_is_not_read_as_kernels():
    text, expected = TABLES["nvprof summary"]
    more = '==7== Unified Memory profiling result:\n"Card A (0)",1,4KB,4KB,4KB,4KB,0.5,"To Host"\n'
    assert values(text + more) == expected


def test_a_long_file_reports_its_progress():
    shares = []
    file = io.BytesIO(b"kernel,ms\n" + b"k,1\n" * 9000)
    read_runs(file, ImportOptions(), on_progress=shares.append)
    assert shares == pytest.approx([0.455, 0.91], abs=0.01)


def test_pytest_benchmark_brings_its_commit_and_a_time_in_utc():
    (run,) = read(JSON_FILES["pytest-benchmark JSON"][0]).runs
    assert (run.commit.sha, run.commit.branch, run.commit.dirty) == ("abc1234", "main", True)
    assert run.started_at == datetime(2026, 3, 1, 10, 0, 0, 500_000, UTC)


def test_a_history_is_a_run_for_each_entry_and_each_point_has_its_own_unit():
    reading = read(data_js(history_entry("a", 1, 900), history_entry("b", 2, 1.1, "ms")))
    points = [(r.commit.subject, r.results[0].value, r.backfill) for r in reading.runs]
    assert points == [("Change a", 900e-6, True), ("Change b", pytest.approx(1.1e-3), True)]
    assert "example.com" not in reading.model_dump_json()


def test_a_unit_is_never_guessed():
    report = "N,Triton\n1024.0,1.5\n"
    with pytest.raises(InvalidInputError, match=r"fwd.csv: line 2: the unit of 'Triton'.*--unit"):
        read(report, filename="fwd.csv")
    assert values(report, unit="us") == {"Triton N=1024": 1.5e-6}


@pytest.mark.parametrize(
    ("unit", "given", "direction"),
    [("TFLOPS", None, "higher"), ("GB/s", None, "higher"), ("ms", "higher", "lower"),
     ("widgets", None, None), ("widgets", "lower", "lower")],
)  # fmt: skip
def test_a_known_unit_implies_its_direction_and_another_has_none(unit, given, direction):
    reading = read("N,Triton\n8,1.25\n", unit=unit, direction=given)
    assert reading.runs[0].results[0].direction == direction
    assert bool(reading.warnings) == (direction is None)


def test_sizes_that_cannot_be_told_from_results_are_asked_for():
    report = "M,N,Mine\n8,16,3\n16,16,5\n"
    with pytest.raises(InvalidInputError, match="--param-column"):
        read(report, unit="s")
    assert values(report, unit="s", param_column=["M", "N"])["Mine M=16 N=16"] == 5


def test_a_fraction_that_alone_tells_rows_apart_is_asked_about_and_never_pooled():
    sheet = "kernel,sparsity,time (s)\nspmv,0.5,2\nspmv,0.9,1\n"
    with pytest.raises(InvalidInputError, match=r"line 3: .*'sparsity'.*--param-column"):
        read(sheet)
    assert values(sheet, param_column=["sparsity"]) == {
        "spmv sparsity=0.5": 2,
        "spmv sparsity=0.9": 1,
    }


def test_a_rate_beside_a_time_is_a_metric_of_its_own():
    results = read("name,time_steps,GPU Time (us),GB/s\ncopy,3,5,900\n").runs[0].results
    assert [(r.metric, r.value, r.params) for r in results] == [
        ("time", 5e-6, {"time_steps": 3}),
        ("GB/s", 900, {"time_steps": 3}),
    ]


def test_a_sheet_with_the_newest_first_becomes_a_history_in_order_of_date():
    runs = read("date,kernel,seconds\n2026-03-02,k,2\n2026-03-01,k,1\n").runs
    assert [(run.results[0].value, run.backfill) for run in runs] == [(1, True), (2, True)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04....", "save the sheet as CSV"),
        (b"kernel,ms\na,1\x00\n" + b" " * 50, "line 2: holds a NUL"),
        ("just some words\n", "no results in a known format"),
        ("==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM\n", "the profiler failed"),
        ("kernel,ms\na,0\n", "no usable result; 'a': zero"),
        ("kernel,ms\na,1\nb,fast\n", "line 3: 'fast' under 'ms' is not a number"),
        ("kernel,ms\na,1,5\n", "line 2: has 3 cells under 2 headings"),
        ('kernel,ms\n"a,1\nb,2\n', "line 2: a quotation mark is never closed"),
        ("kernel,n,ms\na,#REF!,1\n", "line 2: .* a spreadsheet's error"),
        ("kernel,ms,status\na,1,maybe\n", "line 2: the status 'maybe'"),
        (
            '[{"name": "a", "value": "slow", "unit": "s"}]',
            "0.value: Input should be a valid number",
        ),
        ('[{"name": "a",\n "value" 1}]', "line 2: broken JSON"),
        ('{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_place_and_the_cause(content, message):
    with pytest.raises(InvalidInputError, match=message):
        read(content)
