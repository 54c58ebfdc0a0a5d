"""What changed in the machine code: real cubins, loaded by the stand-in GPU."""

import hashlib
import shlex
import sys
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.comparison.machine_code import code_phrases
from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_worker.compiling.compiler import compile_unit
from kernelwatch_worker.machine_code.cubin import kernels_in
from tests.programs.stand_in import run_of, variant

PLAIN = 'extern "C" __global__ void pick(float *x, int n) { x[threadIdx.x] = x[n] * 3; }'
SPILLING = """extern "C" __global__ void pick(float *x, int n) {
    float kept[64];
    for (int i = 0; i < 64; i++) kept[(i * n) & 63] = x[i];
    x[threadIdx.x] = kept[n];
}"""
# As much of Triton as the tracer reads.
TRITON = """
import sys
from types import SimpleNamespace as Fields

class CompiledKernel:
    kernel = open(sys.argv[1], "rb").read()
    params = [Fields(name="n", is_constexpr=False), Fields(name="BLOCK_M", is_constexpr=True)]
    src = Fields(fn=Fields(params=params), constants={(0,): 1, (1,): int(sys.argv[2])})
    metadata = Fields(num_warps=4, num_stages=3)

sys.modules["triton"] = Fields(__version__=sys.argv[3])
sys.modules["triton.compiler.compiler"] = Fields(CompiledKernel=CompiledKernel)
kernel = CompiledKernel()
"""


@cache
def cubin_of(text):
    sources = SourceSet("k.cu", {"k.cu": text}, {"k.cu": hashlib.sha256(text.encode()).hexdigest()})
    return compile_unit(Unit(sources, ("pick",)), 90).image


def run_with(tmp_path, text, block=64, triton="3.6.0"):
    (tmp_path / "k.cubin").write_bytes(cubin_of(text))
    (tmp_path / "arguments").write_text(f"{block} {triton}")
    script = f"{shlex.quote(sys.executable)} t.py {tmp_path}/k.cubin $(cat {tmp_path}/arguments)"
    command = f"{script} && gpu @{tmp_path}/k.cubin pick:1000"
    return run_of(variant(command) | {"sources": {"t.py": TRITON}})


def phrases(before, after):
    return code_phrases(
        before.results[-1], after.results[-1], before.environment, after.environment
    )


def test_a_new_configuration_spills_and_a_new_compiler_are_each_named(gpu, tmp_path):
    plain = run_with(tmp_path, PLAIN)
    assert plain.results[-1].build.tuning == {"BLOCK_M": 64, "num_warps": 4, "num_stages": 3}
    assert phrases(plain, run_with(tmp_path, "// moved\n" + PLAIN)) == []
    retuned = phrases(plain, run_with(tmp_path, SPILLING, block=32))
    assert retuned[:2] == ["BLOCK_M 64 to 32", "now spills 256 bytes"]
    upgraded = phrases(plain, run_with(tmp_path, PLAIN.replace("* 3", "+ 3"), triton="3.7.0"))
    assert upgraded == ["same source, other machine code: Triton 3.6.0 to 3.7.0"]


def test_the_sass_is_compared_from_files_and_on_the_server(gpu, tmp_path, folder, server):
    runs = [run_with(tmp_path, text) for text in (PLAIN, PLAIN.replace("* 3", "+ 3"))]
    folder.write({f"{n}.json": run.model_dump_json() for n, run in enumerate(runs)})
    printed = folder.kernelwatch("diff", "--sass", "0.json:pick", "1.json:pick", status=0).out
    assert "-FMUL R, R, 3\n+FADD R, R, 3" in printed

    with server.client() as client:
        stored = [server.api.get(f"/runs/{client.post_run(run)}/results").json() for run in runs]
    before, after = (each["items"][-1]["id"] for each in stored)
    mix = server.api.get(f"/results/{after}/beside/{before}").json()["instructions"]
    changed = {each["name"]: each["after"] - each["before"] for each in mix}
    assert {name: by for name, by in changed.items() if by} == {"FADD": 1, "FMUL": -1}


def test_the_programs_own_sitecustomize_still_runs(gpu):
    table = variant(f"{shlex.quote(sys.executable)} -c 'import sys; sys.mine' && gpu add:1000")
    table["manifest"] += '\nenv = { PYTHONPATH = "." }'
    run = run_of(table | {"sources": {"sitecustomize.py": "import sys; sys.mine = 1"}})
    assert [result.status for result in run.results] == ["unchecked"] * 3


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(0, 1), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_damaged_cubin_has_its_kernel_or_none(place, length, noise):
    cubin = cubin_of(SPILLING)
    at = int(place * len(cubin))
    assert len(kernels_in(cubin[:at] + noise + cubin[at + len(noise) :])) < 9
    assert kernels_in(cubin[: int(length * len(cubin))]).keys() <= {"pick"}
