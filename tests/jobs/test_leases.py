import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from tests.support.programs import wait_until
from tests.support.stand_in import GEMV, StandIn, items, job, submit

LEASE_S = 1


@pytest.fixture
def hasty(database_url, start_server):
    """A server whose leases run out soon."""
    return start_server(database_url=database_url, lease_seconds=LEASE_S)


def wait_for_status(server, job_id, status):
    wait_until(lambda: job(server, job_id)["status"] == status, f"the job to be {status}")


def test_a_claim_and_a_report_can_be_repeated(each_server):
    first, _ = submit(each_server), submit(each_server)
    worker = StandIn(each_server).join()
    assert [worker.claim("secret"), worker.claim("secret")] == [first, first]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: worker.report(), range(4))) == [204] * 4
    assert worker.claim("secret") is None
    assert job(each_server, first)["tasks"][0]["attempts"] == 1
    assert len(items(each_server, "/runs")) == 1


def test_racing_workers_get_each_task_once_and_end_their_job_together(each_server):
    workers = [StandIn(each_server, f"gpu{number}").join() for number in range(6)]
    everywhere = submit(each_server, placement="each")
    anywhere = [submit(each_server) for _ in range(18)]
    with ThreadPoolExecutor(6) as pool:
        done = pool.map(lambda worker: list(iter(worker.work, None)), workers)
    assert sorted(job_id for own in done for job_id in own) == [everywhere] * 6 + anywhere
    assert len(items(each_server, "/jobs", status="succeeded")) == 19


def test_a_worker_that_was_cut_off_goes_on_and_delivers(hasty):
    job_id = submit(hasty)
    worker = StandIn(hasty).join()
    worker.claim()
    wait_for_status(hasty, job_id, "queued")
    assert worker.heartbeat() == 204
    assert "came back" in job(hasty, job_id)["tasks"][0]["log"]
    wait_for_status(hasty, job_id, "queued")
    assert worker.report() == 204
    done = job(hasty, job_id)
    assert (done["status"], done["tasks"][0]["attempts"]) == ("succeeded", 1)


def test_a_task_that_was_taken_over_is_reported_by_its_new_worker_alone(hasty):
    job_id = submit(hasty)
    old, new = StandIn(hasty, "old").join(), StandIn(hasty, "new").join()
    old.claim()
    assert wait_until(new.claim) == job_id
    assert (old.heartbeat(), old.report(), new.report(), old.report()) == (409, 409, 204, 409)
    assert [run["testbed"] for run in items(hasty, "/runs")] == ["new"]


def test_a_job_that_silences_its_worker_fails_after_three_tries_yet_keeps_late_results(hasty):
    job_id = submit(hasty)
    for _ in range(3):
        worker = StandIn(hasty).join()
        assert wait_until(worker.claim) == job_id
    wait_for_status(hasty, job_id, "failed")
    assert "3 attempts" in job(hasty, job_id)["error"]
    assert (worker.heartbeat(), worker.claim()) == (409, None)
    assert (worker.report(), worker.report()) == (204, 204)
    assert job(hasty, job_id)["status"] == "failed"
    assert len(items(hasty, f"/jobs/{job_id}/results")) == 1


def test_giving_a_task_back_costs_no_attempt(server):
    job_id = submit(server)
    for _ in range(4):
        worker = StandIn(server).join()
        assert worker.claim() == job_id
        worker.leave()
        assert (worker.report(), worker.claim()) == (409, None)
    assert job(server, job_id)["tasks"][0]["attempts"] == 0


@pytest.mark.parametrize("away", ["server", "database"])
def test_no_lease_runs_out_because_of_an_outage(start_server, postgres, away):
    lease_s = 3
    server = start_server(database_url=postgres.new_database(), lease_seconds=lease_s)
    job_id = submit(server)
    worker = StandIn(server).join()
    worker.claim()
    part = server if away == "server" else postgres
    part.stop()
    if away == "database":
        assert server.api.post("/jobs", json=GEMV).status_code == 503
        assert worker.report() == 503
    time.sleep(lease_s)
    part.start()
    back_at = time.monotonic()
    wait_for_status(server, job_id, "queued")
    # A bound from below, which a slow machine cannot break.
    assert time.monotonic() - back_at > lease_s / 2
    assert len(items(server, "/jobs")) == 1


def test_a_full_disk_refuses_a_report_that_is_accepted_once_there_is_room(server):
    job_id = submit(server)
    worker = StandIn(server).join()
    worker.claim()
    room = {"pages": 1}

    @event.listens_for(server.database.engine, "checkout")
    def limit_growth(connection, *_):
        # SQLite raises the same SQLITE_FULL at this limit as when the disk is full.
        connection.execute(f"PRAGMA max_page_count = {room['pages']}")

    result = {"kernel": "tuned", "value": 1, "unit": "s", "samples": list(range(1, 20_000))}
    run = {"testbed": "a", "results": [result]}
    large = GEMV | {"testbeds": [f"{number:0200}" for number in range(100)]}
    assert (worker.report(run), server.api.post("/jobs", json=large).status_code) == (503, 503)
    assert [each["status"] for each in items(server, "/jobs")] == ["running"]
    assert items(server, "/runs") == []
    room["pages"] = 10**6
    assert worker.report(run) == 204
    assert job(server, job_id)["status"] == "succeeded"


def test_a_token_speaks_only_for_its_own_workers_and_their_tasks(server):
    job_id = submit(server)
    holder = StandIn(server, token=server.new_token("worker")).join()
    holder.claim()
    other = StandIn(server, "b", token=server.new_token("worker")).join()
    other.task_id, other.lease = holder.task_id, holder.lease
    assert (other.heartbeat(), other.report()) == (409, 409)
    assert other.http.post("/workers", json=holder.registration).status_code == 403
    assert other.http.delete(f"/workers/{holder.id}").status_code == 403
    assert other.http.post(f"/workers/{holder.id}/claim", json={"lease": "x"}).status_code == 403
    holder.lease = "a guess"
    assert holder.report() == 409
    assert job(server, job_id)["status"] == "running"
