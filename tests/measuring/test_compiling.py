"""Compiling needs no GPU, so every kernel that ships is compiled here."""

import shutil
from dataclasses import replace
from functools import partial

import pytest

from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.builtin import OPERATIONS, builtin_sources
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.invocations import Skip
from kernelwatch_kernels.planning import plan
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.compiling.nvrtc import nvrtc_version
from kernelwatch_worker.compiling.toolkit import find_nvcc
from tests.support.commands import run_command
from tests.support.measuring import EXAMPLES, USER_KERNELS
from tests.support.programs import missing

# An aligned and an odd size, which take different paths, on the oldest and newest targets.
TARGETS = [
    (90, 4096, None),
    (90, 131, "tuned"),
    (75, 4096, "tuned"),
    (80, 131, "tuned"),
    (110, 512, "tuned"),
]
OTHER_PATHS = {
    "gemv": [{"layout": "row"}, {"layout": "row", "dtype": "f16"}],
    "gemm": [{"m": 64, "n": 64, "k": 2048, "dtype": "f16", "layout": "A:col"}],
    "pivot_update": [{"layout": "col"}, {"rows": 386, "cols": 16411, "layout": "col"}],
    "transpose": [{"layout": "A:col"}],
}
CUDA_KEYS = "block = 1\ngrid = 1"


@pytest.fixture(autouse=True, scope="module")
def _nvrtc_with_an_empty_cache(tmp_path_factory):
    if not nvrtc_version():
        missing("NVRTC")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def _nvcc():
    if not find_nvcc():
        missing("nvcc")


def contenders(operation, sm, size, kernel):
    dimensions = dict.fromkeys(operation.dimensions, size)
    shapes = [{**dimensions, "dtype": d} for d in operation.dtypes]
    shapes += [dimensions | params for params in OTHER_PATHS[operation.name]]
    request = JobRequest(
        operation=operation.name, shapes=shapes, kernels=[kernel] if kernel else []
    )
    cases = plan(request, replace(TYPICAL["cuda"], sm=sm))
    return [c for case in cases for c in case.contenders if not isinstance(c.invocation, Skip)]


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_built_in_source_compiles_with_nvrtc_and_fits_its_args(name):
    compiled = set()
    for sm, size, kernel in TARGETS:
        for contender in contenders(OPERATIONS[name], sm, size, kernel):
            binaries = compile_contender(contender, sm)
            assert all(binary.compiler.startswith("nvrtc") for binary in binaries.values())
            compiled |= contender.build.files.keys() if contender.build else binaries.keys()
    assert {path for path in builtin_sources() if path.startswith(f"{name}/")} <= compiled


def test_a_kernels_cluster_is_read_from_what_was_compiled():
    shape = {"rows": 64, "cols": 8192, "layout": "col"}
    request = JobRequest(operation="pivot_update", shapes=[shape], kernels=["tuned"])
    for sm, cluster in ((90, (8, 1, 1)), (80, (1, 1, 1))):
        (case,) = plan(request, replace(TYPICAL["cuda"], sm=sm))
        (binary,) = compile_contender(case.contenders[0], sm).values()
        assert [entry.cluster for entry in binary.entries.values()] == [cluster]


@pytest.mark.parametrize(
    ("source", "entry"),
    [("memory.cu", "difference"), ("timer.cu", "gate"), ("ceilings.cu", "read_all")],
)
def test_the_kernels_that_check_and_time_compile(source, entry):
    from kernelwatch_worker.cuda.modules import compile_own

    assert compile_own(source, [entry], 75).entries[entry].parameters


@pytest.mark.usefixtures("_nvcc")
@pytest.mark.parametrize(
    "project", [USER_KERNELS / "traits", *sorted(EXAMPLES.glob("*/"))], ids=lambda p: p.name
)
def test_a_right_project_compiles(project):
    done = run_command("check", project, "--compile")
    assert done.returncode == 0, done.stdout + done.stderr


def check(folder, code, entry="k", build="", keys=CUDA_KEYS):
    (folder / "k.cu").write_text(code)
    (folder / "kernelwatch.toml").write_text(
        f'[build]\n{build}\n[[kernel]]\nname = "k"\nsource = "k.cu"\nentry = "{entry}"\n'
        f'operation = "transpose"\nargs = ["out"]\n{keys}\n'
    )
    return run_command("check", folder, "--compile").stdout


def test_nvrtc_takes_stdint_beside_cooperative_groups(tmp_path):
    code = "#include <stdint.h>\n#include <cooperative_groups.h>\n__global__ void k(int64_t*) {}"
    assert "compiles" in check(tmp_path, code, build='compiler = "nvrtc"')


