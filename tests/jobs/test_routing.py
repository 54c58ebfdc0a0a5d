from kernelwatch.wire.requests import JobRequest
from kernelwatch_app.jobs.queue.submission import queue_job
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.stand_in import GEMV, RUN, StandIn, items, job, submit

ORIN = {"model": "Orin", "sm": 87, "uuid": "board-1"}
CPU = {"backend": "cpu", "model": "a CPU", "sm": None}


def reason(server, job_id):
    return job(server, job_id)["waiting_reason"]


def by_testbed(server, job_id):
    return {task["testbed"]: task["status"] for task in job(server, job_id)["tasks"]}


def test_a_job_goes_only_to_the_names_and_labels_that_it_asks_for(server):
    h100 = StandIn(server, "h100", labels={"site": "lab"}).join()
    orin = StandIn(server, "orin", device=ORIN, labels={"site": "lab"}).join()
    for testbeds, taker, other in [
        (["orin"], orin, h100),
        (["arch=sm_87"], orin, h100),
        (["nowhere", "model=H100"], h100, orin),
        (["site=lab,arch=sm_90"], h100, orin),
    ]:
        job_id = submit(server, testbeds=testbeds)
        assert (other.poll(), other.claim(), taker.work()) == (None, None, job_id)
    lost = submit(server, testbeds=["arch=sm_53"])
    assert reason(server, lost) == "no worker matches arch=sm_53; the known testbeds are h100, orin"


def test_a_person_passes_the_sweep_and_a_stuck_job_blocks_nobody(each_server):
    server = each_server
    worker = StandIn(server).join()
    stuck = submit(server, testbeds=["away"], priority="high")
    sweep = [submit(server, priority="low") for _ in range(2)]
    person, urgent = submit(server, testbeds=["a"]), submit(server, priority="high")
    order = [urgent, person, *sweep]
    places = [job(server, each)["tasks"][0]["queue_position"] for each in (stuck, *order)]
    assert places == [1, 1, 2, 3, 4]
    assert list(iter(worker.work, None)) == order


def test_an_offline_testbed_holds_up_no_other_and_fails_at_its_deadline(each_server):
    server = each_server
    here, away = StandIn(server, "here").join(), StandIn(server, "away").join()
    busy = StandIn(server, "busy").join()
    StandIn(server, "cpu", device=CPU).join()
    submit(server, testbeds=["busy"])
    busy.claim()
    away.leave()
    job_id = submit(server, placement="each", testbeds=["backend=cuda"], queue_s=1)
    assert here.work() == job_id
    assert len(items(server, f"/jobs/{job_id}/results")) == 1
    wait_until(lambda: by_testbed(server, job_id)["away"] == "failed", "the deadline")
    assert by_testbed(server, job_id) == {"away": "failed", "busy": "queued", "here": "succeeded"}
    assert reason(server, job_id) == "another job is running on busy"
    busy.report()
    assert busy.work() == job_id
    done = job(server, job_id)
    assert done["status"] == "failed"
    assert done["error"].endswith("the worker is offline on away")

    again = server.api.post(f"/jobs/{job_id}/retry").json()["id"]
    assert list(by_testbed(server, again)) == ["away"]


def test_each_waits_for_a_testbed_that_is_named_and_passes_over_a_retired_one(server):
    StandIn(server, "a").join()
    old = StandIn(server, "old").join()
    retire = f"/testbeds/{items(server, '/testbeds')[1]['id']}/retire"
    assert server.api.post(retire).status_code == 409
    old.leave()
    assert list(by_testbed(server, submit(server, placement="each"))) == ["a", "old"]
    assert server.api.post(retire).status_code == 204
    assert list(by_testbed(server, submit(server, placement="each"))) == ["a"]
    job_id = submit(server, placement="each", testbeds=["a", "new"], priority="high")
    assert StandIn(server, "new").join().work() == job_id
    assert by_testbed(server, job_id) == {"a": "queued", "new": "succeeded"}


def test_a_job_says_what_its_workers_lack(server):
    cpu = StandIn(server, "cpu", device=CPU).join()
    on_cuda = submit(server, kernels=["cublas"])
    host_code = submit(server, {"manifest": MANIFEST, "sources": gemv_sources()})
    assert cpu.claim() is None
    assert "needs a CUDA worker" in reason(server, on_cuda)
    assert "--allow-host-code" in reason(server, host_code)
    cpu.registration |= {"allow_host_code": True, "problem": "its self-test failed"}
    assert cpu.join().claim() is None
    assert reason(server, host_code) == "cpu takes no jobs for now: its self-test failed"
    cpu.registration["problem"] = None
    assert cpu.join().claim() == host_code


