"""Schedules, and alerts about the fleet."""

from datetime import UTC, datetime

import pytest
from sqlmodel import update

from kernelwatch_app.schedules.tables import ScheduleRow
from tests.alerts.watching import add_channel, commit, events, sha
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST
from tests.support.receivers import HttpReceiver
from tests.support.runs import get
from tests.support.stand_in import GEMV, StandIn, submit


def add_schedule(server, **body):
    body = {"name": "nightly", "cron": "0 3 1 1 *"} | body
    return server.api.post("/schedules", json=body).raise_for_status().json()


def come_due(server, schedule):
    """Move the firing into the past, in place of waiting for the clock, and see it handled."""
    with server.database.writing() as session:
        chosen = update(ScheduleRow).filter_by(id=schedule["id"])
        session.exec(chosen.values(next_firing_at=datetime(2020, 1, 1, tzinfo=UTC)))
    wait_until(lambda: schedule["next_firing_at"] == current(server, schedule)["next_firing_at"])


def current(server, schedule):
    return next(each for each in get(server, "/schedules")["items"] if each["id"] == schedule["id"])


def test_a_schedule_fires_once_on_each_testbed_however_many_servers_run(database_url, start_server):
    servers = [start_server(database_url=database_url) for _ in range(2)]
    for testbed in "ab":
        StandIn(servers[0], testbed).join()
    schedule = add_schedule(servers[0], job=GEMV)
    come_due(servers[0], schedule)
    (job,) = get(servers[1], "/jobs")["items"]
    assert (len(job["tasks"]), current(servers[1], schedule)["last_job_id"]) == (2, job["id"])

    come_due(servers[0], schedule)
    assert len(get(servers[1], "/jobs")["items"]) == 1, "the last job has yet to run"


def test_a_manifests_schedule_follows_its_latest_commit_on_main(app):
    def push(number, manifest=MANIFEST, backfill=False, **details):
        request = {"manifest": manifest, "sources": {"k.py": f"def gemv(A, x, out): {number}"}}
        at = {"commit": commit(number, **details), "backfill": backfill}
        return submit(app, request, project=app.project, **at)

    def fired():
        job = app.api.post(f"/schedules/{schedule['id']}/run").raise_for_status().json()
        return get(app, f"/jobs/{job['id']}/request")

    schedule = add_schedule(app, job_id=push(1))
    assert fired()["commit"]["sha"] == sha(1)
    push(3)
    push(2)
    push(4, branch="topic")
    push(5, dirty=True)
    push(6, backfill=True)
    push(7, MANIFEST.replace('"mine"', '"another"'))
    for request in (fired(), fired()):
        assert (request["commit"]["sha"], request["sources"]["k.py"][-1]) == (sha(3), "3")


def test_a_failing_schedule_alerts_once_and_says_when_it_works_again(server):
    server.project, worker = "default", StandIn(server).join()
    schedule = add_schedule(server, job=GEMV)
    with HttpReceiver() as hook:
        hook.channel = add_channel(server, hook.url)
        for error in ("the GPU fell off the bus", "again", None):
            server.api.post(f"/schedules/{schedule['id']}/run").raise_for_status()
            worker.claim()
            worker.report(error=error)
            wait_until(
                lambda said=error: (current(server, schedule)["error"] or "").endswith(said or "")
            )
        wait_until(lambda: current(server, schedule)["error"] is None)
        assert events(server, hook) == ["schedule.failed", "schedule.recovered"]
        assert "fell off the bus" in hook.alerts()[0]["message"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"cron": "0 3 * *"}, "cron"),
        ({"cron": "0 3 31 2 *"}, "cron"),
        ({"timezone": "Mars/Olympus"}, "timezone"),
        ({"job": {"operation": "gemw"}}, "job.operation"),
        ({"job": GEMV | {"against": GEMV}}, "job"),
    ],
)
def test_a_bad_schedule_is_refused_by_its_field(app, change, field):
    reply = app.api.post("/schedules", json={"name": "a", "cron": "@daily", "job": GEMV} | change)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_a_schedule_can_be_paused_and_deleted(app):
    path = f"/schedules/{add_schedule(app, job=GEMV)['id']}"
    assert app.api.patch(path, json={"enabled": False}).json()["next_firing_at"] is None
    assert app.api.patch(path, json={"cron": "never"}).status_code == 422
    assert [app.api.delete(path).status_code for _ in range(2)] == [204, 404]


def test_a_silent_worker_alerts_once_and_one_that_left_does_not(start_server):
    server = start_server(lease_seconds=1)
    server.project = "default"
    with HttpReceiver() as hook:
        hook.channel = add_channel(server, hook.url)
        StandIn(server, "polite").join().leave()
        StandIn(server, "crashed").join()
        (silent,) = wait_until(hook.alerts)
        assert (silent["event"], silent["worker"]["testbed"]) == ("worker.silent", "crashed")
        restarted = StandIn(server, "crashed").join()
        wait_until(lambda: restarted.poll() or hook.alerts("worker.back"))
        assert hook.events()[:2] == ["worker.silent", "worker.back"]


def test_a_change_of_power_mode_is_announced(start_server):
    server = start_server(lease_seconds=1)
    server.project = "default"
    with HttpReceiver() as hook:
        add_channel(server, hook.url)
        for mode in ("15W", "MAXN"):
            StandIn(server, f"orin-{mode}", device={"uuid": "board", "power_mode": mode}).join()
        (alert,) = wait_until(lambda: hook.alerts("testbed.mode_changed"))
        assert "15W to MAXN" in alert["message"]


@pytest.mark.parametrize(("asked", "runs"), [({}, "2"), ({"follow": False}, "1")])
def test_a_schedule_with_no_commit_follows_later_submissions_unless_told_not_to(app, asked, runs):
    def paste(text):
        request = {"manifest": MANIFEST, "sources": {"k.py": f"def gemv(A, x, out): {text}"}}
        return submit(app, request, project=app.project)

    schedule = add_schedule(app, job_id=paste("1"), **asked)
    paste("2")

    job = app.api.post(f"/schedules/{schedule['id']}/run").raise_for_status().json()

    assert get(app, f"/jobs/{job['id']}/request")["sources"]["k.py"].endswith(runs)


def test_a_testbed_that_is_away_stops_no_firing_on_the_others_and_is_reported(server):
    healthy, away = StandIn(server, "healthy").join(), StandIn(server, "away").join()
    schedule = add_schedule(server, job=GEMV | {"testbeds": ["healthy", "away"]})
    come_due(server, schedule)
    away.leave()
    assert healthy.work() == 1

    come_due(server, schedule)

    assert healthy.work() == 2
    assert "away" in current(server, schedule)["error"]
