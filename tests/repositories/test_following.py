"""Polls of real repositories, with a stand-in for the worker."""

import base64
import hmac
import time
from datetime import timedelta

import pytest

from kernelwatch_app.regressions import holding
from tests.repositories.following import (
    MANIFEST,
    after_polls,
    follow,
    pushed,
    queued,
    state,
    work_until,
)
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST as KERNEL_MANIFEST
from tests.support.python_kernels import gemv_sources
from tests.support.repositories import Remote
from tests.support.stand_in import StandIn, items


def test_two_servers_queue_each_commit_once(postgres, start_server, remote):
    url = postgres.new_database()
    server, _ = start_server(database_url=url), start_server(database_url=url)
    early = pushed(None, remote, 3, MANIFEST)
    follow(server, remote, history=2, commits="every")
    wait_until(lambda: state(server)["tip"], "the first poll")
    later = pushed(server, remote, 3)
    after_polls(server)

    assert queued(server) == early[1:] + later


def test_only_commits_that_change_the_paths_are_measured(server, remote):
    first = pushed(None, remote, 1, MANIFEST)
    follow(server, remote, paths=["src/*.cu", ":(exclude)x"], history=1)
    wait_until(lambda: state(server)["tip"], "the first poll")
    kernel = remote.commit("A kernel", {"src/deep/k.cu": "//"})
    pushed(server, remote, 1, {"README": "words"})
    pushed(server, remote, 1, {"README": "more words"})

    assert queued(server) == [*first, kernel]


def test_history_keeps_gits_order_whatever_the_clocks_say(server, remote, monkeypatch):
    def commit_in(year):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{year}-01-01T00:00:00Z")
        return remote.commit(str(year), MANIFEST)

    shas = [commit_in(2020)]
    remote.push()
    follow(server, remote, history=1)
    wait_until(lambda: state(server)["tip"], "the first poll")
    shas += [commit_in(year) for year in (2090, 2010, 2001)]
    remote.push()
    worker = StandIn(server, allow_host_code=True).join()
    work_until(worker, lambda _: {"k": 1}, lambda: len(items(server, "/runs")) == 2)

    charted = server.api.get("/series/1/history").json()["commits"]
    assert charted == [shas[0][:12], shas[-1][:12]]


def test_each_mishap_is_said_once_and_loses_no_commit(server, remote, receiver):
    def hear(*events):
        wait_until(lambda: len(receiver.events()) >= len(heard) + len(events), str(events))
        heard.extend(f"repository.{event}" for event in events)

    heard, shas = [], pushed(None, remote, 2, MANIFEST)
    follow(server, remote, receiver, commits="every")
    wait_until(lambda: state(server)["tip"], "the first poll")

    remote.git("reset", "--hard", "HEAD~1")
    shas += pushed(server, remote, 1, {"amended": ""})
    hear("rewritten")

    away = remote.bare.rename(remote.bare.with_suffix(".away"))
    hear("failed")
    after_polls(server)
    assert "does not appear to be a git repository" in state(server)["error"]
    shas.append(remote.commit("Made while it was away"))
    remote.git("push", away, "main")
    away.rename(remote.bare)
    hear("recovered")

    remote.git("-C", remote.bare, "branch", "--move", "main", "trunk")
    wait_until(lambda: "repository.branch_changed" in receiver.events(), "the rename")
    shas += pushed(server, remote, refspec="main:trunk")
    assert items(server, "/projects")[0]["main_branch"] == "trunk"
    heard[:] = receiver.events()

    server.api.patch("/repositories/1", json={"branch": "gone"}).raise_for_status()
    hear("failed")
    after_polls(server)
    assert state(server)["error"] == "the remote has no branch 'gone'; its branches: trunk"
    assert receiver.events() == heard
    assert heard[:3] == ["repository.rewritten", "repository.failed", "repository.recovered"]
    assert queued(server) == shas


