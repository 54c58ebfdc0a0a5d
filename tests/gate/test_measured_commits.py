"""The gate, backfill and bisect: real repositories, a real server and the CPU testbed."""

import pytest

from tests.gate.scenarios import PYTHON, bisect, gate, history
from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.repositories import Repository


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("served"), "--cpu", "--allow-host-code") as server:
        yield server


@pytest.fixture
def repository(tmp_path, served):
    return Repository(tmp_path / "kernels", served)


def test_the_gate_holds_the_working_tree_against_the_merge_base(repository, served):
    repository.commit("Start", PYTHON.files(False, "start"))
    repository.git("branch", "feature")
    repository.commit("Main moves on, for the worse", PYTHON.files(True, "main"))
    repository.git("switch", "--quiet", "feature")
    repository.write(PYTHON.files(False, "only a remark"))
    assert gate(repository, PYTHON)[0] == 0

    repository.write(PYTHON.files(True, "slow"))
    status, row = gate(repository, PYTHON)
    assert (status, row["verdict"], row["noise_source"]) == (1, "slower", "interleaved")
    assert served.client.series(project="default") == []


def test_a_kernel_that_turns_wrong_fails_the_gate_in_words_for_a_pull_request(repository):
    repository.commit("Start", PYTHON.files(False, "start"))
    repository.write(gemv_sources("x = x * 2"))
    flags = ("--against", "main", "--markdown")
    comment = repository.kernelwatch("submit", ".", *flags, status=1).stdout
    assert "| **broken** | `mine` |" in comment
    assert "the merge base with main" in comment


def test_a_gate_that_cannot_find_its_base_says_how_to_fetch_it(repository, tmp_path):
    first, _ = history(repository, PYTHON, 1, guilty=9)
    clone = repository.shallow_clone(tmp_path / "clone")
    assert "fetch-depth: 0" in clone.kernelwatch("submit", ".", "--against", first, status=2).stderr


def test_backfill_fills_a_history_in_order_and_leaves_the_tree_alone(repository, served):
    start = repository.commit("Before there was a kernel")
    repository.commit("Still none", {"README": "soon"})
    early = repository.commit("A kernel with no manifest", {"gpu/k.py": gemv_sources()["k.py"]})
    late = repository.commit("Its manifest", {"gpu/kernelwatch.toml": MANIFEST + "# late\n"})
    repository.write({"gpu/k.py": "work in progress"})
    before = repository.git("status", "--porcelain"), repository.git("reflog")

    flags = ("--project", "past", "--wait")
    said = repository.kernelwatch("backfill", f"{start}..main", "gpu", *flags, status=0).stdout

    assert "Still none: left out" in said
    (series,) = served.client.series(project="past", kernel="mine")
    assert served.client.history(series.id).commits == [early[:12], late[:12]]
    assert (repository.git("status", "--porcelain"), repository.git("reflog")) == before
    assert (repository.folder / "gpu/k.py").read_text() == "work in progress"


def test_bisect_finds_one_of_16_commits_in_5_jobs(repository):
    shas = history(repository, PYTHON, 16, guilty=11)
    status, suspects, jobs = bisect(repository, PYTHON, f"{shas[0]}..main")
    assert (status, suspects, len(jobs)) == (1, [shas[11]], 5)


def test_bisect_steps_over_a_commit_that_does_not_compile(repository):
    shas = history(repository, PYTHON, 4, guilty=4, broken={2})
    status, suspects, jobs = bisect(repository, PYTHON, f"{shas[0]}..")
    assert (status, suspects) == (1, [shas[4]])
    assert [job["verdict"] for job in jobs] == ["bad", "untestable", "good"]


def test_bisect_starts_from_a_regression_and_skips_commits_that_touch_no_kernel(repository, served):
    good = repository.commit("Good", PYTHON.files(False, ""))
    repository.commit("Words", {"README": "one"})
    guilty = repository.commit("Guilty", PYTHON.files(True, ""))
    bad = repository.commit("More words", {"README": "two"})
    testbed = wait_until(lambda: list(served.client.items("/testbeds")))[0]["name"]
    points = [(f"old{n}", 0.01) for n in range(12)] + [(good, 0.01), (bad, 0.1)]
    for number, (sha, value) in enumerate(points + [(f"new{n}", 0.1) for n in range(5)]):
        result = {"operation": "gemv", "kernel": "mine", "params": {"m": 128, "n": 64}}
        served.client.post_run(
            {
                "project": "tracked",
                "testbed": testbed,
                "commit": {"sha": sha, "branch": "main"},
                "results": [result | {"value": value * (1 + number % 3 / 1000), "unit": "s"}],
            }
        )
    found = wait_until(lambda: list(served.client.items("/regressions", project="tracked")))

    done = repository.kernelwatch("bisect", found[0]["id"], *PYTHON.flags, status=1)

    assert f"found in 1 job:\n  {guilty[:10]} Guilty" in done.stdout
    assert "m=128 n=64" in done.stdout
    assert f"\nbad        {bad[:10]} More words, " in done.stderr


def test_bisect_says_so_when_no_commit_touches_the_kernels(repository):
    good = repository.commit("Good", PYTHON.files(False, ""))
    repository.commit("Words", {"README": "one"})
    assert "lies elsewhere" in repository.kernelwatch("bisect", f"{good}..", status=2).stderr


def test_a_solution_is_gated_with_no_manifest_and_with_its_own_package(repository):
    problem = "import torch\nModel = torch.nn.ReLU\nget_init_inputs = list\n"
    problem += "def get_inputs(): return [torch.randn(999)]"
    library = "import torch\nModelNew = torch.nn.{}"
    files = {"relu.py": problem, "mine.py": "from lib import ModelNew"}
    repository.commit("Start", files | {"src/lib/__init__.py": library.format("ReLU")})
    repository.write({"src/lib/__init__.py": library.format("GELU")})
    flags = ("--solution", "mine.py", "--against", "main", "--markdown")
    assert (
        "| **broken** | `mine` |"
        in repository.kernelwatch("submit", "relu.py", *flags, status=1).stdout
    )
