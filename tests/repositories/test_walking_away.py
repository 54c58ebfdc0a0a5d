"""A real server and worker follow a repository, and name the slow commit with no more said."""

import json
import os
import shutil
import signal
from functools import partial

from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.repositories import Remote
from tests.support.solver import HEAD, MANIFEST, body

_UNTIL_ORPHANED = "while kill -0 $PPID 2>/dev/null; do sleep 0.1; done"


def solver(milliseconds, note):
    return {"bench/solve.in": body(milliseconds, note)}


class Trap:
    """`line` is shell. Once armed, it holds the next script until its parent is killed."""

    def __init__(self, path):
        self._armed, self._sprung = path, path.with_suffix(".sprung")
        self.line = f"mv {self._armed} {self._sprung} 2>/dev/null && {_UNTIL_ORPHANED} && exit 1"

    def arm(self):
        self._armed.touch()

    def wait(self):
        wait_until(self._sprung.exists, self._armed.name, 400)


def git_that_hangs_in_a_fetch(folder, trap):
    """A PATH that has it first."""
    folder.mkdir()
    script = f'case " $* " in *" fetch "*) {trap.line};; esac\nexec {shutil.which("git")} "$@"\n'
    (folder / "git").write_text(f"#!/bin/sh\n{script}")
    (folder / "git").chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"


def listed(served, path):
    return list(served.client.items(path))


def test_the_slow_one_of_sixteen_commits_is_named_once_through_kills_in_poll_build_and_bisect(
    tmp_path, remote, receiver
):
    poll, building = Trap(tmp_path / "poll"), Trap(tmp_path / "building")
    # Cut short, it leaves a program that gives no figure.
    build = f"cat lib/head.sh > solve.sh\n{building.line}\ncat solve.in >> solve.sh"
    library = Remote(tmp_path / "library")
    library.commit("Add the head", {"head.sh": HEAD})
    library.push()
    remote.git("remote", "add", "origin", remote.url)
    remote.git(
        "-c", "protocol.file.allow=always", "submodule", "add", "../library.git", "bench/lib"
    )
    for number in range(3):
        remote.commit(f"Early {number}", solver(10, number) | {"bench/build.sh": build})
    remote.push()
    (tmp_path / "stored.toml").write_text(MANIFEST)
    env = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "KERNELWATCH_LEASE_SECONDS": "10"}
    env["PATH"] = git_that_hangs_in_a_fetch(tmp_path / "bin", poll)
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
                | {"bench/build.sh": "exit 1" if number == 8 else build},
            )
            for number in range(1, 17)
        ]
        wait_until(lambda: len(listed(served, "/runs")) == 3, "the early commits", 400)
        poll.arm()
        remote.push()
        poll.wait()
        served.stop(signal.SIGKILL)

    building.arm()
    with serve() as served:
        building.wait()
        served.stop(signal.SIGKILL)

    with serve() as served:
        wait_until(lambda: any(b["steps"][1:] for b in listed(served, "/bisections")), "", 400)
        served.stop(signal.SIGKILL)

    with serve() as served:
        wait_until(receiver.alerts, "the alert", 400)
        [regression], [bisection] = listed(served, "/regressions"), listed(served, "/bisections")
        jobs = listed(served, "/jobs")
        measured = [r["commit"]["sha"] for r in listed(served, "/runs") if r["purpose"] == "track"]
        detail = served.client.request("GET", f"/regressions/{regression['id']}").json()
        assert "Traceback" not in served.log()

    assert (regression["range"]["good"]["sha"], regression["range"]["bad"]["sha"]) == (*shas[9:11],)
    assert (bisection["state"], bisection["suspects"]) == ("found", [shas[10]])
    assert {step["sha"]: step["verdict"] for step in bisection["steps"]}[shas[7]] == "untestable"
    assert len(jobs) - 3 <= 9
    assert len(measured) == len(set(measured)), "a commit was measured twice"
    assert shas[-1] in measured
    assert {job["priority"] for job in jobs if job["purpose"] == "bisect"} == {"low"}
    [alert] = receiver.alerts()
    assert alert["event"] == "regression.opened"
    assert f"(Change 11)\nhttps://git.example.com/commit/{shas[10]}" in alert["message"]
    assert "+echo sweep,15,ms" in detail["sources"][0]["diff"]
