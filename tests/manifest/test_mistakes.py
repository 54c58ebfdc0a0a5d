"""A bad manifest or request is refused with the key at fault and the cause."""

import pytest

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.planning import requirements

KEYS = {
    "name": '"k"',
    "source": '"src/k.cu"',
    "entry": '"gemv"',
    "operation": '"gemv"',
    "args": '["A", "x", "out", "i32:m", "i32:n"]',
    "block": "[256]",
    "grid": '["cdiv(m, 256)"]',
    "shapes": "[{ m = 512, n = 512 }]",
}
KERNEL = "manifest.kernel[0]"


def refusal(request):
    with pytest.raises(InvalidInputError) as caught:
        requirements(JobRequest(**request))
    return caught.value


def project(code="", tail="", sources=(), **changed):
    keys = "".join(f"{key} = {value}\n" for key, value in {**KEYS, **changed}.items() if value)
    return {
        "manifest": f"[[kernel]]\n{keys}{tail}",
        "sources": {"src/k.cu": code, **dict(sources)},
    }


def test_the_unchanged_project_is_accepted_for_gpus_only():
    needs = requirements(JobRequest(**project()))
    assert (needs.backends, needs.host_code) == ({"cuda"}, False)


@pytest.mark.parametrize(
    ("changed", "key", "words"),
    [
        ({"blok": "[1]"}, "", "unknown key 'blok'; did you mean 'block'?"),
        ({"grid": ""}, "", "`grid` is missing"),
        ({"args": '["a", "x", "out"]'}, ".args[0]", "unknown buffer 'a'; did you mean 'A'?"),
        ({"args": '["A", "x", "out", "m"]'}, ".args[3]", "needs its type, as 'i32:m'"),
        ({"args": '["A", "x", "out", "i33:m"]'}, ".args[3]", "unknown type 'i33'"),
        ({"args": '["A", "x"]'}, ".args", "must pass the output, 'out'"),
        ({"args": '["A", "x + n", "out"]'}, ".args[1]", "512 elements into x, which has 512"),
        ({"args": '["{A, {x}}", "out"]'}, ".args[0]", "one flat list of members"),
        ({"args": '["{A, i32:m}", "{x}"]'}, ".args", "must pass the output, 'out'"),
        ({"args": '["A", "x", "out", "f32:1 / (n - 512)"]'}, ".args[3]", "division by zero"),
        ({"args": '["A", "x", "out", "f32:sqrt(-n)"]'}, ".args[3]", "no finite value"),
        ({"args": '["A", "x", "out", "f32:9 ** 9 ** 9"]'}, ".args[3]", "no finite value"),
        ({"args": '["A", "x", "out", "f32:1e999"]'}, ".args[3]", "too large"),
        ({"args": '["A", "x", "out", "f32:1.5 << 2"]'}, ".args[3]", "need integers"),
        ({"args": '["A", "x", "out", "f16:m * n"]'}, ".args[3]", "overflows f16"),
        ({"args": '["A", "x", "out", "i32:sqrt(n)"]'}, ".args[3]", "unknown function 'sqrt'"),
        ({"constants": '{ C = "null" }'}, ".constants.C", "must be a whole buffer"),
        ({"grid": '["1 << m"]'}, ".grid[0]", "cannot shift by 512 bits"),
        ({"sweep": f"{{ a = [{2**63}] }}"}, ".sweep.a[0]", "less than"),
        ({"defines": f"{{ N = 0x{'f' * 9000} }}"}, ".defines.N", "up to 64 bits"),
        ({"source": '"src/kk.cu"'}, ".source", "did you mean 'src/k.cu'?"),
        ({"source": '"../k.cu"'}, ".source", "outside the manifest's folder"),
        ({"source": '"/etc/k.cu"'}, ".source", "outside the manifest's folder"),
        ({"source": '"$(id).cu"'}, ".source", "may hold only letters"),
        ({"operation": '"gmev"'}, ".operation", "did you mean 'gemv'?"),
        ({"block": "[64, 32]"}, ".block", "has 2,048 threads, and CUDA allows 1,024"),
        ({"dependent_launch": "true"}, ".dependent_launch", "a step that follows another"),
        (
            {
                "args": '["t", "x", "out"]',
                "tensor_maps.t": '{ buffer = "A", box = [8, 8], round_to_tf32 = true }',
                "dtype": '"f64"',
            },
            ".tensor_maps.t.round_to_tf32",
            "is for f32, and A is not",
        ),
        ({"block": "[1.5]"}, ".block[0]", "must be an integer"),
        ({"grid": '[1, "m * n"]'}, ".grid[1]", "is 262,144, and CUDA allows 1 to 65,535"),
        ({"grid": '["m // (n - 512)"]'}, ".grid[0]", "division by zero"),
        ({"grid": '["m / 256"]'}, ".grid[0]", "cdiv(a, b) to round up"),
        ({"grid": '["cdiv(M, 256)"]'}, ".grid[0]", "unknown name 'M'; did you mean 'm'?"),
        ({"grid": "[\"__import__('os').getpid()\"]"}, ".grid[0]", "may hold only integers"),
        ({"entry": '"f; int g"'}, ".entry", "is not a C++ name"),
        ({"defines": '{ N = "1; rm" }'}, ".defines.N", "is not an expression"),
        ({"shared_bytes": "300000"}, ".shared_bytes", "needs 300,000 bytes of shared memory"),
        ({"layout": '{ B = "row" }'}, ".layout", "unknown matrix 'B'"),
        ({"scalars": "{ alfa = 2 }"}, ".scalars", "did you mean 'alpha'?"),
        ({"dtype": '"fp16"'}, ".dtype[0]", "did you mean 'f16'?"),
        ({"zeroed": '["x"]'}, ".zeroed", "'x' is an input"),
        ({"name": '"cublas"'}, ".name", "the baseline's name"),
        ({"shapes": "[{ m = 512 }]"}, ".shapes[0].n", "is missing"),
        ({"shapes": "[{ m = -1, n = 2 }]"}, ".shapes[0].m", "whole number from 1"),
        ({"shapes": "{ night = [{ m = 3000000000, n = 2 }] }"}, ".args[3]", "overflows i32"),
        ({"sweep": f"{{ a = {list(range(99))}, b = [1, 2] }}"}, ".sweep", "over 128 points"),
    ],
)
def test_a_bad_key_is_named(changed, key, words):
    error = refusal(project(**changed))
    assert error.field == KERNEL + key
    assert words in error.reason


