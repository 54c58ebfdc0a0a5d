"""Params that are spelled differently stay apart, and stored series continue."""

import json

import pytest

from kernelwatch.wire.params import params_key
from tests.formats.json_samples import NVBENCH, google
from tests.formats.reading import read


def nvbench(texts):
    state = NVBENCH["benchmarks"][0]["states"][0]
    states = [{**state, "axis_values": [{"name": "v", "value": text}]} for text in texts]
    return {**NVBENCH, "benchmarks": [{"name": "k", "states": states}]}


def table(header, row):
    return lambda texts: header + "".join(row.format(text) for text in texts)


CUTLASS = "Problem,Provider,OperationKind,Operation,Disposition,{}Runtime\n"
FILES = {
    "a column": (table("kernel,v,ms\n", 'k,"{}",2.5\n'), {"param_column": ["v"]}),
    "a params cell": (table("kernel,params,ms\n", "k,v={},2.5\n"), {}),
    "Triton": (table("v,torch (ms)\n", "{},2.25\n"), {}),
    "CUTLASS": (table(CUTLASS.format("v,"), "1,CUTLASS,gemm,k,passed,{},2.5\n"), {}),
    "Google": (lambda texts: {"benchmarks": [google(f"k/v:{t}", 5) for t in texts]}, {}),
    "NVBench": (nvbench, {}),
    "Bencher": (
        lambda texts: {
            "k": [{"parameters": {"v": t}, "measures": {"latency": {"value": 5}}} for t in texts]
        },
        {},
    ),
}


def series_keys(reading):
    return [params_key(result.params) for run in reading.runs for result in run.results]


def keys_of(*values):
    return [json.dumps({"v": value}, separators=(",", ":")) for value in values]


def read_params(texts, form="a column"):
    write, options = FILES[form]
    return read(write(texts), **options)


@pytest.mark.parametrize("form", FILES)
def test_versions_in_one_file_are_separate_series(form):
    reading = read_params(["1.10", "1.1", "1.2"], form)
    assert series_keys(reading) == keys_of("1.10", 1.1, 1.2)
    assert ["'v=1.10' is kept as text" in warning for warning in reading.warnings] == [True]


@pytest.mark.parametrize(
    ("texts", "stored"),
    [
        (["16,1", "16,10"], ["16,1", "16,10"]),
        (["1.100", "1.10"], ["1.100", 1.1]),
        (["7", "007"], [7, "007"]),
        (["1,16,128", "116128"], ["1,16,128", 116128]),
    ],
)
def test_the_shortest_spelling_keeps_the_number(texts, stored):
    assert series_keys(read_params(texts)) == keys_of(*stored)


def test_versions_at_different_commits_of_a_history_are_separate_series():
    reading = read("kernel,params,commit,ms\nk,v=1.1,aaaa,2\nk,v=1.10,bbbb,3\n")
    assert series_keys(reading) == keys_of(1.1, "1.10")


def test_cutlass_tags_that_differ_only_in_spelling_are_separate_series():
    write = table(f"v,{CUTLASS.format('')}", "{},1,CUTLASS,gemm,k,passed,2.5\n")
    assert series_keys(read(write(["1.1", "1.10"]))) == keys_of(1.1, "1.10")


@pytest.mark.parametrize("form", FILES)
def test_a_padded_number_continues_its_series_with_a_warning(form):
    reading = read_params(["0.25", "0.50", "1.0", "08"], form)
    assert series_keys(reading) == keys_of(0.25, 0.5, 1, 8)
    assert ["'v=0.50' is read as the number 0.5" in text for text in reading.warnings] == [True]


def test_spellings_that_can_only_be_one_number_are_pooled_in_silence():
    reading = read_params(["1,024", "1024", "1024.0", "0.500000"])
    assert (series_keys(reading), reading.warnings) == (keys_of(1024, 0.5), [])


def test_another_kernels_spelling_splits_nothing():
    assert series_keys(read("kernel,params,ms\na,v=0.5,2\nb,v=0.50,3\n")) == keys_of(0.5, 0.5)


@pytest.mark.parametrize(
    "file", ["kernel,ms\nk,2\n", {"results": [{"kernel": "k", "value": 2, "unit": "ms"}]}]
)
def test_a_param_given_as_an_option_warns_that_it_may_share_a_series(file):
    reading = read(file, param=["v=1.10"])
    assert series_keys(reading) == keys_of(1.1)
    assert "write it with a letter, as v1.10" in reading.warnings[0]
    assert series_keys(read(file, param=["v=v1.10"])) == keys_of("v1.10")
