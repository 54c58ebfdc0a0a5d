"""A job sent over HTTP runs on a GPU beside cuBLAS, through Redis, and a slowdown alerts.

Set KERNELWATCH_TEST_KEEP to a folder to keep the database; `kernelwatch serve --data` opens it.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kernelwatch.units import format_value
from tests.end_to_end.slowdown import measure, slow_a_kernel_down
from tests.support.commands import Serve
from tests.support.gemv_manifest import gemv_manifest
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.gpu

# Read now: the fixtures clear every KERNELWATCH_ variable.
KEEP = os.environ.get("KERNELWATCH_TEST_KEEP")

MANIFEST = gemv_manifest((65536, 1024))
SOURCE = """
extern "C" __global__ void gemv(const float* A, const float* x, float* out, int m, int n) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= m) return;
    int row = ROW;
    float sum = 0;
    for (int column = 0; column < n; ++column) sum += A[(size_t)column * m + row] * x[column];
    out[row] = sum;
}
"""
COALESCED = {"k.cu": SOURCE.replace("ROW", "thread")}
# An odd multiplier visits each of 65536 rows once, with neighbouring threads far apart.
SCATTERED = {"k.cu": SOURCE.replace("ROW", "(int)((long long)thread * 4099 % m)")}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with RedisServer() as redis, Serve(folder, env={"KERNELWATCH_BROKER_URL": redis.url}) as served:
        yield served
        print(served.log())
    if KEEP:
        [database] = served.data.glob("*.db")
        Path(KEEP).mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(Path(KEEP, database.name))) as copy,
        ):
            source.backup(copy)


def _measure_and_read_back(client, operation, shape):
    job, results = measure(client, {"operation": operation, "shapes": [shape]})
    print(f"\n{operation} {shape}: {job.tasks[0].log.splitlines()[0]}")
    for result in results:
        time, error = format_value(result.value), result.accuracy.error
        print(
            f"  {result.kernel:18} {time:>9}  {result.vs_baseline:.3f}x cuBLAS  error {error:.1e}"
        )
        [series] = client.series(operation=operation, kernel=result.kernel)
        assert client.history(series.id).values == [pytest.approx(result.value)]
    return {result.kernel: result.value for result in results}


def test_every_gemv_is_right_and_enters_history(served):
    times = _measure_and_read_back(served.client, "gemv", {"m": 40000, "n": 10000})
    assert {"naive", "tuned", "cublas"} <= times.keys()


def test_every_gemm_is_right_and_enters_history(served):
    times = _measure_and_read_back(served.client, "gemm", {"m": 4096, "n": 4096, "k": 4096})
    assert {"naive", "tiled-16", "tuned", "cublas"} <= times.keys()


def test_a_slower_kernel_opens_one_regression_and_sends_one_signed_webhook(served):
    _, values, regression = slow_a_kernel_down(served.client, MANIFEST, COALESCED, SCATTERED)
    print("\nhistory:", ", ".join(map(format_value, values)))
    print("regression:", regression["title"])
    jobs = [served.client.job(job["id"]) for job in served.client.items("/jobs")]
    assert any("woken by Celery, on Redis" in job.tasks[0].log for job in jobs)
