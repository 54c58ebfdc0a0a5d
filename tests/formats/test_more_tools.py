"""Files of tools whose identity, failures or units are easy to misread."""

import gzip
import io
import json
import tracemalloc

import pytest

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.reading import read_runs
from kernelwatch.wire.imports import ImportOptions
from tests.formats.json_samples import JSON_FILES, TRACE, google
from tests.formats.reading import read, values
from tests.formats.text_samples import TABLES


def test_an_nvbench_axis_may_have_a_summarys_name_or_follow_the_summaries():
    table = (
        "Benchmark,Device,Device Name,Batch,Skipped,Samples,GPU Time (sec),Noise,Batch GPU (sec),"
        "Batch,Bins (pow2),Bins,Elem/s (elem/sec),Hits\n"
        "fill,0,Card A,4,No,91,0.5,0.01,0.25,77,,,,\n"
        "fill,0,Card A,8,Yes,,,,,,,,,\n"
        "count,0,Card A,,No,33,1.5,0.01,1.25,41,2^3,8,100.5,977\n"
    )
    assert values(table) == {"fill Batch=4": 0.5, "count Bins=8": 1.5}
    assert values(table, value_column=["Batch GPU"])["fill Batch=4"] == 0.25
    assert read(table, value_column=["Batch GPU"]).runs[0].method == "nvbench-batch"


def test_llama_benchs_csv_and_json_continue_one_series():
    as_json, _ = JSON_FILES["llama-bench JSON"]
    lines = "\n".join(map(json.dumps, as_json))
    assert values(as_json) == values(lines) == values(TABLES["llama-bench CSV"][0])


def test_a_name_that_google_benchmark_has_in_two_families_is_two_benchmarks():
    def file(*families):
        return {"benchmarks": [google("k", 1 + f, "s", family_index=f) for f in families]}

    assert values(file(3, 7)) == {"k registration=1": 4, "k registration=2": 8}
    assert values(file(3, 3)) == {"k": 4}


@pytest.mark.parametrize(("second", "name"), [("large", "large"), ("small", "small #2")])
def test_each_profile_in_an_nsys_log_stays_apart(second, name):
    report = "Processing [{}.sqlite] with [sum.py]...\n"
    report += "Time (%),Total Time (ns),Instances,Avg (ns),Name\n"
    log = f"{report.format('small')}100.0,2,1,2,k\n\n{report.format(second)}100.0,9,1,9,k\n"
    assert values(log) == {"k profile=small": 2e-9, f"k profile={name}": 9e-9}


def test_a_column_that_a_script_added_to_ncus_tells_cases_apart():
    details = "Size,Run,ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n"
    details += "8,1,0,k,Duration,s,1\n8,2,0,k,Duration,s,3\n64,1,0,k,Duration,s,7\n"
    raw = "Size,ID,Process ID,Kernel Name,inst_executed,gpu__time_duration.sum\n,,,,inst,s\n"
    raw += "8,0,1,k,50,1\n8,1,1,k,51,3\n64,0,2,k,90,7\n"
    assert values(raw) == {"k size=8": 2, "k size=64": 7}
    assert values(details).keys() == values(raw).keys()


def test_a_trace_reads_the_same_packed_or_saved_again():
    text = json.dumps(TRACE)
    expected = JSON_FILES["torch.profiler trace"][1]
    assert values(gzip.compress(text.encode())) == values(text.encode("utf-16")) == expected
    assert read(text).runs[0].testbed == "Card B"
    with pytest.raises(InvalidInputError, match="no GPU kernel"):
        read({"traceEvents": TRACE["traceEvents"][:1]})


def test_a_trace_gives_the_breakdown_of_a_traced_program():
    steps = [{"ph": "X", "name": f"ProfilerStep#{number}"} for number in (4, 5)]
    add, scale = read(TRACE | {"traceEvents": TRACE["traceEvents"] + steps}).runs[0].results
    assert (add.traced.count, scale.traced.share) == (1.5, pytest.approx(4 / 56))
    assert (add.breakdown.gpu_s, add.breakdown.idle_share) == pytest.approx((28e-6, 0.34))
    assert [(each.name, each.pooled) for each in add.breakdown.kernels] == [
        ("add", False),
        ("scale", False),
    ]
    assert [copies.direction for copies in add.breakdown.copies] == ["to_device"]


def test_any_file_may_be_gzipped_and_a_damaged_one_is_refused():
    packed = gzip.compress(b"kernel,s\nk,2\n".replace(b",s", b",time_s"))
    assert values(packed) == {"k": 2}
    with pytest.raises(InvalidInputError, match="damaged or cut short"):
        read(packed[:-9])


@pytest.mark.parametrize("name", [name for name in JSON_FILES if "Google" not in name])
def test_json_that_is_cut_anywhere_says_so_in_a_whole_sentence(name):
    text = json.dumps(JSON_FILES[name][0], indent=1)
    for length in range(12, len(text), 7):
        with pytest.raises(InvalidInputError, match=r"middle of its JSON, .*: write it again$"):
            read(text[:length])


def test_runs_of_two_gpu_models_do_not_share_the_testbed_that_was_given():
    result = {"kernel": "k", "value": 1, "unit": "s"}
    runs = [{"environment": {"gpu": gpu}, "results": [result]} for gpu in ("Card A", "Card B")]
    assert [run.testbed for run in read(runs, testbed="rig").runs] == ["rig", "rig Card B"]


def test_a_history_is_handed_over_a_run_at_a_time_and_not_held():
    rows = (f"attention_forward_{n % 30},4096,{n}.5,{n // 30:040x}\n" for n in range(1500))
    data = f"kernel,n,time_us,commit\n{''.join(rows)}".encode()
    read(data[:500].rpartition(b"\n")[0])  # so that nothing is loaded while memory is traced
    held = []
    tracemalloc.start()
    try:
        read_runs(
            io.BytesIO(data),
            ImportOptions(),
            lambda _: held.append(tracemalloc.get_traced_memory()[0]),
        )
    finally:
        tracemalloc.stop()
    assert len(held) == 50
    assert max(held) < 8 * len(data)