def test_a_commit_that_gives_no_figure_is_reported_and_tried_again(server, remote, receiver):
    pushed(None, remote)
    follow(server, remote, receiver)
    wait_until(receiver.alerts, "the alert")
    assert "there is no file 'kernelwatch.toml'" in state(server)["error"]

    stored = {"manifest": MANIFEST["kernelwatch.toml"]}
    server.api.patch("/repositories/1", json=stored).raise_for_status()
    worker = StandIn(server, allow_host_code=True).join()
    wait_until(worker.claim, "the job")
    assert worker.report(None, error="git fetch failed: Permission denied") == 204
    wait_until(lambda: "Permission denied" in (state(server)["error"] or ""), "the failure")
    work_until(worker, lambda _: {"k": 1}, lambda: receiver.alerts("repository.recovered"))

    assert receiver.events() == ["repository.failed", "repository.recovered"]
    assert [each["state"] for each in state(server)["recent_commits"]] == ["measured"]


def test_a_baseline_that_works_is_no_figure_for_a_kernel_that_never_did(server, remote, receiver):
    pushed(None, remote, 1, {"kernelwatch.toml": KERNEL_MANIFEST, **gemv_sources()})
    follow(server, remote, receiver)
    worker = StandIn(server, allow_host_code=True).join()
    baseline = {"operation": "gemv", "kernel": "cublas", "builtin": True, "value": 1, "unit": "s"}
    own = baseline | {"kernel": "mine", "builtin": False, "value": None, "message": "no compiler"}

    wait_until(lambda: worker.work({"testbed": "a", "results": [baseline, own]}), "the job")
    wait_until(lambda: state(server)["recent_commits"][0]["state"] != "waiting", "the outcome")

    assert "gave no figure: no compiler" in (state(server)["error"] or "")
    wait_until(lambda: receiver.alerts("repository.failed"), "the alert")


def test_two_guilty_commits_in_one_push_are_each_named(each_server, remote, receiver):
    server = each_server
    pushed(None, remote, 3, MANIFEST)
    follow(server, remote, receiver)
    wait_until(lambda: state(server)["tip"], "the first poll")
    shas = pushed(server, remote, 8)

    def seconds_of(sha):
        return {"a": 2 if sha in shas[5:] else 1, "b": 1.5 if sha in shas[1:] else 1}

    worker = StandIn(server, allow_host_code=True).join()
    work_until(worker, seconds_of, lambda: len(receiver.alerts()) == 2)

    named = [(each["event"], each["regression"]["range"]["bad"]) for each in receiver.alerts()]
    assert [(event, bad["sha"]) for event, bad in named] == [
        ("regression.opened", shas[5]),
        ("regression.opened", shas[1]),
    ]
    assert [each["state"] for each in items(server, "/bisections")] == ["found", "found"]


def test_a_slow_bisection_delays_no_alert_and_keeps_to_its_budget(
    server, remote, receiver, monkeypatch
):
    monkeypatch.setattr(holding, "MAX_HOLD", timedelta(0))
    pushed(None, remote, 3, MANIFEST)
    follow(server, remote, receiver, bisect_jobs=3)
    wait_until(lambda: state(server)["tip"], "the first poll")
    shas = pushed(server, remote, 8)

    worker = StandIn(server, allow_host_code=True).join()
    work_until(worker, lambda sha: {"k": 1 + (sha in shas[1:])}, lambda: receiver.alerts()[1:])

    assert receiver.events() == ["regression.opened", "regression.bisected"]
    [bisection] = items(server, "/bisections")
    assert (bisection["state"], bisection["suspects"]) == ("narrowed", shas[:4])
    assert items(server, "/regressions")[0]["range"]["bad"]["sha"] == shas[3]
    assert sum(job["priority"] == "low" for job in items(server, "/jobs")) <= 3


def test_a_suspect_that_was_too_noisy_is_measured_again(server, remote, receiver):
    pushed(None, remote, 3, MANIFEST)
    follow(server, remote, receiver)
    wait_until(lambda: state(server)["tip"], "the first poll")
    shas = pushed(server, remote, 2)
    worker = StandIn(server, allow_host_code=True).join()

    def seconds_of(sha):
        return {"k": 1.2 if sha == shas[1] else 1}

    def has_done(purpose):
        return lambda: any(
            j["purpose"] == purpose for j in items(server, "/jobs", status="succeeded")
        )

    work_until(worker, seconds_of, has_done("confirm"))
    work_until(worker, seconds_of, has_done("bisect"), samples=[0.1, 1, 9])
    work_until(worker, seconds_of, receiver.alerts)

    [bisection] = items(server, "/bisections")
    assert [step["verdict"] for step in bisection["steps"]] == ["untestable", "good"]
    assert (bisection["state"], bisection["suspects"]) == ("found", shas[1:])


