"""A manifest and its sources read the same however they were saved."""

import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.invocations import Skip
from kernelwatch_kernels.manifest.expressions import ExpressionError, evaluate
from kernelwatch_kernels.manifest.folders import listing_of
from kernelwatch_kernels.manifest.project import read_project
from kernelwatch_kernels.planning import plan, requirements
from tests.support.measuring import EXAMPLES, USER_KERNELS
from tests.support.python_kernels import MANIFEST

QUICK = settings(derandomize=True, max_examples=100, deadline=None)
NAMES = {"m": 37, "n": 512}


def request_for(folder, save=str.encode, **narrowed):
    def read(path):
        return save((folder / path).read_text("utf-8-sig")) if (folder / path).is_file() else None

    manifest, sources = read_project("kernelwatch.toml", read, lambda _: [])
    return JobRequest(manifest=manifest, sources=sources, **narrowed)


def planned(request):
    return [c for case in plan(request, TYPICAL["cuda"]) for c in case.contenders]


def outline(request):
    return [(c.kernel, c.problem.params, c.build) for c in planned(request)]


TRAITS = request_for(USER_KERNELS / "traits")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr"],
)
def test_encoding_and_line_ends_change_neither_cases_nor_hashes(save):
    assert outline(request_for(USER_KERNELS / "traits", save)) == outline(TRAITS)


def test_other_spellings_of_toml_read_the_same():
    original = request_for(EXAMPLES / "cuda")
    respelt = (
        original.manifest.replace('"', "'")
        .replace("block = [256]", "block = 0x100  # Größe")
        .replace("1024", "1_024.0")
        .replace("layout = { A = 'col' }", '\t"layout".A   = """col"""')
        .replace("'src/", "'.\\src\\")
    )
    assert outline(original.model_copy(update={"manifest": respelt})) == outline(original)


def test_local_headers_travel_and_other_files_do_not():
    assert sorted(TRAITS.sources) == [
        *("extension.cu", "include/index.cuh", "include/tile.cuh", "linkage.cu", "own.cu"),
        *("program.cu", "reference.py", "tiles.cu"),
    ]


def test_expressions_use_the_files_own_constants():
    blocks = {c.kernel: c.invocation.steps[0].block for c in planned(TRAITS) if not c.builtin}
    assert blocks["constant-memory"] == (128, 1, 1)
    assert blocks["sixteen-bits"] == (16, 16, 1)
    assert blocks["whole-program"] == (8, 8, 1), "-D overrides a guarded #define"


def test_a_set_of_shapes_is_chosen_by_name_and_the_first_is_the_default():
    def sizes(**narrowed):
        request = request_for(EXAMPLES / "cuda", kernels=["gemv"], **narrowed)
        return [c.problem.params["m"] for c in planned(request) if not c.builtin]

    assert (sizes(), sizes(shape_set="nightly")) == ([1024], [1024, 40000])
    assert sizes(shapes=[{"m": 7, "n": 3}]) == [7]


def test_an_unmet_requirement_is_the_reason_for_a_skip():
    request = TRAITS.model_copy(
        update={"kernels": ["constant-memory"], "shapes": [{"m": 1, "n": 20000}]}
    )
    assert planned(request)[0].invocation == Skip("requires n * 4 <= 65536")


def test_retuning_changes_the_source_hash_and_adding_a_shape_does_not():
    def digest(old, new):
        request = request_for(EXAMPLES / "cuda")
        edited = request.model_copy(update={"manifest": request.manifest.replace(old, new)})
        return planned(edited)[0].build.source_hash

    assert digest("", "") == digest("m = 40000", "m = 50000") != digest("[256]", "[128]")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 / sqrt(n)", 1 / 16),
        ("n ** -0.5", 1 / 16),
        ("1.0f/n", 1 / 256),
        ("-alpha / 2", -1.5),
        ("n // 3", 85),
        ("0xff", 255),
        ("+1e-5f", 1e-5),
        ("-3.4028235e38", -3.4028235e38),
    ],
)
def test_a_floating_argument_may_be_an_expression(text, value):
    request = request_for(EXAMPLES / "cuda", shapes=[{"m": 8, "n": 256, "alpha": 3}])
    request.manifest = request.manifest.replace('"i32:n"]', f'"f32:{text}"]')
    assert planned(request)[0].invocation.steps[0].arguments[-1].value == value


def test_an_import_is_found_inside_a_function_and_a_handler():
    code = "def f():\n  try: pass\n  except OSError:\n    from lib import tile\n"
    files = {"kernelwatch.toml": MANIFEST, "k.py": code, "lib/tile.py": "", "other.py": ""}
    _, sources = read_project(
        "kernelwatch.toml", {k: v.encode() for k, v in files.items()}.get, listing_of(files)
    )
    assert sorted(sources) == ["k.py", "lib/tile.py"]


def test_a_python_reference_makes_a_job_host_code():
    assert requirements(TRAITS).host_code


ARITHMETIC = st.recursive(
    st.sampled_from([*NAMES, "0", "1", "7", "256"]),
    lambda part: st.one_of(
        st.builds(
            "({} {} {})".format, part, st.sampled_from(["+", "-", "*", "//", "%", "<", "=="]), part
        ),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max", "cdiv"]), part, part),
        st.builds("({} if {} else {})".format, part, part, part),
    ),
    max_leaves=8,
)


@QUICK
@given(ARITHMETIC)
def test_an_expression_means_what_it_does_in_python(text):
    try:
        wanted = eval(text, {"cdiv": lambda a, b: math.ceil(Fraction(a, b)), **NAMES})
    except ZeroDivisionError:
        with pytest.raises(ExpressionError, match="division by zero"):
            evaluate(text, NAMES)
    else:
        assert evaluate(text, NAMES) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9",
        "1 << 99",
        "m.real",
        "'a' * 9",
        "(" * 300 + "1" + ")" * 300,
        "*".join("n" * 20),
    ],
)
def test_an_expression_cannot_be_made_costly(text):
    with pytest.raises(ExpressionError):
        evaluate(text, NAMES)


ODD_VALUES = f'0 -1 {2**70} 1e400 nan true "" "m" "{{" "x:y" [] [[]] {{}} 1979-05-27 [0] [{{}}]'
VALUES = st.sampled_from(ODD_VALUES.split())
PLACES = [
    match.span(1) for match in re.finditer(r'= ("[^"]*"|[\d.]+|\[[^\[\]\n]*\])', TRAITS.manifest)
]


@QUICK
@given(st.sampled_from(PLACES), VALUES)
def test_any_value_anywhere_is_accepted_or_refused_by_name(place, value):
    manifest = TRAITS.manifest[: place[0]] + value + TRAITS.manifest[place[1] :]
    assert (outcome(manifest=manifest) or "manifest").startswith("manifest")


@QUICK
@given(st.text("#\"'/*\\\n<>(){}R includef01 .", max_size=60))
def test_any_source_text_is_accepted_or_refused_by_name(text):
    assert outcome(sources={**TRAITS.sources, "own.cu": text}) in (None, "sources.own.cu")


def outcome(**changed):
    try:
        requirements(TRAITS.model_copy(update=changed))
    except InvalidInputError as error:
        return error.field
    return None
