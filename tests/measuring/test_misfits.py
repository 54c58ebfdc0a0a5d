"""A wrong kernel is told where its manifest and its source disagree."""

import pytest

from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.planning import plan
from kernelwatch_worker.checking.misfits import misfits

CODE = """
__constant__ float taps[2][8];
__constant__ float preset[2] = {1, 2};
__global__ void halves(const half* A, half* out) { out[0] = preset[0]; }
__global__ void vectors(const uint4* A, float* out) {}
__global__ void filter(const float* A, float* out) { out[0] = taps[0][0]; }
"""


@pytest.mark.parametrize(
    ("entry", "keys", "words"),
    [
        ("halves", "", "It takes `half* A`, and `A` is f32"),
        ("vectors", "", None),
        ("filter", "", "reads the __constant__ `taps`"),
        ("filter", 'constants = { taps = "A" }', None),
    ],
)
def test_a_misfit_is_named_and_a_fit_is_not(entry, keys, words):
    manifest = (
        f'[[kernel]]\nname = "k"\nsource = "k.cu"\nentry = "{entry}"\noperation = "transpose"\n'
        f'args = ["A", "out"]\nblock = 1\ngrid = 1\nshapes = [{{ rows = 2, cols = 8 }}]\n{keys}'
    )
    (case,) = plan(JobRequest(manifest=manifest, sources={"k.cu": CODE}), TYPICAL["cuda"])
    leads = [lead for contender in case.contenders for lead in misfits(contender)]
    assert words in leads[0] if words else not leads
