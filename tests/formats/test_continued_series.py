"""A table goes on giving the series that release 0.1.0 made of it, unless that misread it."""

import pytest

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.imports import StoredSeries
from tests.formats.reading import read
from tests.formats.text_samples import TABLES


def csv(kernel, metric="time", unit="s", /, **params):
    return ("csv", None, kernel, params, metric, unit)


def triton(kernel, /, **params):
    return ("triton", "f", kernel, params, "time", "s")


def as_stored(series):
    names = ("method", "operation", "kernel", "params", "metric", "unit")
    return [
        StoredSeries(id=id_, **dict(zip(names, each, strict=True)))
        for id_, each in enumerate(series)
    ]


def series_of(sheet, stored=(), **options):
    runs = read(sheet, as_stored(stored), filename="f.csv", **options).runs
    return [
        (run.method, r.operation, r.kernel, r.params, r.metric, r.unit)
        for run in runs
        for r in run.results
    ]


@pytest.mark.parametrize(
    ("sheet", "series"),
    [
        ("variant,Tile N,ms\na,8,1.5", [csv("f", variant="a", tile_n=8)]),
        ("kernel,gpu_ms,cpu_ms\na,1.5,2.5", [csv("a", "gpu"), csv("a", "cpu")]),
        ("kernel,gpu_ms,cpu_time\na,1.5,2.5", [csv("a", "gpu"), csv("a", "cpu")]),
        ("kernel,gpu_ms,ms_per_row\na,1.5,2.5", [csv("a")]),
        ("kernel,n_samples,ms\na,512,1.5", [csv("a", n_samples=512)]),
        ("kernel,runs,ms\na,1,1.5\na,2,1.6", [csv("a")]),
        ("kernel,samples,ms\na,2391,1.5\na,2655,1.6", [csv("a")]),
        ("kernel,bandwidth_gb_s\na,1.5", [csv("a", "bandwidth gb/s", "bandwidth gb/s")]),
        ("kernel,effective GB/s\na,1.5", [csv("a", "effective", "GB/s")]),
        ("N,a_ms,b_ms\n8,1.5,2.5", [triton("a", N=8), triton("b", N=8)]),
        ("op,dtype,median_us\nadd,f16,1.5", [("csv", "add", "add", {"dtype": "f16"}, "time", "s")]),
    ],
)
def test_the_same_series_come_of_the_file_alone(sheet, series):
    assert series_of(sheet, unit="ms") == series


CONTINUED = {
    "an odd number after the values": ("kernel,ms,stride\na,1.5,37", [csv("a", stride=37)]),
    "a count that is set": ("kernel,calls,ms\na,100,1.5", [csv("a", calls=100)]),
    "a sweep of clocks": (
        "kernel,clock_mhz,ms\na,900,2.5\na,1400,1.5",
        [csv("a", clock_mhz=900), csv("a", clock_mhz=1400)],
    ),
    "a verdict that always passed": ("kernel,ms,passed\na,1.5,PASS", [csv("a", passed="PASS")]),
    "a status in its own words": (
        "N,status,Mine\n8,SOLVED,1.5",
        [triton("Mine", N=8, status="SOLVED")],
    ),
    "a method for each row": ("method,ms\nlookup,1.5", [("lookup", None, "f", {}, "time", "s")]),
    "seconds that may be a rate": ("kernel,step_s\na,1.5", [csv("a")]),
    "a time beside its spread": ("kernel,gpu_ms,gpu_ci_ms\na,1.5,0.1", [csv("a", "gpu")]),
    "a unit that --unit gave": ("N,TimeMs\n8,1.5", [triton("TimeMs", N=8)]),
    "extremes": (
        "kernel,min_ms,max_ms\na,1.5,2.5",
        [triton("min", kernel="a"), triton("max", kernel="a")],
    ),
    "a size that is named like a fact": (
        "N,samples,Triton\n8,64,1.5",
        [triton("Triton", N=8, samples=64)],
    ),
    "a list that was stored as a number": (
        'tile,Triton\n"16,1",1.5',
        [triton("Triton", tile=16.1)],
    ),
    "a history that has grown": (
        "kernel,calls,ms,commit\na,9,1.5,aaa1\na,9,1.5,bbb2",
        [csv("a", calls=9)] * 2,
    ),
}


@pytest.mark.parametrize(("sheet", "series"), CONTINUED.values(), ids=CONTINUED)
def test_a_table_that_continues_stored_series_is_read_as_they_were(sheet, series):
    assert series_of(sheet, series, unit="ms") == series


def test_a_tools_table_that_was_read_with_param_column_continues():
    stored = [csv("copy", metric, n=1024) for metric in ("cpu", "gpu")]
    assert series_of(TABLES["NVBench CSV"][0], stored, param_column=["N"]) == stored


@pytest.mark.parametrize(
    ("sheet", "stored"),
    [
        ("kernel,temp_c,ms\na,51,1.5", [csv("a", temp_c=48)]),
        ("kernel,temp_c,ms\na,48,1.5", [csv("other", temp_c=48)]),
        ("kernel,temp_c,ms\na,48,1.5", [csv("a", temp_c=48), csv("a")]),
        ("kernel,temp_c,ms\na,48,1\nb,50,1\nc,52,1", [csv(k, temp_c=48) for k in "abc"]),
        ("kernel,temp_c,ms,commit\na,48,1,aaa1\na,51,1,bbb2", [csv("a", temp_c=48)]),
    ],
    ids=["changed", "another kernel's", "corrected since", "equal by chance", "in old rows"],
)
def test_a_fact_that_was_taken_for_a_param_is_not_taken_again(sheet, stored):
    assert not any(params for _, _, _, params, _, _ in series_of(sheet, stored))


def test_continuing_keeps_no_failed_time_and_no_rate_as_a_time():
    sheet = "kernel,ms,passed\na,1.5,PASS\nb,1.5,PASS\nc,0.5,FAIL"
    (run,) = read(sheet, as_stored(csv(kernel, passed="PASS") for kernel in "abc")).runs
    assert [result.value for result in run.results] == [1.5e-3, 1.5e-3, None]
    assert series_of("kernel,tok_s\na,40.5", [csv("a")]) == [csv("a", "tok/s", "tok/s")]
    with pytest.raises(InvalidInputError, match="a time or a rate"):
        series_of("kernel,step_s\na,2.5", [csv("a"), csv("a", "step/s", "step/s")])
    with pytest.raises(InvalidInputError, match="a time or a rate"):
        series_of("kernel,time_ms,step_s\na,1.5,2.5", [csv("a")])


def test_continuing_is_said_and_a_flag_overrides_it():
    sheet, stored = "kernel,calls,ms\na,100,1.5", [csv("a", calls=100)]
    assert "--column calls=fact" in read(sheet, as_stored(stored)).warnings[0]
    assert read(sheet, as_stored(stored), column=["calls=param"]).warnings == []
    assert series_of(sheet, stored, column=["calls=fact"]) == [csv("a")]
