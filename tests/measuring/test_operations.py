"""Built-in operations and a user's own, measured on the CPU testbed."""

import pytest

from kernelwatch.wire.requests import JobRequest, Variant
from kernelwatch_worker.devices.discovery import cpu_device
from kernelwatch_worker.measuring.supervisor import measure
from tests.support.commands import run_command
from tests.support.measuring import by_kernel, failures, measured

OWN = """
[defaults]
kind = "python"
operation = "lookup"
args = ["table", "index", "scale"]

[[kernel]]
name = "take"
entry = "k.py:take"

[[kernel]]
name = "loop"
entry = "k.py:loop"

[operations.lookup]
buffers.table = { dtype = "f32", shape = ["entries", "width"], layout = "col" }
buffers.index = { dtype = "i32", shape = ["n"], range = [0, "entries"] }
buffers.rows = { dtype = "f32", shape = ["n", "width"], role = "out", layout = "col" }
buffers.largest = { dtype = "i64", shape = [1], role = "out" }
scalars = { scale = 0.5 }
shapes = [{ entries = 50, width = 7, n = 300 }]
flops = "n * width"
baseline = "take"
"""
KERNELS = """
import numpy as np
def take(table, index, scale): return scale * table[index], np.array([index.max()])
def loop(table, index, scale):
    return {"rows": np.array([scale * table[i] for i in index]), "largest": index.max() + OFF}
"""
REFERENCE = """
def lookup(index, table, scale, entries):
    assert table.dtype == "float64" and index.dtype == "int32"
    assert set(index) == set(range(entries))
    return scale * table[index], index.max()
"""


def measure_own(reference, off=0, source=REFERENCE):
    sources = {"k.py": KERNELS.replace("OFF", str(off)), "ref.py": source}
    request = JobRequest(manifest=OWN + reference, sources=sources)
    return by_kernel(measure(request, cpu_device(), testbed="here").run)


@pytest.mark.parametrize(
    ("operation", "shapes"),
    [
        ("gemv", ["m=1,n=1", "m=131,n=17,layout=row,alpha=1.5,beta=-0.5", "m=3,n=5,dtype=f64"]),
        ("gemm", ["m=1,n=1,k=1", "m=67,n=5,k=31,layout=A:col C:col,alpha=2,beta=0.25"]),
        ("pivot_update", ["rows=5,cols=1", "rows=131,cols=17,dtype=f32,layout=col"]),
        ("transpose", ["rows=131,cols=257,layout=out:col"]),
    ],
)
def test_built_in_kernels_are_right_on_awkward_shapes(operation, shapes):
    run = measured(operation, "--cpu", *(part for shape in shapes for part in ("--shape", shape)))
    assert [result.status for result in run.results] == ["ok"] * 3 * len(shapes), failures(run)
    assert run.method == "host-clock/warm"


def test_a_reference_is_computed_in_pieces_when_its_inputs_are_large():
    run = measured("gemv", "--cpu", "--kernel", "numpy", "--shape", "m=4099,n=4111,beta=1")
    assert run.results[0].status == "ok"


def test_a_case_too_big_for_memory_is_skipped():
    [result] = measured(
        "gemv", "--cpu", "--kernel", "numpy", "--shape", "m=500000,n=500000"
    ).results
    assert result.status == "skipped"
    assert "GB is free" in result.message


def test_a_python_reference_judges_every_output():
    results = measure_own('reference = "ref.py:lookup"', off=1)
    assert results["take"].status == "ok"
    assert results["take"].counts.flops == 2100
    assert results["loop"].status == "incorrect"
    assert "largest[0] is 50, not 49" in results["loop"].message


def test_a_kernel_can_be_the_reference_and_is_itself_unchecked():
    results = measure_own('reference = "take"')
    assert (results["take"].status, results["loop"].status) == ("unchecked", "ok")
    assert results["loop"].vs_baseline == results["take"].value / results["loop"].value


def test_with_no_reference_results_are_unchecked():
    assert {result.status for result in measure_own("", off=1).values()} == {"unchecked"}


def test_a_failing_reference_is_blamed_and_not_the_kernel():
    results = measure_own(
        'reference = "ref.py:lookup"', source="def lookup(table): return table.nope"
    )
    assert results["take"].status == "error"
    assert "the reference failed" in results["take"].message
    assert 'File "ref.py", line 1' in results["take"].message


def test_two_variants_keep_their_own_modules():
    manifest = (
        '[[kernel]]\nname="k"\nkind="python"\noperation="gemv"\nentry="k.py:f"\nargs=["A","x"]'
    )

    def variant(factor):
        entry = "def f(A, x):\n    import tuning\n    return tuning.FACTOR * (A @ x)"
        sources = {"k.py": entry, "tuning.py": f"FACTOR = {factor}"}
        return {"manifest": manifest, "sources": sources, "shapes": [{"m": 8, "n": 8}]}

    request = JobRequest(**variant(2), against=Variant(**variant(1)))
    results = measure(request, cpu_device(), testbed="here").run.results
    statuses = {result.variant: result.status for result in results if result.kernel == "k"}
    assert statuses == {"head": "incorrect", "base": "ok"}


def test_what_needs_a_gpu_is_not_run_on_the_cpu():
    done = run_command("run", "tiling", "--cpu")
    assert done.returncode == 2
    assert "needs an NVIDIA GPU" in done.stderr
    assert "takes dtype f32 or f64" in run_command("run", "gemv", "--cpu", "--dtype", "f16").stderr


NARROW = """
[defaults]
kind = "python"
operation = "gemm"
shapes = [{ m = 33, n = 17, k = 64, alpha = 2 }]

[[kernel]]
name = "int8"
dtype = "i8"
entry = "k.py:int8"
args = ["A", "B", "C", "i32:alpha"]

[[kernel]]
name = "fp8"
dtype = "e4m3"
entry = "k.py:fp8"
args = ["A", "B", "C", "alpha", "a_scale", "b_scale"]

[[kernel]]
name = "forgets-a-scale"
dtype = "e4m3"
entry = "k.py:fp8"
args = ["A", "B", "C", "alpha", "a_scale", "f32:1"]
"""
NARROW_KERNELS = """
import numpy as np
from kernelwatch.dtypes import DTYPES
from kernelwatch_worker.measuring.encoding import decode, encode
def int8(a, b, c, alpha): c[:] = alpha * (a.astype(np.int32) @ b)
def fp8(a, b, c, alpha, a_scale, b_scale):
    product = decode(a, DTYPES["e4m3"]) @ decode(b, DTYPES["e4m3"])
    c[:] = encode(alpha * a_scale * b_scale * product, DTYPES["bf16"])
"""


def test_a_users_8_bit_gemm_is_checked_with_its_scales():
    request = JobRequest(manifest=NARROW, sources={"k.py": NARROW_KERNELS})
    results = by_kernel(measure(request, cpu_device(), testbed="here").run)
    statuses = [results[name].status for name in ("int8", "fp8", "forgets-a-scale")]
    assert statuses == ["ok", "ok", "incorrect"], [result.message for result in results.values()]