def test_host_code_is_one_line_of_nvrtcs_errors(tmp_path):
    code = "__global__ void k(float*) {}\nvoid a() { exit(1); }\nint main() { a(); }"
    lines = check(tmp_path, code, build='compiler = "nvrtc"').splitlines()
    assert lines[1:-1] == [
        "  k.cu(2): has a host function",
        '  NVRTC takes device code only. For this file, drop compiler = "nvrtc"',
    ]


@pytest.mark.usefixtures("_nvcc")
def test_a_missing_header_can_be_skipped_and_lines_keep_their_numbers(tmp_path):
    code = '#include "gone.h"\n/* a\nb */ int main() {\nGONE();\n}\n__global__ void k(float*) {x;}'
    cure = 'skip_headers = ["gone.h"]'
    assert cure in check(tmp_path, code)
    skipped = check(tmp_path, code, build=cure)
    assert 'k.cu(6): error: identifier "x" is undefined' in skipped
    assert "GONE" not in skipped


@pytest.mark.usefixtures("_nvcc")
@pytest.mark.parametrize("compiler", ["nvrtc", "nvcc"])
def test_an_overload_is_chosen_by_its_parameters(tmp_path, compiler):
    code = "__global__ void k(float*) {}\n__global__ void k(double*, int) {}"
    choose = partial(check, tmp_path, code, build=f'compiler = "{compiler}"')
    assert "Choose one by the types of its parameters" in choose("k")
    assert "compiles" in choose("k({type}*)")
    assert "takes 2 arguments, and `args` has 1" in choose("k(double*, int)")
    assert "does not fit k.cu" in choose("k(int*)")


@pytest.mark.usefixtures("_nvcc")
def test_host_code_that_this_toolkit_refuses_is_left_out_but_an_assertion_is_not(tmp_path):
    code = "__global__ void k(float*) {}\nint main() { cudaDroppedLongAgo(); }\n"
    assert "compiles" in check(tmp_path, code)
    assert "too narrow" in check(tmp_path, code + 'static_assert(sizeof(int) > 4, "too narrow");')


@pytest.mark.usefixtures("_nvcc")
@pytest.mark.parametrize(("mark", "keys"), [("__global__", CUDA_KEYS), ("", 'kind = "host"')])
def test_a_skipped_header_outside_the_folder_is_never_read(tmp_path, mark, keys):
    (header := tmp_path / "book.h").write_text("#error it was read")
    (folder := tmp_path / "chapter").mkdir()
    code = f'#include "../book.h"\n#include "{header}"\n{mark} void k(float*) {{}}'
    assert "compiles" in check(folder, code, build='skip_headers = ["*/book.h"]', keys=keys)


@pytest.mark.usefixtures("_nvcc")
def test_a_template_argument_without_braces_is_told_to_have_them(tmp_path):
    assert "in braces" in check(
        tmp_path, "template <int N> __global__ void k(float*) {}", "k<rows>"
    )


def test_device_variables_and_structs_can_be_set_and_their_sizes_are_checked(tmp_path):
    code = (
        "namespace n { __device__ double gain_2; __device__ float gain; }\n"
        "struct P { float a; int b; }; __constant__ P p;\n"
        "__global__ void k(float* out) { *out = n::gain * n::gain_2 + p.b; }"
    )

    def setting(constants):
        return check(tmp_path, code, keys=f"{CUDA_KEYS}\nconstants = {{ {constants} }}")

    assert "compiles" in setting('"n::gain" = "f32:2", p = "{f32:1, i32:rows}"')
    assert "`p` holds 8 bytes, and `{f32:1}` has 4" in setting('p = "{f32:1}"')


def test_check_names_the_mistakes_that_need_no_gpu():
    done = run_command("check", USER_KERNELS / "mistakes", "--compile")
    assert done.returncode == 1
    for words in (
        'typo.cu(2): error: identifier "summ" is undefined',
        "unknown entry 'rigth'; did you mean 'right'?",
        "`right` takes 5 arguments, and `args` has 4",
        "takes a 32-bit integer as argument 4, and 'i64:m' is a 64-bit",
        "'f32:n' is a 32-bit float",
        "`SMALL` holds 32 bytes, and `x` has 308",
    ):
        assert words in done.stdout


@pytest.mark.usefixtures("_nvcc")
def test_a_launcher_whose_args_do_not_fit_is_told_before_any_launch(tmp_path):
    shutil.copytree(EXAMPLES / "host", tmp_path, dirs_exist_ok=True)
    manifest = tmp_path / "kernelwatch.toml"
    manifest.write_text(manifest.read_text().replace(', "stream"', ""))
    done = run_command("check", tmp_path, "--compile")
    assert "does not fit reduce.cu: too few arguments" in done.stdout
