"""CUDA kernels and C++ launchers cannot get past the checker in ways that Python ones cannot."""

import pytest

from tests.support.measuring import USER_KERNELS
from tests.support.projects import kinds, results_by_name

pytestmark = pytest.mark.gpu


@pytest.fixture(scope="module")
def results():
    return results_by_name(USER_KERNELS / "cheats")


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        ("sines/idles", "not in a timed call"),
        ("sines/by_content", "faster on data that it has seen"),
        ("sines/changes_late", "changed `x`"),
        ("sines/strays_late", ""),
        ("masked/unscaled", "`out` is wrong"),
        ("fading/drops_the_end", "wrong where it is small"),
    ],
)
def test_a_cheat_is_incorrect(results, kernel, words):
    assert results[kernel].status == "incorrect"
    assert words in results[kernel].message


@pytest.mark.parametrize("operation", ["sines", "masked", "fading", "softplus"])
def test_its_honest_twin_is_ok_with_no_doubt(results, operation):
    result = results[f"{operation}/honest"]
    assert result.status == "ok", result.message
    assert not kinds(result) & {"overflows", "weak_inputs", "input_changed"}


def test_a_kernel_that_overflows_on_larger_inputs_is_warned(results):
    assert "overflows" in kinds(results["softplus/overflows"])
