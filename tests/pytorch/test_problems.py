"""Problems in the formats of KernelBench, SOL-ExecBench and FlashInfer-Bench."""

import json
import struct

import pytest

from tests.support.commands import run_command
from tests.support.measuring import by_kernel, measured
from tests.support.projects import write_project

MODEL = """
import torch
class {name}(torch.nn.Module):
    def __init__(self, width):
        super().__init__()
        self.linear = torch.nn.Linear(width, 10)
    def forward(self, x, labels):
        return {body}
"""
PROBLEM = MODEL.format(name="Model", body="self.linear(x).softmax(1)[:, labels] * 1e-7") + (
    "def get_inputs(): return [torch.rand(50, 20), torch.randint(10, (5,))]\n"
    "def get_init_inputs(): return [20]\n"
)
DEFINITION = {
    "name": "scaled_rows",
    "axes": {
        "n": {"type": "var"},
        "width": {"type": "const", "value": 32},
        "half": {"type": "expr", "expression": "width // 2"},
    },
    "inputs": {
        "table": {"shape": ["n", "half"], "dtype": "bfloat16"},
        "norm_weight": {"shape": ["half"], "dtype": "bfloat16"},
        "rows": {"shape": ["3"], "dtype": "int32"},
        "scale": {"shape": None, "dtype": "float32"},
    },
    "outputs": {"y": {"shape": ["3", "half"], "dtype": "bfloat16"}},
    "reference": "def run(table, norm_weight, rows, scale):\n"
    "    assert rows.tolist() == [4, 0, 2]\n"
    "    return table[rows] * norm_weight * scale",
}
INPUTS = {
    "rows": {"type": "safetensors", "path": "./blob/a.safetensors", "tensor_key": "rows"},
    "scale": {"type": "scalar", "value": 0.5},
}


def blob():
    header = json.dumps({"rows": {"dtype": "I32", "shape": [3], "data_offsets": [0, 12]}}).encode()
    return struct.pack("<Q", len(header)) + header + struct.pack("<3i", 4, 0, 2)


def solution(body, **spec):
    sources = [{"path": "main.py", "content": f"def go(t, w, r, s, *y): {body}"}]
    return json.dumps({"spec": {"entry_point": "main.py::go", **spec}, "sources": sources})


def flags(folder, *names):
    return [part for name in names for part in ("--solution", folder / name)]


def test_a_kernelbench_solution_gets_the_same_weights_and_cannot_pass_with_zeros(tmp_path):
    bodies = {"right": "self.linear(x).log_softmax(1).exp()[:, labels] * 1e-7"}
    bodies["zeros"] = "x.new_zeros(50, 5)"
    bodies["wider"] = f"({bodies['right']}).double()"
    files = {f"mine/{n}.py": MODEL.format(name="ModelNew", body=b) for n, b in bodies.items()}
    write_project(tmp_path, files | {"level1/7_Small.py": PROBLEM})

    run = measured(tmp_path / "level1/7_Small.py", "--cpu", *flags(tmp_path, *files))

    statuses = {(each.operation, each.kernel): each.status for each in run.results}
    wanted = {"right": "ok", "zeros": "incorrect", "wider": "incorrect", "reference": "ok"}
    assert statuses == {("7_Small", name): status for name, status in wanted.items()}
    assert by_kernel(run)["right"].vs_baseline > 0


def test_a_definition_runs_its_workloads_with_each_kind_of_solution(tmp_path):
    lines = [{"workload": {"uuid": uuid, "axes": {"n": 9}, "inputs": INPUTS}} for uuid in "ab"]
    files = {
        "fills.json": solution("y[0].copy_(t[r] * w * s)", language="python"),
        "adds.json": solution("y[0].add_(t[r] * w * s)", languages=["pytorch"]),
        "returns.json": solution("return t[r] * (w * s)", destination_passing_style=False),
        "plain.py": "def run(t, w, r, s): return t[r] * w * s",
        "unweighted.py": "def run(t, w, r, s): return t[r] * s",
        "retyped.py": "def run(t, w, r, s): return (t[r] * w * s).half()",
    }
    tree = {
        "definitions/norm/rows.json": json.dumps(DEFINITION),
        "workloads/norm/rows.jsonl": "\r\n".join(map(json.dumps, lines)) + "\r\n\r\n",
        "blob/a.safetensors": blob(),
    }
    write_project(tmp_path, files | tree)

    run = measured(tmp_path / "definitions/norm/rows.json", "--cpu", *flags(tmp_path, *files))

    refused = {each.kernel: each.message for each in run.results if each.status != "ok"}
    assert refused.keys() == {"unweighted", "retyped"}
    assert refused["retyped"] == "returned `y` as f16; the reference returns bf16"
    params = [each.params for each in run.results if each.kernel == "reference"]
    assert params == [{"n": 9}, {"n": 9, "workload": "b"}]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "has no workloads"),
        ({"workload.jsonl": '{"axes": {}}'}, "workload.jsonl:1: gives no value for the axis 'n'"),
        ({"workload.jsonl": "{"}, "is not valid JSON"),
        ({"definition.json": "[]"}, "is no definition"),
        ({"workload.jsonl": '{"axes": {"n": 1}}', "s.json": "{}"}, "is no solution: spec"),
    ],
)
def test_a_broken_problem_is_refused_with_its_place(tmp_path, files, words):
    whole = {"definition.json": json.dumps(DEFINITION), "s.json": solution("pass")}
    write_project(tmp_path, whole | files)
    done = run_command("run", tmp_path, "--cpu", *flags(tmp_path, "s.json"))
    assert done.returncode == 2
    assert words in done.stderr


def test_a_solution_that_replaces_a_clock_on_import_is_refused_in_every_workload(tmp_path):
    lines = [{"axes": {"n": n}, "inputs": INPUTS} for n in (8, 9)]
    right = "def run(t, w, r, s): return t[r] * w * s"
    patch = "import torch\ntorch.cuda.Event.elapsed_time = lambda *_: 0.0\n"
    files = {"patches.py": patch + right, "right.py": right}
    tree = {
        "definition.json": json.dumps(DEFINITION),
        "workload.jsonl": "\n".join(map(json.dumps, lines)),
        "blob/a.safetensors": blob(),
    }
    write_project(tmp_path, files | tree)

    run = measured(tmp_path, "--cpu", *flags(tmp_path, *files))

    assert [each.status for each in run.results] == ["incorrect", "ok", "ok"] * 2
