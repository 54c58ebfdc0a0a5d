"""What particular versions, locales and neighbouring reports of the tools write."""

import pytest

from kernelwatch.errors import InvalidInputError
from tests.formats.reading import read

NCU = "ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n"


def results(content, **options):
    return [result for run in read(content, **options).runs for result in run.results]


def history(tool, unit):
    benches = [{"name": "scan", "value": 96.5, "unit": unit}]
    entry = {"commit": {"id": "abc1234"}, "date": 1715061772000, "tool": tool, "benches": benches}
    return {"entries": {"suite": [entry]}}


def test_a_go_unit_ends_before_the_counters_that_follow_it():
    (result,) = results(history("go", "ns/op\t      16 B/op\t       1 allocs/op"))
    assert (result.value, result.unit) == (96.5e-9, "s")


def test_operations_per_millisecond_are_a_rate():
    assert results(history("jmh", "ops/ms"))[0].direction == "higher"
    (result,) = results("kernel,ops/ms\nscan,12\n")
    assert (result.value, result.unit) == (12, "ops/ms")


def test_digits_grouped_by_four_are_not_taken_for_a_decimal_comma():
    header = "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Name\n"
    assert results(header + '99.0,"6,0000",3,"2,0000.0","2,4320.0",scan\n')[0].value == 24320e-9
    assert results("kernel;time (s)\nscan;2,4320\n")[0].value == 2.432


def test_an_nsys_trace_pools_each_kernels_launches():
    (result,) = results(
        "Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Device,Name\n"
        "10,900,1,,,,,,,Card A (0),[CUDA memcpy Host-to-Device]\n"
        "2000,500,2,8,1,1,64,1,1,Card A (0),scan\n"
        "4000,700,3,8,1,1,64,1,1,Card A (0),scan\n"
    )
    assert (result.kernel, result.params, result.value) == ("scan", {}, pytest.approx(600e-9))


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('==7== Profiling result:\n"Start","Duration","Name"\nms,us,\n1.5,2.5,"cuInit"\n', "api"),
        ("Kernel,Invocations,Metric Description,Min,Max,Avg\nscan,2,IPC,1,1,1.5\n", "--metrics"),
        ("==PROF== Connected\n  scan (8, 1, 1)\n  Duration  us  2.5\n", "--csv"),
    ],
)
def test_a_profilers_other_reports_are_not_read_as_a_plain_table(content, advice):
    with pytest.raises(InvalidInputError, match=advice):
        read(content, unit="ms")


def test_a_gpu_name_cut_before_its_model_names_no_testbed():
    trace = (
        "  Start  Duration   Grid Size  Block Size  Regs*  SSMem*  DSMem*           Device  Name\n"
        "1.002s  17.506us   (128 1 1)   (256 1 1)     10      0B      0B  NVIDIA GeForce   scan\n"
    )
    assert read(trace).needs_testbed


def test_a_devices_index_is_not_a_testbeds_name():
    assert read("kernel,device,time_ms\nscan,0,2\n").needs_testbed
    (run,) = read("kernel,Device,Device Name,time_ms\nscan,0,Card A,2\n").runs
    assert run.testbed == "Card A"


def test_a_heading_that_is_a_rate_states_its_unit():
    (result,) = results("N,library,tflops\n128,cublas,231.75\n")
    assert (result.kernel, result.unit, result.params) == ("cublas", "TFLOPS", {"n": 128})
    assert results("N,GFLOPS\n128,231.75\n")[0].unit == "GFLOPS"


def test_a_header_alone_is_refused_as_that():
    with pytest.raises(InvalidInputError, match="line 1: no rows"):
        read("kernel,time_ms,notes\n")


def test_the_options_reach_a_run_of_our_own():
    run = {"results": [{"kernel": "scan", "value": 1.0, "unit": "s", "params": {"m": 2}}]}
    (result,) = results(run, operation="prefix", param=["n=8"])
    assert (result.operation, result.params) == ("prefix", {"m": 2, "n": 8})


def test_ncus_whole_nanoseconds_may_be_grouped_by_four():
    assert results(NCU + '0,scan,Duration,nsecond,"12,3456"\n')[0].value == 123456e-9


def test_json_that_the_profiled_program_printed_is_not_the_result():
    printed = '[{"name": "own", "value": 3, "unit": "ms"}]\n==PROF== Disconnected\n'
    assert results(f"{printed}{NCU}0,scan,Duration,us,5\n")[0].kernel == "scan"


@pytest.mark.parametrize(
    "content",
    [
        "CUDA Kernel Statistics (nanoseconds)\n\n"
        "Time(%)  Total Time  Instances  Average  Minimum  Name\n"
        "-------  ----------  ---------  -------  -------  ----\n"
        "  100.0       10000          2   5000.0     4000  scan\n",
        "Time\tTotal Time\tInstances\tAvg\tMed\tName\n54.3%\t12 us\t2\t6 us\t5 us\tscan\n",
        " Time(%)   Time  Calls     Avg     Min     Max  Name\n"
        "   99.94  10us       2  5.00us  4.00us  6.00us  scan\n",
    ],
    ids=["nsys of 2020", "copied from nsys's window", "nvprof of CUDA 5"],
)
def test_a_summary_is_read_in_its_other_layouts(content):
    assert [(r.kernel, r.params, r.value) for r in results(content)] == [("scan", {}, 5e-6)]


def test_a_well_known_provider_with_whole_results_is_not_a_size():
    found = results("M,cuBLAS,Triton\n256.0,4.0,3.5\n", unit="TFLOPS")
    assert [(r.kernel, r.params) for r in found] == [("cuBLAS", {"M": 256}), ("Triton", {"M": 256})]
