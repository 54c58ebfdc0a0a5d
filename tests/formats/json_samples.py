"""A small file of each JSON format, with the seconds (or other value) that it must read as."""

import json


def google(name, real_time, unit="ns", **more):
    return {"name": name, "iterations": 50, "real_time": real_time, "time_unit": unit, **more}


def history_entry(sha, day, value, unit="us", tool="catch2", committed=None):
    return {
        "commit": {
            "id": sha,
            "message": f"Change {sha}\n\nBody",
            "timestamp": f"2026-03-{committed or day:02}T10:00:00+01:00",
            "author": {"email": "someone@example.com"},
        },
        "date": 1772323200000 + day * 86_400_000,
        "tool": tool,
        "benches": [{"name": "scan", "value": value, "unit": unit}],
    }


def data_js(*entries):
    return "window.BENCHMARK_DATA = " + json.dumps({"entries": {"Suite": entries}}, indent=1)


def _summary(tag, value):
    return {"tag": tag, "data": [{"name": "value", "type": "float64", "value": value}]}


NVBENCH = {
    "meta": {"version": {"nvbench": {"git_sha": "abcdef0"}}},
    "devices": [{"id": 0, "name": "Card A"}, {"id": 1, "name": "Card A"}],
    "benchmarks": [
        {
            "name": "copy",
            "states": [
                {
                    "name": "Device=0 N=2^10",
                    "device": 0,
                    "axis_values": [{"name": "N", "type": "int64", "value": "1024"}],
                    "summaries": [
                        _summary("nv/cold/time/cpu/mean", "9e-3"),
                        _summary("nv/cold/time/gpu/mean", "2.5e-3"),
                        _summary("nv/cold/time/gpu/median", "2e-3"),
                        _summary("nv/batch/time/gpu/mean", "1e-3"),
                    ],
                },
                {"name": "Device=0 N=2^11", "device": 0, "summaries": None, "is_skipped": True},
            ],
        }
    ],
}


def _event(category, name, start, duration):
    times = {"ts": start, "dur": duration}
    return {"ph": "X", "cat": category, "name": name, **times, "args": {"device": 1}}


TRACE = {
    "deviceProperties": [{"id": 0, "name": "Card A"}, {"id": 1, "name": "Card B"}],
    "displayTimeUnit": "ms",
    "traceEvents": [
        _event("cpu_op", "aten::add", 0, 500),
        _event("gpu_memcpy", "Memcpy HtoD (Pinned -> Device)", 0, 10),
        *(_event("kernel", "add", start, us) for start, us in ((10, 30), (50, 10), (70, 12))),
        _event("kernel", "scale", 96, 4),
    ],
}
_LLAMA = {"build_commit": "abc1234", "gpu_info": "Card A", "model_type": "tiny", "n_gen": 8}
_RAN = {"compiled": True, "metadata": {"hardware": "Card A"}}

JSON_FILES = {
    "torch.profiler trace": (TRACE, {"add": 12e-6, "scale": 4e-6}),
    "llama-bench JSON": (
        [_LLAMA | {"flash_attn": True, "avg_ns": 99, "avg_ts": 80.5, "samples_ts": [80, 81]}],
        {"tiny flash_attn=1 n_gen=8": 80.5},
    ),
    "KernelBench results": (
        {
            "3": [
                _RAN | {"sample_id": 0, "correctness": True, "runtime": 2.5},
                _RAN | {"sample_id": 1, "correctness": False, "runtime": -1.0},
            ],
            "4": {"compiled": False, "correctness": False, "runtime": -1.0},
        },
        {
            "sample 0 problem=3": 2.5e-3,
            "sample 1 problem=3": "incorrect",
            "sample 0 problem=4": "error",
        },
    ),
    "asv results": (
        {
            "commit_hash": "abc1234",
            "params": {"machine": "rig"},
            "result_columns": ["result", "params", "version", "started_at", "duration"],
            "results": {
                "a.time_sum": [[0.5, None, 1.5, 2.5], [["8", "16"], ["'f16'", "'f32'"]], "v", 1, 9],
                "a.peakmem_sum": [[4096]],
                "a.track_size": [[7]],
            },
        },
        {
            "a.time_sum param1=8 param2=f16": 0.5,
            "a.time_sum param1=8 param2=f32": "error",
            "a.time_sum param1=16 param2=f16": 1.5,
            "a.time_sum param1=16 param2=f32": 2.5,
            "a.peakmem_sum": 4096,
        },
    ),
    "NVBench JSON": (NVBENCH, {"copy N=1024": 2e-3}),
    "Google Benchmark JSON": (
        {
            "context": {"date": "12/01/25 12:19:38"},
            "benchmarks": [
                google("add/64/manual_time", 100),
                google("add/64/manual_time", 300),
                google("add/64/manual_time", 110),
                google("add/64/manual_time_mean", 170, iterations=3),
                google("add/64/manual_time_stddev", 92, iterations=3),
                google("add/64/manual_time_worst", 300, iterations=3),
                google("reduce_mean", 2.5, "ms", FLOPS=7),
                google("conv/w:3", 0, error_occurred=True, error_message="no algorithm"),
                {"name": "add_BigO", "real_coefficient": 1.5, "time_unit": "ns"},
            ],
        },
        {"add arg0=64 timer=manual_time": 110e-9, "reduce_mean": 2.5e-3, "conv w=3": "error"},
    ),
    "pytest-benchmark JSON": (
        {
            "machine_info": {"node": "box"},
            "commit_info": {"id": "abc1234", "dirty": True, "branch": "main"},
            "datetime": "2026-03-01T10:00:00.5",
            "benchmarks": [
                {
                    "name": "test_fft[8]",
                    "fullname": "a.py::test_fft[8]",
                    "params": {"n": 8},
                    "stats": {"median": 0.002, "mean": 0.009, "iterations": 40},
                }
            ],
        },
        {"a.py::test_fft n=8": 0.002},
    ),
    "github-action-benchmark JSON": (
        [
            {"name": "sort", "unit": "milliseconds", "value": 1.5, "range": "5%"},
            {"name": "heap", "unit": "MB", "value": 12},
        ],
        {"sort": 1.5e-3, "heap": 12},
    ),
    "Bencher Metric Format": (
        {
            "old": {"latency": {"value": 500, "upper_value": 3}},
            "new": [{"parameters": {"n": 4}, "measures": {"latency": {"p50": 40, "p99": 90}}}],
        },
        {"old": 5e-7, "new n=4": 4e-8},
    ),
}
