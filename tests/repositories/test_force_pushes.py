"""A followed branch that drops commits, or comes back to them."""

import pytest

from tests.repositories.following import MANIFEST, follow, pushed, state, work_until
from tests.support.programs import wait_until
from tests.support.stand_in import StandIn, items


def regression_events(receiver):
    return [event[11:] for event in receiver.events() if event.startswith("regression.")]


@pytest.mark.parametrize("paths", [[], ["solve"]])
def test_alerts_follow_a_tip_that_is_forced_back_to_a_measured_commit(
    server, remote, receiver, paths
):
    def seconds_of(sha):
        return {"k": 210 if sha == slow else 60}

    def move_to(sha, event):
        heard = regression_events(receiver)
        remote.push(f"{sha}:refs/heads/main")
        work_until(worker, seconds_of, lambda: regression_events(receiver) != heard)
        assert regression_events(receiver) == [*heard, event]
        assert state(server)["recent_commits"][0]["sha"] == sha
        assert server.api.get("/series/1/history").json()["commits"][-1] == sha[:12]

    *_, fast = [remote.commit("Early", MANIFEST | {"solve": str(n)}) for n in range(6)]
    remote.push()
    slow, revert = (remote.commit(each, {"solve": each}) for each in ("Slow", "Revert"))
    follow(server, remote, receiver, paths=paths)
    worker = StandIn(server, allow_host_code=True).join()
    work_until(worker, seconds_of, lambda: len(items(server, "/runs")) == 6)

    move_to(slow, "opened")
    move_to(revert, "closed")
    move_to(slow, "reopened")
    assert receiver.alerts()[-1]["regression"]["range"]["bad"]["sha"] == slow
    move_to(fast, "closed")
    move_to(slow, "reopened")


def test_what_happened_while_it_was_not_followed_is_announced_once(server, remote, receiver):
    def run(command, *options):
        access = ("--server", server.url, "--token", server.token)
        remote.kernelwatch(command, remote.url, *options, *access, status=0)

    def seconds_of(sha):
        return {"k": 300 if sha in later else 60}

    early, later = pushed(None, remote, 6, MANIFEST), []
    run("follow", "--notify", receiver.url)
    worker = StandIn(server, allow_host_code=True).join()
    work_until(worker, seconds_of, lambda: len(items(server, "/runs")) == 6)

    run("unfollow")
    later += pushed(None, remote, 8)
    run("follow", "--notify", receiver.url)
    work_until(worker, seconds_of, receiver.alerts)
    assert receiver.alerts()[0]["regression"]["range"]["bad"]["sha"] == later[0]

    run("unfollow")
    remote.push(f"{early[-1]}:refs/heads/main")
    run("follow", "--notify", receiver.url)
    work_until(worker, seconds_of, lambda: "closed" in regression_events(receiver))
    assert regression_events(receiver) == ["opened", "closed"]
    assert len(items(server, "/channels")) == 1


def scheduled_commit(server):
    job = server.api.post("/schedules/1/run").raise_for_status().json()
    server.api.post(f"/jobs/{job['id']}/cancel").raise_for_status()
    return job["commit"]["sha"]


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_schedule_leaves_a_commit_that_was_dropped(server, remote, monkeypatch, is_replaced):
    def commit_in(year):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{year}-01-01T00:00:00Z")
        return remote.commit(str(year), MANIFEST)

    def move_to(sha):
        remote.push(f"{sha}:refs/heads/main")
        wait_until(lambda: state(server)["tip"] == sha, "the poll")

    kept, dropped = commit_in(2020), commit_in(2022)
    follow(server, remote, history=1)
    move_to(dropped)
    schedule = {"name": "nightly", "cron": "0 3 1 1 *", "job_id": 1}
    server.api.post("/schedules", json=schedule).raise_for_status()
    assert scheduled_commit(server) == dropped

    remote.git("reset", "--hard", kept)
    move_to(tip := commit_in(2021) if is_replaced else kept)
    assert scheduled_commit(server) == tip

    # The dropped commit's job fails, and its next try is the newest job of all.
    worker = StandIn(server, allow_host_code=True).join()
    wait_until(worker.claim, "the job")
    assert worker.report(None, error="git fetch failed") == 204
    wait_until(lambda: items(server, "/jobs")[0]["commit"]["sha"] == dropped, "the next try")
    assert scheduled_commit(server) == tip
