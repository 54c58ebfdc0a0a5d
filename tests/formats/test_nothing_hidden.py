"""What a file says of a failure or a slowdown is kept, asked about or warned of."""

import re

import pytest
from typer.testing import CliRunner

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.main import app
from tests.formats.reading import read, values


@pytest.fixture
def kernelwatch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text)
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("heading", "base", "head", "status"),
    [
        ("kernel,rep,ms,status", "a,0,1.5,ok\na,1,1.5,ok", "a,0,1.5,ok\na,1,1.5,FAIL", 1),
        ("kernel,ms,status", "a,1.5,ok", "a,1.5,FAIL", 1),
        ("kernel,ms,correct", "a,1.5,WAHR", "a,1.5,FALSCH", 1),
        ("kernel,tflops", "a,1.5\nb,2.5\nc,3.5", "a,1.5\nb,2.5\nc,0", 1),
        ("kernel,ms", "a,1.5\nb,2.5\nc,3.5", "a,1.5\nb,2.5\nc,-1", 1),
        ("kernel,ms", "a,1.5\nb,2.5\nc,3.5", "a,1.5\nb,2.5\nc,nan", 2),
        ("kernel,ms", "a,1.5\nb,2.5\nc,3.5", "a,1.5\nb,2.5\nc,0", 2),
        ("kernel,ms", "a,1.5\nb,2.5\nc,nan", "a,1.5\nb,2.5\nc,nan", 0),
        ("kernel,n,ms", "a,1,1.5\n,2,2.5\n,4,3.5", "a,1,1.5\n,2,25.5\n,4,35.5", 2),
        (
            "M,kernelId,us,kernelName",
            "1,3,1.5,a\n8,4,2.5,b\n64,5,3.5,c",
            "1,3,1.5,a\n8,4,2.5,b\n64,7,35.5,d",
            2,
        ),
    ],
)
def test_a_gate_on_files_passes_no_failure(kernelwatch, heading, base, head, status):
    files = {"base": f"{heading}\n{base}\n", "head": f"{heading}\n{head}\n"}

    assert kernelwatch("compare", "base.csv", "head.csv", **files).exit_code == status


@pytest.mark.parametrize(
    ("heading", "text"),
    [("error", "illegal access"), ("notes", "FAILED: wrong"), ("result", "FAIL")],
)
def test_a_column_that_was_blank_when_its_mapping_was_saved_can_still_fail_a_row(
    kernelwatch, heading, text
):
    files = {
        "good": f"kernel,ms,{heading}\na,5.5,\n",
        "bad": f"kernel,ms,{heading}\na,0.1,{text}\n",
    }
    kernelwatch("import", "good.csv", "--dry-run", "--write-mapping", "m.json", **files)

    compared = kernelwatch("compare", "good.csv", "bad.csv", "--mapping", "m.json")

    assert (compared.exit_code, "1 broken" in compared.output) == (1, True)


def test_a_unit_that_is_given_overrides_a_saved_one(kernelwatch):
    saving = ("--dry-run", "--column", "time=value:ms", "--write-mapping", "m.json")
    kernelwatch("import", "a.csv", *saving, a="kernel,time\na,5.5\n")

    shown = kernelwatch(
        "import", "a.csv", "--dry-run", "--json", "--mapping", "m.json", "--unit", "us"
    )

    assert '"value":5.5e-6' in shown.stdout.replace(" ", "").replace("e-06", "e-6")


@pytest.mark.parametrize(
    ("text", "warned_of"),
    [
        ("kernel,total_time_ms,kernel_ms\na,5.5,1.5", ["total_time_ms"]),
        ("kernel,max_pool_ms,conv_ms\na,5.5,1.5", ["max_pool_ms"]),
        ("N,ms,TFLOPS,ms,TFLOPS\n8,1.5,100.5,1.2,120.5", ["ms #2", "TFLOPS #2"]),
        ("kernel,ms,throughput\na,1.5,231.5", ["throughput"]),
        ("kernel,ms,mismatches\na,1.5,0\nb,0.1,4096", ["mismatches"]),
        ("kernel,ms,max_abs_err\na,1.5,1e-6\nb,0.1,nan", ["max_abs_err"]),
        ("kernel,median_ms,mean_ms,min_ms,std_ms,max_abs_err\na,1.5,1.6,1.4,0.1,1e-6", []),
    ],
)
def test_a_fact_that_may_matter_is_warned_of(text, warned_of):
    assert [warning.split("'")[1] for warning in read(text).warnings] == warned_of


