"""A manifest reads C++ as the compiler does, or says that it cannot."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.manifest.cpp import syntax
from kernelwatch_kernels.manifest.cpp.integers import evaluate
from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
from kernelwatch_kernels.planning import plan
from tests.support.commands import run_command

MANIFEST = """
version = 1
[[kernel]]
name = "k"
source = "k.cu"
entry = "k"
operation = "gemv"
shapes = [{ m = 8, n = 8 }]
dtype = "f32"
args = ["y"]
grid = "WIDE"
block = 1
"""
ARMS = "#if {}\n#define WIDE 2\n#else\n#define WIDE 5\n#endif"


def grids(code, keys="", **headers):
    sources = {"k.cu": code} | {f"{name}.h": text for name, text in headers.items()}
    cases = plan(JobRequest(manifest=MANIFEST + keys, sources=sources), TYPICAL["cuda"])
    ours = [each for case in cases for each in case.contenders if each.kernel == "k"]
    return [each.invocation.steps[0].grid[0] for each in ours]


@pytest.mark.parametrize(
    "code",
    [
        "#define HALO 1+1\n#define WIDE 4*HALO",
        ARMS.format(0),
        ARMS.format("defined(NEVER_SET) || NOR_THIS > 1"),
        "#define UP(a, b) (((a) + (b) - 1) / (b))\n#define WIDE UP(33, 8)",
        "#define DOWN -1\n#define WIDE 4-DOWN",
        "namespace a { constexpr int N = 010; }\nconstexpr unsigned WIDE = (int)7u - 2;",
        "enum {\n  NARROW = 1 << 2,\n  WIDE = NARROW | 1,\n};",
        "void f() {\nconst int WIDE = 2;\n}\nconst int WIDE = 5;",
    ],
)
def test_a_constant_has_the_compilers_value(code):
    assert grids(code) == [5]


INTEGERS = ["auto", "uint", "unsigned int", "long", "long int", "long long", "unsigned long long"]


@pytest.mark.parametrize("type_", [*INTEGERS, "size_t", "std::size_t", "std::uint8_t", "int64_t"])
def test_a_constant_may_have_any_integer_type(type_):
    assert grids(f"static const {type_} WIDE = static_cast<int>(5);") == [5]


def test_a_header_is_read_where_it_is_included():
    assert grids('#define BIG 0\n#include "sizes.h"', sizes=ARMS.format("BIG")) == [5]


def test_each_point_of_a_sweep_takes_its_own_branch():
    keys = 'sweep = { T = [1, 2, 3] }\ndefines = { TILE = "T" }'
    assert grids(ARMS.format("TILE == 2"), keys) == [5, 2, 5]


@pytest.mark.parametrize(
    "code",
    [
        ARMS.format("__CUDA_ARCH__ >= 800"),
        "#define WIDE 2\n#undef WIDE\n#define WIDE 5",
        "#define WIDE (64 / sizeof(T))",
        "#define WIDE WIDE + 1",
        "const float WIDE = 5;",
        "const unsigned char WIDE = 261;",
    ],
)
def test_a_constant_that_cannot_be_known_is_refused(code):
    with pytest.raises(InvalidInputError, match="the source has it, but not as one integer"):
        grids(code)


def test_macros_that_explode_are_refused(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_CPU_S", 0.2)
    doubling = "".join(f"#define M{n + 1} M{n} + M{n}\n" for n in range(40))
    with pytest.raises(InvalidInputError, match="CPU time"):
        grids(f"{doubling}#define WIDE M40")


SIGNS = ["+", "-", "*", "/", "%", "&", "|", "^", "<", "==", "&&", "||", "? 3 :"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["0", "1", "7", "0x10", "012", "3L", "true"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from(SIGNS), inner)
        | st.builds("{}({})".format, st.sampled_from(["", "-", "~", "!", "(int)"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.lists(EXPRESSIONS, min_size=40, max_size=40))
def test_an_expression_means_what_it_does_to_a_compiler(expressions):
    known = {code: value for code in expressions if (value := evaluate(code)) is not None}
    assert known
    claims = "".join(f"static_assert(({code}) == {value});\n" for code, value in known.items())
    command = ["g++", "-std=c++17", "-fsyntax-only", "-w", "-x", "c++", "-"]
    done = subprocess.run(command, input=claims, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_init_finds_a_template_whose_default_has_a_shift(tmp_path):
    (tmp_path / "k.cu").write_text("template <int N = 1 << 5> __global__ void fill(float* x) {}")
    done = run_command("init", str(tmp_path / "k.cu"), "--output", str(tmp_path / "k.toml"))
    assert done.returncode == 0, done.stderr
    assert "let = { N = 32 }" in (tmp_path / "k.toml").read_text()


def test_kernels_are_those_that_the_compiler_may_see():
    code = """
    #if 0
    __global__ void dead(float* x) {}
    #endif
    #ifdef FROM_A_HEADER
    #define width 80
    __global__ void optional(float* x) {}
    #endif
    __global__ void blur(float* x
    #ifndef FROM_A_HEADER
        , int width
    #endif
    ) {}
    #define MAKE(name) __global__ void name##_f32(float* y) {}
    MAKE(copy)
    """
    found = {each.name: [p.name for p in each.parameters] for each in kernels_in(code)}
    assert found == {"optional": ["x"], "blur": ["x", "width"], "copy_f32": ["y"]}
