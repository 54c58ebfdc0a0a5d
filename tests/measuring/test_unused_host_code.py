"""What is left of a file that includes a skipped header, and the bytes of its arguments."""

import ctypes
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.dtypes import DTYPES
from kernelwatch_kernels.invocations import BufferArgument, NumberArgument, StructArgument, Unit
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_worker.compiling.unused_host_code import without_unused_host_code
from kernelwatch_worker.cuda.arguments import pack
from tests.support.measuring import USER_KERNELS

TOKENS = "__global__ void f F ( ) { } < > namespace , = ; ' \" /* */ #define \n"


def left_of(code, *entries):
    unit = Unit(SourceSet("k.cu", {"k.cu": code}, {}), entries)
    return without_unused_host_code(unit).sources.texts["k.cu"]


def test_a_file_with_no_skipped_header_is_compiled_as_it_is():
    code = "// <torch/types.h>\n#include <vector>\nint main() {}"
    assert left_of(code) == code


def test_only_host_functions_that_no_kernel_calls_are_dropped():
    left = left_of((USER_KERNELS / "traits" / "extension.cu").read_text())
    for kept in ("constexpr int first_column", "ON_DEVICE float at", "struct Matrix", "ALPHA;"):
        assert kept in left
    for dropped in ("torch/extension.h", "forward", "BIND(first)", "PYBIND11_MODULE"):
        assert dropped not in left


def test_host_classes_and_variables_go_unless_device_code_may_rest_on_them():
    dropped = ["template <class T> class Saver { torch::Tensor t; };", "Timer* timer = NULL;"]
    kept = [
        "struct Wide { static const int n = 4; };",
        "template <> struct Traits<float> { enum { n = 2 }; };",
        "TRAITS(double)",
        "const int UNROLL = 4;",
        "extern __shared__ float tile[];",
        "template <class C> __global__ void k() { tile[Traits<float>::n] = C::n * UNROLL; }",
    ]
    head = ["#include <torch/types.h>", "#define TRAITS(T) template <> struct Traits<T> {};"]
    left = left_of("\n".join([*head, *dropped, *kept]), "k<Wide>")
    assert [line for line in left.split("\n")[2:] if line.strip()] == kept


@pytest.mark.parametrize(
    ("used", "use"),
    [
        ("constexpr int tile_4() { return 4; }", "PASTE(tile_, 4)()"),
        ("struct Tile { int n; } constexpr wide{4};", "wide.n"),
        ("constexpr decltype(1) width() { return 4; }", "width()"),
        ("template <int N = 1 << 2> constexpr int f() { return g(N); }", "f()"),
        ("constexpr int operator+(Tile a, Tile b) { return 4; }", "Tile{} + Tile{}"),
    ],
)
def test_code_that_a_kernel_uses_is_kept(used, use):
    head = "#include <torch/types.h>\n#define PASTE(a, b) a##b\nvoid bind(torch::Tensor t) {}"
    left = left_of(f"{head}\n{used}\n__global__ void k(int* x) {{ *x = {use}; }}")
    assert used in left
    assert "bind" not in left


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(TOKENS.split(" "))))
def test_broken_source_keeps_its_lines(words):
    code = "#include <torch/types.h>\n" + " ".join(words)
    assert left_of(code).count("\n") == code.count("\n")


def test_a_struct_is_laid_out_as_c_lays_it_out():
    class Matrix(ctypes.Structure):
        _fields_ = (("a", ctypes.c_int), ("b", ctypes.c_void_p), ("c", ctypes.c_short))

    memory = SimpleNamespace(data=SimpleNamespace(ptr=4096))
    buffer = SimpleNamespace(data=memory, spec=SimpleNamespace(dtype=DTYPES["f32"]))
    members = (
        NumberArgument("", DTYPES["i32"], 7),
        BufferArgument("A", offset=3),
        NumberArgument("", DTYPES["i16"], -5),
    )
    packed = pack(StructArgument("", members), {"A": buffer})
    assert (packed.size, packed.tobytes()) == (1, bytes(Matrix(7, 4108, -5)))