def test_a_direction_for_one_column_does_not_turn_a_rate_around():
    text = "kernel,tflops,joules\na,100.5,3.5"
    (run,) = read(text, column=["joules=value:J"], direction="lower").runs

    assert {r.unit: r.direction for r in run.results} == {"TFLOPS": "higher", "J": "lower"}


def test_a_heading_and_a_column_of_units_that_disagree_are_asked_about():
    text = "kernel,time_ms,unit\na,5.5,us"
    with pytest.raises(InvalidInputError, match="or --column time_ms=value:us"):
        read(text)

    assert values(text, column=["time_ms=value:us"]) == {"a": 5.5e-6}


def test_sizes_that_are_spelled_like_units_or_stand_before_providers_are_no_values():
    assert values("kernel,ms,ns,time_us\na,128,512,5.5") == {"a ms=128 ns=512": 5.5e-6}
    report = "N,dropout,Triton,Torch\n256.0,0.1,500.1,400.2"
    assert values(report, unit="GB/s") == {"Triton N=256": 500.1, "Torch N=256": 400.2}


def test_a_spread_beside_a_value_is_passed_over():
    report = "M;aten-latency\n256;0.5 (\u00b13.2%)\n512;0.75 \u00b1 0.01"

    assert values(report) == {"aten M=256": 5e-4, "aten M=512": 7.5e-4}


def test_two_builds_in_one_llama_bench_file_are_a_history():
    text = "build_commit,model_type,avg_ts\n8cf427ff,qwen,7000.5\n9aa427ff,qwen,4000.5"

    assert [(run.commit.sha, run.results[0].value) for run in read(text).runs] == [
        ("8cf427ff", 7000.5),
        ("9aa427ff", 4000.5),
    ]


def test_a_models_size_under_params_does_not_hide_which_model_it_is():
    table = (
        "|model|params|test|t/s|\n|-|-|-|-|\n|a|7 B|tg|9.5 \u00b1 0.5|\n|b|7 B|tg|4.5 \u00b1 0.5|"
    )

    assert values(table) == {"tg model=a params=7 B": 9.5, "tg model=b params=7 B": 4.5}


def test_a_night_of_llama_bench_keeps_its_date_and_tells_models_of_one_type_apart():
    heading = "build_commit,model_type,model_n_params,n_gen,test_time,avg_ts\n"
    night = "8cf427ff,llama ?B,{0},8,2026-06-08T22:17:33Z,70.5\n"
    night += "8cf427ff,llama ?B,{0},16,2026-06-08T22:19:00Z,60.5\n"

    (run,) = read(heading + night.format(15)).runs

    assert run.started_at.isoformat() == "2026-06-08T22:17:33+00:00"
    assert not values(heading + night.format(15)).keys() & values(heading + night.format(3)).keys()


@pytest.mark.parametrize("index", ["", "Unnamed: 0", "index"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",time_ms,std_ms\nfp16,0.43,0.1\nint8,0.57,0.1", {"fp16": 0.43e-3, "int8": 0.57e-3}),
        (",kernel,time_ms\nx,k,1\ny,k,2", {"k NAME=x": 1e-3, "k NAME=y": 2e-3}),
        (",kernel,n,time_ms\nx,k,1,1\ny,k,2,2", {"k n=1": 1e-3, "k n=2": 2e-3}),
        (",kernel,time_ms\n0,k,1\n1,k,2\n2,k,4", {"k": 2e-3}),
        (",N,Triton (ms),Torch (ms)\n3,8,1.5,2.5", {"Triton N=8": 1.5e-3, "Torch N=8": 2.5e-3}),
        (
            ",Triton (ms),Torch (ms)\n8,1.5,2.5",
            {"Triton NAME=8": 1.5e-3, "Torch NAME=8": 2.5e-3},
        ),
    ],
)
def test_an_index_that_tells_rows_apart_is_kept(index, text, expected):
    found = values(index + text, format="triton" if "Triton" in text else "csv")

    assert {re.sub(r"(?i)unnamed:.0|index", "NAME", k): v for k, v in found.items()} == expected


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (",kernel,time_ms\n128,k,1\n256,k,2", "Unnamed: 0"),
        ("kernel,time_ms,extra\nk,1,sum=24.5 ok=1", "extra"),
        ("kernel,n,pair_count,time_ms\nk,1000,437,2.5", "pair_count"),
        ("n,pair_count,gpu_ms,cpu_ms\n1000,437,2.5,9.5", "pair_count"),
        ("kernel,time_ms,tokens_processed\nk,2.5,32768", "tokens_processed"),
    ],
)
def test_a_column_that_may_be_a_param_or_an_outcome_is_asked_about(text, column):
    with pytest.raises(InvalidInputError, match=f"--column '?{column}=fact"):
        read(text)


