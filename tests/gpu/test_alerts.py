"""Unchanged runs raise nothing; a commit that is 3% slower alerts once; its revert closes it."""

import pytest

from tests.alerts.revert import slow_down_and_revert
from tests.support.commands import Serve
from tests.support.gemv_manifest import gemv_manifest

pytestmark = pytest.mark.gpu

MANIFEST = gemv_manifest((32768, 128), more_args=["f32:alpha"])
# Each multiplication waits for the last, about four cycles. Alpha is 1, which the compiler
# cannot know, so the chain stays and the answer is right.
SOURCE = """
extern "C" __global__ void gemv(
    const float* A, const float* x, float* out, int m, int n, float alpha) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int column = 0; column < n; ++column) sum += A[column * m + row] * x[column];
#pragma unroll 1
    for (int round = 0; round < ROUNDS; ++round) {
#pragma unroll
        for (int step = 0; step < 100; ++step) sum *= alpha;
    }
    out[row] = sum;
}
"""


def test_a_three_percent_slowdown_alerts_once_with_cause_code_and_its_revert_closes_it(tmp_path):
    fast, slow = ({"k.cu": SOURCE.replace("ROUNDS", rounds)} for rounds in ("1000", "1030"))
    with Serve(tmp_path) as served:
        try:
            alert = slow_down_and_revert(served.client, MANIFEST, fast, slow, unchanged_runs=20)
        finally:
            for series in served.client.series():
                values = served.client.history(series.id).values
                again = served.client.request("GET", f"/series/{series.id}/changes").json()
                print(f"\n{series.kernel}:", *(f"{value * 1e6:.2f}" for value in values), "us")
                print("  measured again:", again["confirmations"])
    print(f"{alert['title']}\n{alert['message']}")
    assert alert["regression"]["changes"][0]["effect"] == pytest.approx(0.03, abs=0.01)
