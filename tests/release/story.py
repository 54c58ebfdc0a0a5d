"""A short life of an installation, lived over HTTP, that leaves a row in every table.

Its times are made up: the workers are stand-ins.
"""

import hashlib
import os
import tempfile
from pathlib import Path
from unittest import mock

from tests.alerts.watching import is_caught_up, sha, steady
from tests.programs.recordings import RUNS
from tests.release import HERE
from tests.repositories.following import MANIFEST, pushed, state, work_until
from tests.support.gemv_manifest import gemv_manifest
from tests.support.programs import wait_until
from tests.support.repositories import Remote
from tests.support.runs import get, history, post, result
from tests.support.stand_in import GEMV, StandIn, submit

# What a later version must still recognise. Frozen databases depend on these, so none may change.
TOKEN = "the-token-of-the-frozen-database"
SIGNING_SECRET = "the-secret-of-the-frozen-channel"
KEYED_RUN = {"testbed": "bench", "results": [result(3.5, "throughput", unit="GB/s")]}
KEY = {"Idempotency-Key": "build-7"}
FILE = {
    "content": "kernel,n,value,unit\nsoftmax,1024,41.5,us\nsoftmax,4096,160,us\n",
    "params": {"testbed": "archive", "project": "imported", "date": "2025-03-01T10:00:00Z"},
}
GEMV_RESULT = {"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512}, "unit": "s"}

_OF_A_PROGRAM = ("wall time", "GPU time", "GPU energy", "peak memory", "sgd_update")
_PROJECT = HERE / "project"
EVERY_KEY = {
    "manifest": (_PROJECT / "kernelwatch.toml").read_text(),
    "sources": {
        name: (_PROJECT / name).read_text()
        for name in ("kernels.cu", "include/tile.cuh", "lookup.py", "layers.py")
    },
}


def live(server, hook):
    """Returns the first webhook body of each event."""
    with mock.patch("kernelwatch_app.access.tokens.new_secret", return_value=TOKEN):
        _send(server, "POST /tokens", name="ci", role="submit")
    _send(server, "POST /session", token=TOKEN)
    _send(server, "POST /channels", name="hook", url=hook.url, secret=SIGNING_SECRET)
    hook.replies = [(410, {})]
    for _ in ("fails", "arrives"):
        _send(server, "POST /channels/1/test")
    _measure_a_slowdown(server)
    _post_and_correct(server)
    _fail_a_schedule(server)
    _follow_a_repository(server, hook)
    _fill_other_projects(server, hook)
    submit(server, EVERY_KEY, project="every-key", priority="low")
    submit(server, testbeds=["h100"])
    _lose_a_board(server, hook)
    _settle(server)
    return {body["event"]: body for body in reversed(hook.alerts())}


def _send(server, route, **body):
    return server.api.request(*route.split(), json=body or None).raise_for_status()


def _commit(number, **more):
    made = {"sha": sha(number), "branch": "main", "time": f"2025-03-01T10:{number:02}:00Z"}
    return made | {"subject": f"Commit {number}"} | more


def _settle(server):
    wait_until(lambda: is_caught_up(server), "detection")
    wait_until(lambda: not get(server, "/deliveries", state="pending")["items"], "the outbox")


def _measure_a_slowdown(server):
    worker = StandIn(server, "h100", labels={"site": "lab"}).join()
    jitter = iter(steady(99, 1.0, noise=0.001))

    def work():
        if worker.claim() is None:
            return
        request = worker.assignment["request"]
        variants = {"head": request, "base": request["against"]}
        results = [
            _measured(name, variant["sources"]["k.cu"], next(jitter))
            for name, variant in variants.items()
            if variant
        ]
        run = {"testbed": "h100", "method": "stand-in", "environment": {"driver": "580"}}
        ceilings = {"read_gb_per_s": 3000, "copy_gb_per_s": 2800, "peak_gflops": {"f32": 50_000}}
        assert worker.report(run | {"results": results, "ceilings": ceilings}, log="Done.") == 204

    for number, cost in enumerate([1.0] * 5 + [1.2]):
        code = {"manifest": gemv_manifest((512, 512)), "sources": {"k.cu": f"// cost\n{cost}\n"}}
        submit(server, code, commit=_commit(number, main_branch="main"))
        work()
    wait_until(lambda: work() or is_caught_up(server), "the confirmation")
    _send(server, "PATCH /regressions/1", state="acknowledged", note="Looking into it.")
    worker.leave()


def _measured(variant, source, jitter):
    value = 6e-6 * jitter * float(source.split()[-1])
    digest = hashlib.sha256(source.encode()).hexdigest()
    launch = {"entry": "gemv", "grid": [2, 1, 1], "block": [256, 1, 1], "limiter": "warps"}
    launch |= {"shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1}
    return GEMV_RESULT | {
        "variant": variant,
        "status": "ok",
        "value": value,
        "samples": steady(12, value, noise=0.003),
        "timing": {"uncertainty": 0.002, "first_call_s": 0.01},
        "accuracy": {"error": 1e-7, "tolerance": 1e-5},
        "conditions": {"clock_mhz": 1980, "throttle_reasons": []},
        "launches": [launch | {"registers": 32 if source.endswith("1.0\n") else 64}],
        "build": {"source": "k.cu", "files": {"k.cu": digest}, "source_hash": digest},
        "findings": [{"kind": "small_grid", "message": "Two blocks.", "next_step": "Use more."}],
    }


def _post_and_correct(server):
    for number, value in enumerate([2e-3, 2.001e-3, None, 2.002e-3]):
        timed = [result(value, "reduce"), result(1e-3, "cublas"), result(5e-3, "old-name")]
        post(server, *timed, commit=_commit(number), environment={"cuda": f"13.{number // 2}"})
        _settle(server)
    post(server, result(1.9e-3, "reduce"), commit=_commit(9, branch="faster", dirty=True))
    server.api.post("/runs", json=KEYED_RUN, headers=KEY).raise_for_status()
    server.api.post("/imports", **FILE).raise_for_status()
    _send(server, "POST /kernels/rename", kernel="old-name", to="new-name")
    renamed = history(server, "new-name")
    first = renamed["result_ids"][0]
    _send(server, f"PUT /results/{first}/exclusion", reason="A hot room.")
    _send(server, f"POST /series/{renamed['series_id']}/notes", text="Café ☕", result_id=first)
    _send(server, "POST /rules", kernel="new-*", least_effect=0.05, note="Noisy.")
    _send(server, "PATCH /projects/default", commit_url="https://git.example.com/commit/{sha}")


def _fail_a_schedule(server):
    _send(server, "POST /schedules", name="nightly", cron="0 3 * * *", job=GEMV, enabled=False)
    worker = StandIn(server, "h100").join()
    for outcome in ({"run": None, "error": "the disk is full"}, {}):
        _send(server, "POST /schedules/1/run")
        worker.claim()
        assert worker.report(**outcome) == 204
        wait_until(
            lambda: bool(get(server, "/schedules")["items"][0]["error"]) == bool(outcome),  # noqa: B023
            "the schedule",
        )
    worker.leave()


def _follow_a_repository(server, hook):
    """It ends paused, so that no server polls it from a frozen database."""
    url = "/srv/git/solver.git"
    with tempfile.TemporaryDirectory() as scratch:
        remote = Remote(Path(scratch, "solver"))
        alias = {"COUNT": "1", "KEY_0": f"url.{remote.url}.insteadOf", "VALUE_0": url}
        with mock.patch.dict(os.environ, {f"GIT_CONFIG_{k}": v for k, v in alias.items()}):
            pushed(None, remote, 3, MANIFEST)
            _send(server, "POST /repositories", url=url, project="solver", poll_s=0.1)
            wait_until(lambda: state(server)["tip"], "the first poll")
            shas = pushed(server, remote, 2)
            worker = StandIn(server, "builder", allow_host_code=True).join()

            def seconds_of(sha):
                return {"k": 1.2 if sha in shas else 1}

            def is_told():
                told = hook.alerts("regression.opened")
                return any(each["regression"]["project"] == "solver" for each in told)

            work_until(worker, seconds_of, is_told)
            remote.git("reset", "--quiet", "--hard", shas[0])
            remote.push()
            wait_until(lambda: hook.alerts("repository.rewritten"), "the force-push")
            _send(server, "PATCH /repositories/1", enabled=False)
            work_until(
                worker, seconds_of, lambda: not get(server, "/jobs", status="queued")["items"]
            )
            worker.leave()


def _fill_other_projects(server, hook):
    """A traced program, a merge, a saved mapping and a card that is unfit."""
    traced = RUNS["unchanged"][0]
    kept = [each for each in traced["results"] if each["kernel"] in _OF_A_PROGRAM]
    _send(server, "POST /runs", **traced | {"project": "model", "results": kept})

    for kernel in ("before", "after"):
        _send(server, "POST /runs", testbed="bench", project="merged", results=[result(1, kernel)])
    ids = {each["kernel"]: each["id"] for each in get(server, "/series", project="merged")["items"]}
    _send(server, f"POST /series/{ids['before']}/merge", into=ids["after"])

    options = FILE["params"] | {"column": "step_s=value:steps/s", "save_mapping": True}
    server.api.post("/imports", content="kernel,step_s\nk,2\n", params=options).raise_for_status()

    held = {"clock_mhz": 345, "max_clock_mhz": 1980, "throttle_reasons": ["power_cap"]}
    slowed = [result(1, "held", conditions=held)]
    _send(server, "POST /runs", testbed="capped", project="capped", results=slowed)
    wait_until(lambda: hook.alerts("testbed.unfit"), "the unfit card")


def _lose_a_board(server, hook):
    """Only now is the lease short, so that no task above can lose its own."""
    server.stop()
    server.options["lease_seconds"] = 0.4
    server.start()
    for mode in ("15W", "MAXN"):
        device = {"model": "Orin", "uuid": "orin", "sm": 87, "power_mode": mode}
        board = StandIn(server, f"orin-{mode}".lower(), device=device).join()
    wait_until(lambda: hook.alerts("worker.silent"), "the silence")
    board.leave()
