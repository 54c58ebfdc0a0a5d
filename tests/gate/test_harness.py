"""`--harness-from` measures commits that are older than the manifest's wrapper."""

from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.repositories import Repository
from tests.support.stand_in import items


def test_a_wrapper_is_lent_to_old_commits_and_the_code_under_it_never(server, tmp_path):
    repository = Repository(tmp_path / "project", server)
    start = repository.commit("Start")
    repository.commit("No kernel yet", {"README": "soon"})
    old = gemv_sources("pass  # old")["k.py"]
    repository.commit("A kernel", {"k.py": old})
    harness = {
        "kernelwatch.toml": MANIFEST.replace("k.py", "shim.py")
        + '\n[[program]]\nname = "whole"\ncommand = "sh ./bench.sh"\n',
        "shim.py": "import k\n\n\ndef gemv(A, x, out):\n    k.gemv(A, x, out)\n",
        "bench.sh": "true",
        "newer.c": "",
    }
    repository.commit("A harness", harness | gemv_sources("pass  # new"))

    flags = ("--harness-from", "main")
    said = repository.kernelwatch("backfill", f"{start}..main~1", *flags, status=0).stdout

    assert "No kernel yet: left out: the commit has no file of the kernel" in said
    [job] = items(server, "/jobs")
    request = server.api.get(f"/jobs/{job['id']}/request").json()
    assert request["sources"] == {"k.py": old, "shim.py": harness["shim.py"]}
    assert request["tree"].keys() == {"README", "k.py", "bench.sh"}
