"""On a GPU, with the default threshold, the gate tells a 3% slowdown from no change at all."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.gate.scenarios import Kernel, bisect, gate, history
from tests.support.commands import Serve
from tests.support.gemv_manifest import gemv_manifest
from tests.support.repositories import Repository

pytestmark = pytest.mark.gpu

MANIFEST = gemv_manifest((256, 4))
# Each step waits for the last, so the time is in proportion to STEPS. The chain settles near 1,
# which the compiler cannot know, so it stays and never changes the answer.
SOURCE = """
extern "C" __global__ void gemv(const float* A, const float* x, float* out, int m, int n) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int column = 0; column < n; ++column) sum += A[column * m + row] * x[column];
    float chain = sum;
#pragma unroll 100
    for (int step = 0; step < STEPS; ++step) chain = fmaf(chain, 0.999f, 0.001f);
    out[row] = chain < -1e30f ? chain : sum;
}
"""


def _files(slow, remark):
    source = SOURCE.replace("STEPS", "103000" if slow else "100000")
    return {"kernelwatch.toml": MANIFEST, "k.cu": f"// {remark}{source}"}


CUDA = Kernel(_files, {"k.cu": "this does not compile"})


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def repository(tmp_path, served):
    return Repository(tmp_path / "kernels", served)


def gates(repository, count):
    # The jobs still run one at a time; only the commands' start overlaps.
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda _: gate(repository, CUDA), range(count)))
    for status, row in outcomes:
        assert row["change"] is not None, row
        figures = f"{row['change']:+.2%} of {row['base']['value'] * 1e6:.1f} us"
        print(f"exit {status}: {row['verdict']}, {figures}, noise {row['margin']:.2%}")
    return [(status, row["verdict"]) for status, row in outcomes]


def test_the_gate_passes_20_unchanged_trees_and_fails_a_3_percent_slowdown(repository):
    repository.commit("Start", CUDA.files(False, "start"))
    repository.git("switch", "--quiet", "--create", "feature")
    repository.write(CUDA.files(False, "only this remark differs"))
    unchanged = gates(repository, 20)
    repository.write(CUDA.files(True, "3% more steps"))
    slowed = gates(repository, 3)
    assert (unchanged, slowed) == ([(0, "same")] * 20, [(1, "slower")] * 3)


def test_bisect_finds_a_3_percent_slowdown_among_16_commits_in_5_jobs(repository):
    shas = history(repository, CUDA, 16, guilty=11)
    status, suspects, jobs = bisect(repository, CUDA, f"{shas[0]}..main")
    for job in jobs:
        print(f"{job['commit']['subject']}: {job['verdict']}, {job['change']}")
    assert (status, suspects) == (1, [shas[11]])
    assert len(jobs) <= 5