@pytest.mark.parametrize("cell", ["FAIL", "sum=1.5 ok=0"])
def test_a_failure_in_a_column_that_was_set_aside_is_warned_of(cell):
    text = f"kernel,time_ms,status\na,1.5,odd\nb,0.1,{cell}"

    (warning,) = read(text, column=["status=fact"]).warnings

    assert f"{cell!r} on line 3, which may be a wrong answer" in warning


def test_a_column_of_units_gives_each_row_of_its_neighbour_a_unit():
    text = "kernel,time_ms,throughput,throughput_unit\na,1.5,231.5,GB/s\nb,2.5,9.5,GFLOPS"
    (run,) = read(text).runs

    assert {(r.kernel, r.unit, r.value) for r in run.results if not r.params} == {
        *(("a", "s", 1.5e-3), ("a", "GB/s", 231.5)),
        *(("b", "s", 2.5e-3), ("b", "GFLOPS", 9.5)),
    }


def test_a_mean_among_numbered_runs_is_no_run():
    text = "run,kernel,time_ms\n1,fwd,1.0\n2,fwd,1.0\n3,fwd,1.9\nMean,fwd,1.3\n1,bwd,3.0"

    assert values(text) == {"fwd": 1e-3, "bwd": 3e-3}


def test_a_retuned_launch_continues_its_series():
    text = "kernel,n,time_ms,regs_per_thread,static_smem_bytes,blocks\nk,8,1.5,13,1024,120"

    assert values(text) == {"k n=8": 1.5e-3}


def test_one_case_on_two_days_is_asked_about_and_its_repetitions_are_not():
    text = "created_at,kernel,mean_ms\n2026-07-22T07:24,k,47\n2026-07-2{}T07:25,k,80"
    with pytest.raises(InvalidInputError, match="--column created_at=date"):
        read(text.format(3))

    assert len(read(text.format(3), column=["created_at=date"]).runs) == 2
    assert values(text.format(2)) == {"k": 0.0635}


def test_an_odd_word_in_a_status_that_was_set_aside_is_warned_of():
    text = "kernel,status,time_s\na,QP_DONE,0.5\nb,QP_STUCK,3600\nc,QP_DONE,0.5"

    (warning,) = read(text, column=["status=fact"]).warnings

    assert "'QP_STUCK' on line 3" in warning


def test_profiles_of_one_command_are_pooled_with_a_warning():
    profile = """==1== Profiling application: ./nbody
==1== Profiling result:
            Type  Time(%)      Time     Calls       Avg       Min       Max  Name
 GPU activities:  100.00%  3.0752ms        10  307.52us  286.21us  377.89us  step(int)
"""

    assert read(profile).warnings == []
    assert "2 profiles of './nbody' are pooled" in read(profile * 2).warnings[0]


def test_a_tracked_figure_of_asv_takes_the_unit_in_its_name_and_is_warned_of_otherwise():
    results = {"b.track_step_ms": 2.0, "b.track_rate": 4000.0}
    reading = read({"commit_hash": "6ee9f024", "params": {}, "results": results}, unit="steps/s")

    assert [(r.value, r.unit) for r in reading.runs[0].results] == [(2e-3, "s"), (4000, "steps/s")]
    assert reading.warnings == ["'track_rate' is read in steps/s, as --unit says"]


def test_gigabytes_a_second_are_told_from_a_global_batch_size():
    (run,) = read("kernel,gbs,time_us,busbw_GBs\nk,64,5.5,71.5").runs

    assert [(r.params, r.direction) for r in run.results] == [
        ({"gbs": 64}, "lower"),
        ({"gbs": 64}, "higher"),
    ]