def test_a_pause_lets_the_task_finish_and_outlasts_a_restart(server):
    _, second = submit(server), submit(server)
    worker = StandIn(server).join()
    worker.claim()
    assert server.api.patch(f"/workers/{worker.id}", json={"paused": True}).json()["paused"]
    assert (worker.report(), worker.claim()) == (204, None)
    worker.leave()
    restarted = StandIn(server).join()
    assert restarted.claim() is None
    assert reason(server, second) == "the worker is paused on a"
    server.api.patch(f"/workers/{restarted.id}", json={"paused": False})
    assert restarted.claim() == second


def test_two_workers_on_one_gpu_take_turns(each_server):
    first, second = submit(each_server), submit(each_server)
    one = StandIn(each_server, "a", device={"uuid": "GPU-1"}).join()
    two = StandIn(each_server, "pool", device={"uuid": "GPU-1"}, pooled=True).join()
    assert (one.claim(), two.poll(), two.claim()) == (first, None, None)
    one.report()
    assert two.claim() == second


def test_a_pool_shares_its_work_and_refuses_another_model(server):
    cards = [StandIn(server, "pool", device={"uuid": u}, pooled=True).join() for u in "12"]
    jobs = [submit(server, placement="each") for _ in cards]
    assert [card.claim() for card in cards] == jobs
    refusal = StandIn(server, "pool", device={"model": "A100"}, pooled=True).register()
    assert refusal.status_code == 409
    assert "'H100'" in refusal.json()["detail"]


def test_a_worker_of_a_later_protocol_is_told_so_whatever_it_sends(server):
    refusal = server.api.post("/workers", json={"protocol": 99, "hardware": []})
    assert refusal.status_code == 409
    assert "upgrade Kernelwatch on the server" in refusal.json()["detail"]


def test_jobs_follow_a_gpu_into_another_power_mode_but_confirmations_do_not(server):
    StandIn(server, "orin-15w", device=ORIN | {"power_mode": "15W"}).join()
    waiting = submit(server, testbeds=["orin-15w"], placement="each")
    with server.database.writing() as session:
        request = JobRequest(**GEMV, testbeds=["orin-15w"])
        queue_job(session, request, submitted_by="test", purpose="confirm")
    rebooted = StandIn(server, "orin-maxn", device=ORIN | {"power_mode": "MAXN"}).join()
    later = submit(server, testbeds=["orin-15w"]), submit(server, placement="each")
    assert list(iter(rebooted.work, None)) == [waiting, *later]
    assert by_testbed(server, later[1]) == {"orin-maxn": "succeeded"}
    assert {run["testbed"] for run in items(server, "/runs")} == {"orin-maxn"}
    for testbed in items(server, "/testbeds"):
        assert "from power mode 15W to MAXN" in testbed["notice"]


def test_testbeds_show_their_state_environment_and_latest_ceilings(each_server):
    server = each_server
    worker = StandIn(server, environment={"driver": "580"}).join()

    def seen(*keys):
        return [items(server, "/testbeds")[0][key] for key in keys]

    job_id = submit(server)
    assert seen("state", "queued_tasks", "environment") == ["idle", 1, {"driver": "580"}]
    worker.claim()
    assert seen("online", "state", "queued_tasks") == [True, "busy", 0]
    assert seen("workers")[0][0]["job_id"] == job_id
    worker.report(RUN | {"ceilings": {"read_gb_per_s": 3000}})
    submit(server)
    worker.work(RUN | {"environment": {"cupy": "14"}})
    worker.leave()
    assert seen("state", "online", "environment") == ["offline", False, {"cupy": "14"}]
    assert seen("ceilings")[0]["read_gb_per_s"] == 3000

    server.client().post_run(RUN | {"testbed": "private"})
    held = server.http(server.new_token("read", project="other")).get("/testbeds").json()["items"]
    assert [(each["name"], each["environment"]) for each in held] == [("a", {"driver": "580"})]


def test_a_silent_worker_goes_offline_and_a_replaced_one_is_forgotten(start_server):
    server = start_server(lease_seconds=0.5)
    old, new = StandIn(server).join(), StandIn(server).join()
    wait_until(lambda: old.http.patch(f"/workers/{old.id}", json={"paused": False}).is_error)
    assert old.http.post(f"/workers/{old.id}/poll", json={}).status_code == 404
    wait_until(lambda: not items(server, "/testbeds")[0]["online"], "the worker to be offline")
    assert [each["id"] for each in items(server, "/testbeds")[0]["workers"]] == [new.id]
