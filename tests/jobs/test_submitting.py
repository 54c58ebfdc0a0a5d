from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlmodel import func, select

from kernelwatch_app.jobs.queue.stored_requests import variant_of_run
from kernelwatch_app.results.tables import SourceRow
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.stand_in import GEMV, RUN, StandIn, items, job, submit

CPU = {"backend": "cpu", "model": "a CPU", "sm": None}
OWN_KERNEL = {"manifest": MANIFEST, "sources": gemv_sources()}
COMMIT = {"sha": "9f2c1e7", "branch": "main", "time": "2026-03-01T09:58:00Z"}


def test_a_job_goes_from_queued_to_results_that_the_server_places(each_server):
    server = each_server
    reply = server.api.post("/jobs", json=GEMV | {"project": "blas", "commit": COMMIT})
    job_id = reply.json()["id"]
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    assert "kernelwatch worker" in reply.json()["waiting_reason"]

    worker = StandIn(server, "h100").join()
    assert worker.claim() == job_id
    progress = {"done": 1, "total": 2, "current": "tuned"}
    assert worker.heartbeat(progress=progress, log="compiling") == 204
    (task,) = job(server, job_id)["tasks"]
    assert (task["status"], task["progress"], task["log"]) == ("running", progress, "compiling")

    lies = {"project": "other", "commit": {"sha": "bad"}, "started_at": "1970-01-01T00:00:00Z"}
    assert worker.report(RUN | lies) == 204
    done = job(server, job_id)
    assert (done["status"], done["tasks"][0]["progress"]["done"]) == ("succeeded", 2)
    run = server.api.get(f"/runs/{done['tasks'][0]['run_id']}").json()
    assert (run["testbed"], run["project"], run["commit"]["sha"]) == ("h100", "blas", "9f2c1e7")
    assert run["started_at"] == task["started_at"]
    assert [result["value"] for result in items(server, f"/jobs/{job_id}/results")] == [1e-3]


def test_bad_requests_name_their_field_and_store_nothing(server):
    refused = {
        "operation": {"operation": "gemw"},
        "shapes.0": {"operation": "gemv", "shapes": [8]},
        "suite": {"suite": "nope"},
        "priorty": GEMV | {"priorty": "high"},
        "purpose": GEMV | {"against": GEMV, "purpose": "track"},
        "against.operation": GEMV | {"against": {"operation": "gemw"}},
        "shapes.0.m": {"operation": "gemv", "shapes": [{"m": -1, "n": 8}]},
        "shapes.1": {"operation": "gemv", "shapes": [{"m": 8, "n": 8}, {"m": 10**9, "n": 10**9}]},
        "commit.time": GEMV | {"commit": {"sha": "a", "time": "0001-01-01T00:00:00Z"}},
        "queue_s": GEMV | {"queue_s": 1e300},
    }
    for field, body in refused.items():
        reply = server.api.post("/jobs", json=body)
        assert (reply.status_code, reply.json()["field"]) == (422, field)
    not_a_number = '{"operation": "gemv", "shapes": [{"m": NaN, "n": 8}]}'
    for field, content in {"shapes.0.m": not_a_number, "body": '{"operation": '}.items():
        assert server.api.post("/jobs", content=content).json()["field"] == field
    assert server.api.post("/jobs", json=GEMV | {"purpose": "confirm"}).status_code == 422
    assert items(server, "/jobs") == []


def test_one_idempotency_key_makes_one_job_however_it_is_raced(each_server):
    def send(body):
        return each_server.api.post("/jobs", json=body, headers={"Idempotency-Key": "k"})

    with ThreadPoolExecutor(6) as pool:
        assert len({reply.json()["id"] for reply in pool.map(send, [GEMV] * 6)}) == 1
    assert send(GEMV | {"priority": "low"}).status_code == 409
    assert len(items(each_server, "/jobs")) == 1