@pytest.mark.parametrize(
    ("tail", "key", "words"),
    [
        ('[build]\nflags = ["-Xcompiler=-B/tmp"]', "build.flags[0]", "is not allowed"),
        ('[build]\nflags = ["-DN=3"]', "build.flags[0]", "under `defines`"),
        ('[build]\ninclude_dirs = ["/usr"]', "build.include_dirs[0]", "outside"),
        ('[defaults]\nshared_bytes = "1 +"', "defaults.shared_bytes", "not an expression"),
        ("[operations.mine]\nbuffers.x = { shape = [1] }", "operations.mine", 'role = "out"'),
        (
            '[operations.gemm]\nbuffers.x = { shape = [1], role = "out" }',
            "operations.gemm",
            "built in",
        ),
    ],
)
def test_a_bad_table_is_named(tail, key, words):
    error = refusal(project(tail=tail))
    assert error.field == f"manifest.{key}"
    assert words in error.reason


@pytest.mark.parametrize(
    "line",
    [
        '#include "/etc/passwd"',
        "#include </etc/passwd>",
        '#include "../../secret.h"',
        '#include "../not_submitted.h"',
        "#include <../../etc/passwd>",
        '#inc\\\nlude "/etc/passwd"',
        '/* a\n */ # /**/ include /**/ "/etc/passwd"',
        '%:include "/etc/passwd"',
        '#include_next "/etc/passwd"',
        '#define FILE "/etc/passwd"\n#include FILE',
        '#line 1 "/etc/passwd"',
        'const char* s = "/*";\n#include "/etc/passwd"',
        'auto s = R"(" /* )";\n#include "/etc/passwd"',
        "#include <sub//../../../etc/passwd>",
    ],
)
def test_an_include_cannot_leave_the_folder(line):
    assert refusal(project(line)).field == "sources.src/k.cu"


def test_ordinary_includes_are_accepted():
    source = (
        '#include <cuda/std/array>\n// #include "/old.h"\n#include "../lib/a.h"\n#include "x.h"'
    )
    assert requirements(JobRequest(**project(source, sources={"lib/a.h": ""})))


@pytest.mark.parametrize("path", ["../x", "/x", "C:\\x", "src", "a\nb"])
def test_a_source_path_cannot_leave_the_folder_or_clash(path):
    assert refusal(project(sources={path: ""})).field == "sources"