def test_a_fall_in_a_programs_own_rate_is_confirmed_and_bisected_too(server, remote, receiver):
    pushed(None, remote, 4, MANIFEST)
    follow(server, remote, receiver)
    wait_until(lambda: state(server)["tip"], "the first poll")
    shas = pushed(server, remote, 4)

    worker = StandIn(server, allow_host_code=True).join()
    rate = {"metric": "throughput", "unit": "tokens/s", "direction": "higher"}
    work_until(worker, lambda sha: {"k": 70 if sha in shas[1:] else 100}, receiver.alerts, **rate)

    regression = receiver.alerts()[0]["regression"]
    assert (regression["range"]["bad"]["sha"], regression["cause"]) == (shas[1], "code")


def test_only_a_signed_hook_brings_a_poll_forward(server, remote):
    pushed(None, remote, 1, MANIFEST)
    secret = follow(server, remote, poll_s=3600)["hook_secret"]
    wait_until(lambda: state(server)["tip"], "the first poll")
    body = b'{"ref": "refs/heads/main"}'

    def signed(secret, sent_at):
        key, text = base64.b64decode(secret[6:]), f"7.{sent_at}.".encode() + body
        signature = base64.b64encode(hmac.digest(key, text, "sha256")).decode()
        return [
            {"X-Hub-Signature-256": f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}"},
            {"X-Gitlab-Token": secret},
            {
                "webhook-id": "7",
                "webhook-timestamp": str(sent_at),
                "webhook-signature": f"v1,{signature}",
            },
        ]

    def send(headers):
        return server.http().post("/repositories/1/hook", content=body, headers=headers).status_code

    refused = [{}, *signed("whsec_AAAA", int(time.time())), signed(secret, 1)[2]]
    assert {send(headers) for headers in refused} == {403}
    for headers in signed(secret, int(time.time())):
        [sha] = pushed(None, remote)
        assert send(headers) == 204
        wait_until(lambda sha=sha: state(server)["tip"] == sha, "the poll")
    assert secret not in server.api.get("/repositories").text


def test_a_url_with_a_password_is_refused_and_not_repeated(server):
    reply = server.api.post("/repositories", json={"url": "https://me:hunter2@127.0.0.1/a.git"})
    assert reply.status_code == 422
    assert "credential helper" in reply.text
    assert "hunter2" not in reply.text


@pytest.mark.parametrize("field", [{"branch": "--all"}, {"folder": "../up"}, {"manifest": "["}])
def test_bad_settings_are_refused(server, remote, field):
    reply = server.api.post("/repositories", json={"url": remote.url} | field)
    assert reply.status_code == 422
    assert items(server, "/repositories") == []


def test_a_kernels_sources_come_from_the_commit_its_submodule_and_the_harness(
    server, remote, tmp_path
):
    library = Remote(tmp_path / "library")
    library.commit("Add a package", {"__init__.py": "", "blas.py": "SCALE = 1\n"})
    library.push()
    remote.git("-c", "protocol.file.allow=always", "submodule", "add", library.url, "lib")
    pushed(None, remote, 1, {"k.py": "from lib import blas\n" + gemv_sources()["k.py"]})
    shim = {"shim.py": "import k\n\n\ndef gemv(A, x, out):\n    k.gemv(A, x, out)\n"}
    follow(server, remote, manifest=KERNEL_MANIFEST.replace("k.py", "shim.py"), sources=shim)
    wait_until(lambda: state(server)["polled_at"], "the first poll")

    assert state(server)["error"] is None
    request = server.api.get("/jobs/1/request").json()
    assert request["sources"].keys() == {"shim.py", "k.py", "lib/__init__.py", "lib/blas.py"}
