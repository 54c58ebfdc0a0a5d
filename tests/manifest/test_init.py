"""`kernelwatch init` drafts a manifest that `check` accepts."""

import shutil
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
from kernelwatch_kernels.manifest.drafting import draft
from kernelwatch_kernels.planning import requirements
from tests.support.commands import run_command
from tests.support.measuring import EXAMPLES, USER_KERNELS


def init(source, manifest, *flags):
    return run_command("init", source, "--output", manifest, *flags)


def test_the_example_goes_from_init_to_a_valid_manifest(tmp_path):
    shutil.copytree(EXAMPLES / "cuda" / "src", tmp_path / "src")
    manifest = tmp_path / "kernelwatch.toml"
    for name in ("gemv.cu", "rmsnorm.cu"):
        assert init(tmp_path / "src" / name, manifest).returncode == 0
    drafted = tomllib.loads(manifest.read_text())
    gemv, rmsnorm = drafted["kernel"]
    assert (gemv["operation"], gemv["args"]) == ("gemv", ["A", "x", "out", "i32:m", "i32:n"])
    assert rmsnorm["entry"] == "rmsnorm<{THREADS}>"
    assert (rmsnorm["let"], rmsnorm["block"]) == ({"THREADS": 256}, ["THREADS"])
    assert (rmsnorm["grid"], list(rmsnorm["shapes"][0])) == (["rows"], ["rows", "cols"])
    assert drafted["operations"]["rmsnorm"]["buffers"]["out"]["role"] == "out"
    assert run_command("check", manifest).returncode == 0

    again = init(tmp_path / "src" / "gemv.cu", manifest)
    assert "has these kernels already" in again.stderr
    assert tomllib.loads(manifest.read_text()) == drafted


def test_a_file_with_no_kernel_is_refused_and_nothing_is_written(tmp_path):
    (tmp_path / "k.cu").write_text("// __global__ void old(float* x) {}\nint main() {}")
    done = init(tmp_path / "k.cu", tmp_path / "kernelwatch.toml")
    assert "defines no __global__ function" in done.stderr
    assert not (tmp_path / "kernelwatch.toml").exists()


def test_signatures_are_read_through_namespaces_templates_and_attributes():
    found = {s.name: s for s in kernels_in((USER_KERNELS / "traits" / "linkage.cu").read_text())}
    assert list(found)[:4] == ["plain_c", "lab::detail::in_place", "lab::instance", "from_constant"]
    instance = found["lab::instance"]
    assert [(p.type, p.name) for p in instance.template] == [("typename", "T"), ("int", "Threads")]
    assert [(p.name, p.pointer, p.const) for p in instance.parameters[1:4]] == [
        ("x", True, True),
        ("out", True, False),
        ("m", False, False),
    ]


TOKENS = "__global__ void f ( ) { } < > template namespace , * = ; int"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(TOKENS.split())))
def test_broken_source_yields_only_named_kernels(words):
    assert all(signature.name for signature in kernels_in(" ".join(words)))


def drafted(code):
    text = draft(kernels_in(code), "k.cu", taken=[])
    requirements(JobRequest(manifest=text, sources={"k.cu": code}))
    return tomllib.loads(text)


def test_a_gemm_is_known_by_its_parameters_with_their_leading_dimensions():
    (kernel,) = drafted(
        "__global__ void BOUNDS(256) v2(size_t M, size_t N, size_t K,"
        " const half* A, int lda, const half* B, int ldb, half* C, int ldc) {}"
    )["kernel"]
    assert (kernel["entry"], kernel["operation"], kernel["dtype"]) == ("v2", "gemm", "f16")
    assert kernel["args"][3:] == ["A", "i32:k", "B", "i32:n", "C", "i32:n"]


def test_an_output_is_known_by_what_the_body_adds_to():
    manifest = drafted("__global__ void f(int* sum, uint4* in, int n) { atomicAdd(&sum[0], 1); }")
    assert manifest["kernel"][0]["zeroed"] == ["sum"]
    assert manifest["operations"]["f"]["buffers"]["in_"] == {"dtype": "u32", "shape": ["n"]}


@pytest.mark.parametrize(
    ("row", "grid"),
    [("blockIdx.x", "rows"), ("blockIdx.x * blockDim.x + threadIdx.x", "cdiv(rows, 256)")],
)
def test_an_index_that_steps_by_a_size_is_a_row(row, grid):
    manifest = drafted(
        "__global__ void f(const float* x, float* out, int rows, int cols) {"
        f" int row = {row}, lane = 0; x += (size_t)row * cols; out[row] = x[0]; }}"
    )
    buffers = manifest["operations"]["f"]["buffers"]
    assert (buffers["x"]["shape"], buffers["out"]["shape"]) == (["rows", "cols"], ["rows"])
    assert manifest["kernel"][0]["grid"] == [grid]


def test_a_square_grid_over_one_size_drafts_a_square_buffer():
    manifest = drafted("__global__ void blur(float* a, float* b, int N) { a[blockIdx.y] = b[0]; }")
    buffer = manifest["operations"]["blur"]["buffers"]["a"]
    assert (buffer["shape"], buffer["role"]) == (["N", "N"], "out")


def test_an_image_has_rows_of_its_width_and_is_updated_in_place_if_it_is_read():
    manifest = drafted(
        "__global__ void dim(float* a, float* b, int width, int height)"
        " { a[blockIdx.y] *= 2; b[0] = a[1]; }"
    )
    a, b = manifest["operations"]["dim"]["buffers"].values()
    assert (a["shape"], a["role"], b["role"]) == (["height", "width"], "inout", "out")
    assert manifest["kernel"][0]["grid"] == ["cdiv(width, 16)", "cdiv(height, 16)"]


def test_a_kernel_that_misfits_the_operation_of_its_name_gets_its_own():
    manifest = drafted("__global__ void transpose(int* out, const int* x, int, int) {}")
    assert list(manifest["operations"]) == ["transpose-2"]


def test_each_overload_is_drafted_once_by_its_parameters(tmp_path):
    source, manifest = tmp_path / "k.cu", tmp_path / "kernelwatch.toml"
    source.write_text(
        "__global__ void fill(float* __restrict__ out, unsigned int n) {}\n"
        "__global__ void fill(double out[], const double* x, std::size_t n) {}\n"
        "template <class T> __global__ void fill(T* out, int m, int n) {}\n"
        "#if A\n__global__ void one(int* a) {}\n#else\n__global__ void one(int* b) {}\n#endif\n"
    )
    init(source, manifest)
    assert [kernel["entry"] for kernel in tomllib.loads(manifest.read_text())["kernel"]] == [
        "fill(float*, unsigned int)",
        "fill(double*, const double*, std::size_t)",
        "fill<{type}>({type}*, int, int)",
        "one",
    ]
    assert "has these kernels already" in init(source, manifest).stderr


def test_kernels_of_one_name_in_two_files_become_two_series(tmp_path):
    manifest = tmp_path / "kernelwatch.toml"
    for name in ("a.cu", "b.cu"):
        (tmp_path / name).write_text("__global__ void kernel(float* out, int n) {}")
        assert init(tmp_path / name, manifest).returncode == 0
    assert list(tomllib.loads(manifest.read_text())["operations"]) == ["kernel", "kernel-2"]