def test_sources_are_kept_once_and_any_job_can_be_rebuilt(each_server):
    server = each_server
    base = {"manifest": MANIFEST, "sources": gemv_sources("x = x + 0"), "commit": COMMIT}
    first = submit(server, OWN_KERNEL, against=base)
    submit(server, OWN_KERNEL)
    worker = StandIn(server, device=CPU, allow_host_code=True).join()
    assert worker.work() == first
    assert worker.assignment["request"]["against"]["sources"] == base["sources"]
    assert server.api.get(f"/jobs/{first}/request").json() == worker.assignment["request"]
    assert (job(server, first)["purpose"], job(server, first)["title"]) == ("compare", "mine")
    assert items(server, "/series") == []

    run_id, posted_id = job(server, first)["tasks"][0]["run_id"], server.client().post_run(RUN)
    with server.database.reading() as session:
        assert session.exec(select(func.count()).select_from(SourceRow)).one() == 3
        assert variant_of_run(session, run_id).sources == OWN_KERNEL["sources"]
        assert variant_of_run(session, posted_id) is None


def test_cancelling_takes_a_task_from_its_worker_and_retrying_makes_a_new_job(each_server):
    server = each_server
    running, queued = submit(server), submit(server)
    worker = StandIn(server).join()
    worker.claim()
    assert server.api.post(f"/jobs/{running}/retry").status_code == 409
    for job_id in (running, queued, queued):
        assert server.api.post(f"/jobs/{job_id}/cancel").json()["status"] == "cancelled"
    assert (worker.heartbeat(), worker.report(), worker.claim()) == (409, 409, None)
    assert items(server, "/runs") == []

    again = server.api.post(f"/jobs/{running}/retry").json()["id"]
    assert worker.work() == again != running
    assert server.api.post(f"/jobs/{again}/cancel").json()["status"] == "succeeded"
    assert [each["id"] for each in items(server, "/jobs", status="cancelled")] == [queued, running]


def test_a_task_that_ends_early_fails_and_keeps_its_results(server):
    job_id = submit(server)
    worker = StandIn(server).join()
    worker.claim()
    assert worker.report(error="the GPU fell off the bus") == 204
    failed = job(server, job_id)
    assert (failed["status"], failed["error"]) == ("failed", "the GPU fell off the bus")
    assert len(items(server, f"/jobs/{job_id}/results")) == 1


def test_a_full_queue_refuses_new_jobs_but_not_a_repeat(start_server):
    server = start_server(max_queued_tasks=1)
    for _ in range(2):
        assert server.api.post("/jobs", json=GEMV, headers={"Idempotency-Key": "k"}).is_success
    refusal = server.api.post("/jobs", json=GEMV)
    assert refusal.status_code == 429
    assert "KERNELWATCH_MAX_QUEUED_TASKS" in refusal.json()["detail"]
    StandIn(server).join().claim()
    assert server.api.post("/jobs", json=GEMV).status_code == 202


def test_a_token_held_to_a_project_neither_sees_nor_touches_another(server):
    theirs = submit(server, project="theirs")
    held = server.http(server.new_token("submit", project="mine"))
    mine = held.post("/jobs", json=GEMV).json()
    assert mine["project"] == "mine"
    assert held.post("/jobs", json=GEMV | {"project": "theirs"}).status_code == 403
    assert [each["id"] for each in held.get("/jobs").json()["items"]] == [mine["id"]]
    for path in ("", "/results", "/request"):
        assert held.get(f"/jobs/{theirs}{path}").status_code == 404
    for action in ("cancel", "retry"):
        assert held.post(f"/jobs/{theirs}/{action}").status_code == 404

    worker = StandIn(server, token=server.new_token("worker", project="mine")).join()
    assert (worker.work(), worker.work()) == (mine["id"], None)
    assert "held to another project" in job(server, theirs)["waiting_reason"]


def test_a_token_held_to_comparing_cannot_write_or_stop_history(server):
    tracked = submit(server)
    held = server.http(server.new_token("submit", compare_only=True))
    assert held.post("/jobs", json=GEMV).status_code == 403
    assert held.post(f"/jobs/{tracked}/cancel").status_code == 403
    server.api.post(f"/jobs/{tracked}/cancel")
    assert held.post(f"/jobs/{tracked}/retry").status_code == 403
    comparing = held.post("/jobs", json=GEMV | {"against": GEMV}).json()["id"]
    assert held.post(f"/jobs/{comparing}/cancel").status_code == 200


@pytest.mark.parametrize("kind", ["operations", "suites"])
def test_all_that_the_catalogue_offers_can_be_submitted(server, kind):
    offered = server.api.get("/catalogue").json()[kind]
    assert offered
    for each in offered:
        submit(server, {kind.removesuffix("s"): each["name"]})
