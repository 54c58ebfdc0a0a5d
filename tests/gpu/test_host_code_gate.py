"""A real slowdown in a Triton kernel or in a launcher fails the gate."""

import json

import pytest

from tests.support.commands import Serve
from tests.support.measuring import EXAMPLES
from tests.support.repositories import Repository

pytestmark = pytest.mark.gpu

SLOWDOWNS = {
    "triton": ("softmax.py", "num_warps=8", "num_warps=32"),
    # Only the launcher changes.
    "host": ("reduce.cu", "std::min(kMostBlocks,", "std::min(kMostBlocks / 4,"),
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("served"), "--allow-host-code") as server:
        yield server


@pytest.mark.parametrize("example", SLOWDOWNS)
def test_a_slowdown_in_an_example_fails_the_gate(example, served, tmp_path):
    if example == "triton":
        pytest.importorskip("triton")
    files = {
        file.name: file.read_text() for file in (EXAMPLES / example).iterdir() if file.is_file()
    }
    repository = Repository(tmp_path / example, served)
    repository.commit("Start", files)
    repository.git("switch", "--quiet", "--create", "feature")
    name, fast, slow = SLOWDOWNS[example]
    repository.write({name: files[name].replace(fast, slow)})
    done = repository.kernelwatch("submit", ".", "--against", "main", "--wait", "--json")
    assert done.stdout, done.stderr
    rows = json.loads(done.stdout)["rows"]
    print([(row["kernel"], row["verdict"], row["change"]) for row in rows])
    assert done.returncode == 1
    assert sorted(row["verdict"] for row in rows) == ["same", "slower"]
