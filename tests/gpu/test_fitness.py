"""A healthy card that works at its power limit is not called unfit."""

import pytest

from kernelwatch.fitness import first_unfit
from tests.support.measuring import measured, shape_flags

pytestmark = pytest.mark.gpu


def test_the_dip_of_a_large_gemm_is_not_taken_for_a_fault():
    sizes = [(8192,) * 3]
    shapes = [*shape_flags("mnk", sizes, dtype="f16"), *shape_flags("mnk", sizes, math="tf32")]
    run = measured("gemm", "--kernel", "cublas", *shapes)
    timed = [result for result in run.results if result.value]
    for result in timed:
        print(result.params, result.conditions)
    assert timed
    assert first_unfit(timed) is None
    assert run.ceilings
