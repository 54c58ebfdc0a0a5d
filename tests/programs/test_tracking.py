"""Programs on a server and a worker: submit, the gate, backfill, bisect and alerts."""

import json

import pytest

from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.repositories import Repository

MANIFEST = """
[[program]]
name = "gemm"
build = "cp tools/bench.sh bench && echo built >> {log}"
command = "./bench {{m}}"
shapes = [{{ m = 8, n = 8, k = 8 }}]
results = "out.csv"
"""


def bench(milliseconds, remark=""):
    table = f"kernel,size,time (ms)\\nscan,$1,{milliseconds}\\nsort,$1,7\\n"
    checks = f"#!/bin/sh\n# {remark}\ntest $(wc -c < 'data/odd (name).bin') = 4 || exit 9\n"
    return {"tools/bench.sh": f'{checks}printf "{table}" > out.csv\n'}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    cache = {"XDG_CACHE_HOME": str(folder / "cache")}
    with Serve(folder, "--cpu", "--allow-host-code", env=cache) as server:
        yield server


@pytest.fixture
def repository(tmp_path, served):
    repository = Repository(tmp_path / "solver", served)
    repository.write({"kernelwatch.toml": MANIFEST.format(log=tmp_path / "builds"), **bench(5)})
    (repository.folder / "tools/bench.sh").chmod(0o755)
    (repository.folder / "data").mkdir()
    (repository.folder / "data/odd (name).bin").write_bytes(b"\0\xff\r\n")
    repository.commit("Start")
    return repository


def open_regressions(served, project):
    return wait_until(
        lambda: list(served.client.items("/regressions", project=project, state="open"))
    )


def test_a_slower_commit_is_confirmed_and_bisected_and_built_once(repository, served, tmp_path):
    start = repository.git("rev-parse", "HEAD")
    for number in range(6):
        repository.commit(f"Remark {number}", bench(5, number))
    repository.kernelwatch("backfill", f"{start}..main", "--project", "slow", "--wait", status=0)
    repository.commit("Harmless", bench(5, "harmless"))
    guilty = repository.commit("Slower", bench(6))
    repository.commit("Later", bench(6, "later"))
    repository.kernelwatch("submit", "--project", "slow", "--wait", status=0)

    (found,) = open_regressions(served, "slow")
    detail = served.client.request("GET", f"/regressions/{found['id']}").json()
    assert [change["series"]["kernel"] for change in detail["changes"]] == ["scan"]
    assert detail["changes"][0]["series"]["params"] == {"m": 8, "n": 8, "k": 8, "size": 8}
    assert (detail["cause"], detail["sources"][0]["path"]) == ("code", "tools/bench.sh")

    report = json.loads(repository.kernelwatch("bisect", found["id"], "--json", status=1).stdout)
    assert [commit["sha"] for commit in report["suspects"]] == [guilty]
    assert (tmp_path / "builds").read_text().count("built") == 9


def test_the_gate_passes_the_same_and_fails_the_slower_and_the_broken(repository):
    def verdicts(status):
        printed = repository.kernelwatch("submit", "--against", "main", "--json", status=status)
        return {row["kernel"]: row["verdict"] for row in json.loads(printed.stdout)["rows"]}

    repository.write(bench(5, "only a remark"))
    assert verdicts(0) == {"scan": "same", "sort": "same"}
    repository.write(bench(6))
    assert verdicts(1) == {"scan": "slower", "sort": "same"}
    repository.write(bench(0))
    assert verdicts(1) == {"scan": "broken", "sort": "same"}
    (repository.folder / "tools/bench.sh").unlink()
    assert verdicts(1) == {"scan": "broken", "sort": "broken"}


def test_a_crash_fails_the_programs_own_series_and_its_mend_closes_that(repository, served):
    def submit(subject, files, status):
        repository.commit(subject, files)
        repository.kernelwatch("submit", "--project", "crash", "--wait", status=status)

    submit("Works", {}, 0)
    submit("Crashes", {"tools/bench.sh": "#!/bin/sh\necho out of range; exit 3"}, 1)
    (found,) = open_regressions(served, "crash")
    assert {change["series"]["kernel"] for change in found["changes"]} == {"scan", "sort"}
    submit("Mended", bench(5), 0)
    wait_until(lambda: not list(served.client.items("/regressions", project="crash", state="open")))
    submit("Loses a figure", bench("nan"), 1)
    (found,) = open_regressions(served, "crash")
    assert [change["series"]["kernel"] for change in found["changes"]] == ["scan"]


@pytest.mark.parametrize(
    "tree",
    [
        {"../outside": {"content": ""}},
        {"/absolute": {"content": ""}},
        {"link": {"content": "..", "mode": "link"}, "link/inside": {"content": ""}},
        {"data": {"content": "not base64", "base64": True}},
    ],
)
def test_a_tree_that_could_not_be_written_in_its_folder_is_refused(server, tree):
    manifest = '[[program]]\nname = "bench"\ncommand = "true"'
    reply = server.api.post("/jobs", json={"manifest": manifest, "tree": tree})
    assert (reply.status_code, reply.json()["field"]) == (422, "tree")
