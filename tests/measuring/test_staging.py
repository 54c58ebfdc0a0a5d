"""What is done around the timed calls sees the timed inputs, and leaves them as they were."""

from tests.support.measuring import measured
from tests.support.projects import results_by_name, write_project

KERNELS = """
import numpy as np

def total(x, y): return x + y
def add(x, y): y += x
def warm_up(x, y):
    add(x, y)
    return {}
def remember(y): return {"was": y.copy()}
def greedy(x, y):
    np.ones(2**22 if abs(x).max() > 20 else 1)
    add(x, y)
"""
MANIFEST = """
[operations.add]
buffers = { x.shape = "n", y = { shape = "n", role = "inout" } }
shapes = [{ n = 1000 }]
reference = "kernels.py:total"
arrays = "numpy"
kernels.warmed = { entry = "kernels.py:add", args = ["x", "y"], setup = "kernels.py:warm_up" }
kernels.greedy = { entry = "kernels.py:greedy", args = ["x", "y"] }

[operations.add.kernels.remembers]
entry = "kernels.py:total"
args = ["x", "was"]
setup = "kernels.py:remember"
"""
FILES = {"kernels.py": KERNELS, "kernelwatch.toml": MANIFEST}


def test_setup_may_read_and_update_a_buffer_that_is_updated_in_place(tmp_path):
    results = results_by_name(write_project(tmp_path, FILES))
    for kernel in ("add/warmed", "add/remembers"):
        assert results[kernel].status == "ok", results[kernel].message


def test_other_metrics_are_not_measured_on_the_larger_inputs(tmp_path):
    run = measured(write_project(tmp_path, FILES), "--kernel", "greedy", "--metric", "memory")
    [memory] = [result for result in run.results if result.unit != "s"]
    assert memory.value < 2**20