@pytest.mark.parametrize("key", ["defines", "let"])
def test_a_clash_with_the_files_own_define_is_explained(key):
    error = refusal(project("\n#define TILE 16", **{key: "{ TILE = 32 }"}))
    assert "src/k.cu:2 has `#define TILE 16`" in error.reason
    assert requirements(JobRequest(**project("#define TILE 16", **{key: "{ TILE = 16 }"})))


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ("[[kernel]\n", "line 1"),
        ("[kernel]\nname = 'k'", "two brackets"),
        ("name = “k”", "curly quotes"),
        ("", "is missing"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a." * 100_000 + "b = 1", "nested too deeply"),
        ("a = " + "9" * 10_000, "not valid TOML"),
    ],
    ids=range(7),
)
def test_what_is_no_manifest_is_refused(manifest, words):
    assert words in refusal({"manifest": manifest}).reason


def test_too_many_cases_are_refused():
    shapes = f"[{{ m = {[*range(1, 5002)]}, n = 1 }}]"
    assert (
        "more than 10,000 cases" in refusal(project(shapes=shapes, dtype='["f32", "f64"]')).reason
    )


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"operation": "gmem"}, "operation"),
        ({"suite": "quik"}, "suite"),
        ({"suite": "quick", "shapes": [{"m": 1}]}, "shapes"),
        ({"operation": "gemv", "shapes": [{"m": 0, "n": 1}]}, "shapes.0.m"),
        ({"operation": "gemv", "shapes": [{"m": True, "n": 1}]}, "shapes.0.m"),
        ({"operation": "gemv", "shapes": [{"m": 1, "n": 1, "k": 1}]}, "shapes.0.k"),
        ({"operation": "gemv", "shapes": [{"m": 10**9, "n": 10**9}]}, "shapes.0"),
        ({"operation": "gemv", "shapes": [{"m": 1, "n": 1, "layout": "C"}]}, "shapes.0.layout"),
        ({"operation": "gemm", "dtype": "f16", "shapes": [{"math": "tf32"}]}, "shapes.0.math"),
        ({"operation": "transpose", "dtype": "f16"}, "dtype"),
        ({"operation": "gemv", "kernels": ["tunde"]}, "kernels.0"),
        ({"operation": "gemv", "against": {"suite": "nope"}}, "against.suite"),
        ({**project(), "dtype": "f64"}, "dtype"),
        ({**project(), "shape_set": "night"}, "shape_set"),
    ],
)
def test_a_bad_request_names_its_field(request_, field):
    assert refusal(request_).field == field


def test_a_table_that_was_copied_and_not_renamed_is_refused():
    error = refusal(project(tail=project(entry='"faster"')["manifest"]))
    assert error.field == "manifest.kernel[1].name"
    assert "rename it" in error.reason
    requirements(JobRequest(**project(require='"m < 9"', tail=project()["manifest"])))


def test_long_tables_are_refused_for_many_timings():
    lets = ", ".join(f'v{number} = "{" + ".join("m" * 20)}"' for number in range(60))
    shapes = ", ".join(f"{{ m = {m}, n = 1 }}" for m in range(1, 2000))
    assert "too long" in refusal(project(let=f"{{ {lets} }}", shapes=f"[{shapes}]")).reason


@pytest.mark.parametrize(
    "code",
    [
        "namespace a {\n  constexpr int BIG = 1536;\n}",
        "void f() {\n  const int BIG = 1;\n}\nnamespace a\n{\n  const int BIG = 1536;\n}",
        "constexpr unsigned BIG{1536};",
        "enum { SMALL = 3, BIG = SMALL << 9 };",
    ],
)
def test_a_constant_is_found_however_it_is_declared(code):
    assert "is 1,536" in refusal(project(code, block='"BIG"')).reason


def test_a_define_may_be_a_fixed_width_or_a_vector_type():
    assert requirements(JobRequest(**project(defines='{ T = "uint8_t", V = "float4" }')))


def test_only_the_constants_that_are_named_are_worked_out():
    header = "".join(f"#define C{number} (C{number + 1} + 1)\n" for number in range(5000))
    code = f"{header}#define A B\n#define B A\nconst int x = 3, BIG = x << 9;"
    assert "is 1,536" in refusal(project(code, block='"BIG"')).reason
    assert "unknown name 'A'" in refusal(project(code, block='"A"')).reason


@pytest.mark.parametrize(
    ("text", "words"), [("```toml\nversion = 1\n```", "``` lines"), ("a =\xa01", "non-breaking")]
)
def test_what_came_along_with_a_paste_is_named(text, words):
    assert words in refusal({"manifest": text}).reason
