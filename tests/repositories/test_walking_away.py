"""A real server and worker follow a repository, and name the slow commit with no more said."""

import json
import signal
from functools import partial

from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.repositories import Remote

# The program reports its own figure, so that other tests' load cannot move it.
MANIFEST = """
[[program]]
name = "solve"
build = "sh build.sh"
command = "sh solve.sh"
results = "out.csv"
repeats = 1
"""
BUILD = "cat lib/head.sh solve.in > solve.sh"
HEAD = "echo kernel,value,unit > out.csv\n"


def solver(milliseconds, note):
    return {"bench/solve.in": f"# {note}\necho sweep,{milliseconds},ms >> out.csv\n"}


def listed(served, path):
    return list(served.client.items(path))


def test_the_slow_one_of_sixteen_commits_is_named_once_though_the_server_is_killed(
    tmp_path, remote, receiver
):
    library = Remote(tmp_path / "library")
    library.commit("Add the head", {"head.sh": HEAD})
    library.push()
    remote.git("remote", "add", "origin", remote.url)
    remote.git(
        "-c", "protocol.file.allow=always", "submodule", "add", "../library.git", "bench/lib"
    )
    for number in range(3):
        remote.commit(f"Early {number}", solver(10, number) | {"bench/build.sh": BUILD})
    remote.push()
    (tmp_path / "stored.toml").write_text(MANIFEST)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "KERNELWATCH_LEASE_SECONDS": "10"}
    serve = partial(Serve, tmp_path / "served", "--cpu", "--allow-host-code", env=env)

    with serve() as served:
        access = ("--server", served.url, "--token", served.token, "--notify", receiver.url)
        options = ("--folder", "bench", "--manifest", tmp_path / "stored.toml", "--poll", "0.5")
        done = remote.kernelwatch("follow", remote.url, *options, "--json", *access, status=0)
        assert len(json.loads(done.stdout)["recent_commits"]) == 3
        link = {"commit_url": "https://git.example.com/commit/{sha}"}
        served.client.request("PATCH", "/projects/default", link)
        shas = [
            remote.commit(
                f"Change {number}",
                solver(10 if number < 11 else 15, number)
                | {"bench/build.sh": "exit 1" if number == 8 else BUILD},
            )
            for number in range(1, 17)
        ]
        remote.push()
        wait_until(lambda: any(b["steps"][1:] for b in listed(served, "/bisections")), "", 400)
        served.stop(signal.SIGKILL)

    with serve() as served:
        wait_until(receiver.alerts, "the alert", 400)
        [regression], [bisection] = listed(served, "/regressions"), listed(served, "/bisections")
        jobs = listed(served, "/jobs")
        detail = served.client.request("GET", f"/regressions/{regression['id']}").json()
        assert "Traceback" not in served.log()

    assert (regression["range"]["good"]["sha"], regression["range"]["bad"]["sha"]) == (*shas[9:11],)
    assert (bisection["state"], bisection["suspects"]) == ("found", [shas[10]])
    assert {step["sha"]: step["verdict"] for step in bisection["steps"]}[shas[7]] == "untestable"
    assert len(jobs) - 3 <= 9
    assert {job["priority"] for job in jobs if job["purpose"] == "bisect"} == {"low"}
    [alert] = receiver.alerts()
    assert alert["event"] == "regression.opened"
    assert f"(Change 11)\nhttps://git.example.com/commit/{shas[10]}" in alert["message"]
    assert "+echo sweep,15,ms" in detail["sources"][0]["diff"]
