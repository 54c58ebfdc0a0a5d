"""Histories with known slowdowns are measured through a storm, and then the books are checked."""

import json
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random

import psycopg

from tests.faults.followed import Followed
from tests.faults.installation import Installation
from tests.faults.storm import KINDS, Storm, draw_faults
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources

COMMITS = 20
_FIRST_SLOW = 12
_STEADY_EVERY = 3
_LEASE_S = 2
_WORKERS = 4
_MAX_BEHIND = 24
_PATIENCE_S = 240
_PROJECTS_TO_A_REPOSITORY = 100
# A long run uses up the testbed's confirmations, and a slowdown then takes several runs to show.
_RUNS_TO_HEAR = 6


def run_scenario(folder, *, seed, projects, rounds, gap_s):
    """Each project has `COMMITS` jobs. Raises if a promise is broken, or returns what happened."""
    random = Random(seed)
    requests = [each for number in range(projects) for each in _history(number, random)]
    faults = draw_faults(random, rounds)
    with Installation(folder, _WORKERS, _LEASE_S) as site:
        orders = {"kill_worker": True, "trace": str(folder / "killed")}
        killer = _submit(site, "killer", _request("killer", orders, testbeds=["card=0"]))
        _cut_off_two_workers(site)
        # Each gets a push in each round.
        followed = [
            Followed(site, f"r{number}", slow_push=random.randrange(max(rounds - _RUNS_TO_HEAR, 1)))
            for number in range(1 + projects // _PROJECTS_TO_A_REPOSITORY)
        ]
        for each in followed:
            each.wait_for_poll()
        job_ids = _submit_through(site, requests, followed, faults, gap_s)
        for each in followed:
            each.wait_for_poll()
        _settle(site)
        again = [_retry_exhausted(site, job_id) for job_id in job_ids]
        _settle(site)

        killed = site.job(killer)
        assert (killed["status"], killed["tasks"][0]["attempts"]) == ("failed", 3), killed
        assert 1 <= len((folder / "killed").read_text().split()) <= 3
        figures = _check_runs(site, job_ids, again) | _check_alerts(site, projects, followed)
        for path in [part.log_path for part in (*site.apps, *site.workers)]:
            log = path.read_text()
            # An app that starts while Postgres is down rightly refuses, and is started again.
            refusals = log.count("KernelwatchError: cannot use postgresql")
            assert log.count("Traceback") == refusals, f"{path} has a traceback"
        return {
            "jobs": len(job_ids),
            "faults": len(faults),
            **figures,
            "requests answered 503": site.refusals["503"],
            "requests not answered": site.refusals["no answer"],
        }


def _request(project, orders, **options):
    source = f"#{json.dumps(orders)}\n{gemv_sources()['k.py']}"
    return {"manifest": MANIFEST, "sources": {"k.py": source}, "project": project, **options}


def _is_steady(number):
    return number % _STEADY_EVERY == _STEADY_EVERY - 1


def _history(number, random):
    start = datetime.now(UTC) - timedelta(hours=1)
    for place in range(COMMITS):
        slow = place >= _FIRST_SLOW and not _is_steady(number)
        orders = {
            "value_s": 1.5e-3 if slow else 1e-3,
            "seed": random.random(),
            "sleep_s": random.uniform(0, 0.6),
        }
        at = (start + timedelta(minutes=place)).isoformat()
        commit = {"sha": f"{number:04x}{place:04x}", "branch": "main", "time": at}
        yield _request(f"p{number}", orders, commit=commit)


def _submit(site, key, request):
    return site.call("POST", "/jobs", json=request, headers={"Idempotency-Key": str(key)})["id"]


def _cut_off_two_workers(site):
    """Both are frozen in mid-job. One task is taken over, and the other waits for its worker."""
    release = site.folder / "release"
    job_ids, frozen = [], []
    for name, cards in {"alone": ["card=1"], "shared": ["card=2", "card=3"]}.items():
        trace = site.folder / name
        trace.touch()
        orders = {"trace": str(trace), "until": str(release)}
        job_ids.append(_submit(site, name, _request(name, orders, testbeds=cards)))
        pid = int(wait_until(trace.read_text, "the job to start").split()[0])
        frozen += [worker for worker in site.workers if worker.process.pid == pid]
        frozen[-1].freeze()
    alone, shared = job_ids
    release.touch()
    wait_until(lambda: site.job(shared)["status"] == "succeeded", "the take-over")
    wait_until(lambda: site.job(alone)["status"] == "queued", "the lease to run out")
    for worker in frozen:
        worker.thaw()
    wait_until(lambda: site.job(alone)["status"] == "succeeded", "the late report")
    assert site.job(alone)["tasks"][0]["attempts"] == 1
    assert site.job(shared)["tasks"][0]["attempts"] > 1


def _submit_through(site, requests, followed, faults, gap_s):
    """A batch of jobs goes in shortly before each fault, so that it meets work in progress."""
    storm, submissions, healings = Storm(site), [], []
    with ThreadPoolExecutor(4) as submitters, ThreadPoolExecutor(3) as saboteurs:
        for number, fault in enumerate(faults, start=1):
            # On a slow machine the faults would otherwise be over with most jobs still queued.
            if len(submissions) > _MAX_BEHIND:
                _wait_for_end(site, submissions[-_MAX_BEHIND].result())
            for key in range(len(submissions), number * len(requests) // len(faults)):
                submissions.append(submitters.submit(_submit, site, key, requests[key]))
            for each in followed if number % len(KINDS) == 1 else ():
                each.push()
            time.sleep(gap_s / 2)
            healings.append(saboteurs.submit(storm.inflict, fault))
            time.sleep(gap_s / 2)
    for healing in healings:
        healing.result()
    return [submission.result() for submission in submissions]


def _wait_for_end(site, job_id):
    path, params = f"/jobs/{job_id}", {"wait_s": 2}
    wait_until(lambda: site.call("GET", path, params=params)["finished_at"], path, _PATIENCE_S)


def _settle(site):
    """Wait until no job and no alert is left, for as long as their number keeps changing."""

    def left():
        params = {"status": ["queued", "running"], "limit": 1000}
        jobs = site.call("GET", "/jobs", params=params)["items"]
        time.sleep(0.3)
        return len(jobs) + sum(site.call("GET", "/detection").values())

    while before := left():
        wait_until(lambda: left() != before, f"{before} jobs or alerts", _PATIENCE_S)


def _retry_exhausted(site, job_id):
    """A job whose worker was hit in all three attempts fails, and must say so."""
    job = site.job(job_id)
    if job["status"] == "succeeded":
        return job_id
    assert job["tasks"][0]["attempts"] == 3, job
    assert "silent" in job["error"], job
    return site.call("POST", f"/jobs/{job_id}/retry", headers={"Idempotency-Key": "again"})["id"]


def _check_runs(site, job_ids, last_ids):
    with psycopg.connect(site.database_url) as database:
        tasks = database.execute(
            "SELECT jobs.id, project, purpose, tasks.status, attempts, notes, log,"
            " (SELECT count(*) FROM runs WHERE job_id = jobs.id),"
            " (SELECT count(*) FROM results WHERE run_id = tasks.run_id)"
            " FROM jobs JOIN tasks ON job_id = jobs.id"
        ).fetchall()
        twice = database.execute(
            "SELECT sha FROM runs JOIN projects ON projects.id = project_id WHERE purpose = 'track'"
            " AND name LIKE 'r%' GROUP BY name, sha HAVING count(*) > 1"
        ).fetchall()
    assert not twice, "a followed commit was measured twice"
    seen, stored = Counter(), set()
    for job_id, project, purpose, status, attempts, notes, log, runs, results in tasks:
        variants = 2 if purpose == "confirm" else 1
        delivered = status == "succeeded" or "results are kept" in notes
        if project.startswith("r"):
            assert (runs, results > 0) == (delivered, delivered), job_id
            seen["jobs of followed repositories, each a real build and run"] += 1
            continue
        assert (runs, results) == ((1, variants) if delivered else (0, 0)), job_id
        if purpose == "track" and project.startswith("p"):
            stored.add(job_id)
            assert (status == "succeeded") == (job_id in last_ids), job_id
            seen["jobs that used up three attempts, and were retried"] += status != "succeeded"
            seen["tasks taken over"] += attempts > 1
            seen["tasks delivered after their lease ran out"] += attempts == 1 and "silent" in notes
            seen["tasks woken through Redis"] += "on Redis" in log
            seen["tasks found by polling"] += "by polling" in log
    assert len(set(job_ids)) == len(job_ids)
    assert stored == {*job_ids, *last_ids}, "a job was lost, or stored twice"
    return dict(seen)


def _check_alerts(site, projects, followed):
    regressions = site.call("GET", "/regressions", params={"limit": 1000})["items"]
    found = sorted((each["project"], each["range"]["bad"]["sha"]) for each in regressions)
    slowed = [(f"p{n}", f"{n:04x}{_FIRST_SLOW:04x}") for n in range(projects) if not _is_steady(n)]
    slowed += [(each.project, each.slow_sha) for each in followed]
    assert found == sorted(slowed), set(found) ^ set(slowed)

    delivery_ids = defaultdict(list)
    for request in site.webhook.requests:
        if (body := json.loads(request.body))["event"] == "regression.opened":
            delivery_ids[body["regression"]["id"]].append(request.headers["webhook-id"])
    distinct = {regression: len(set(ids)) for regression, ids in delivery_ids.items()}
    assert distinct == {each["id"]: 1 for each in regressions}, "an alert is missing or doubled"
    return {
        "slowdowns planted": len(slowed),
        "regressions stored": len(regressions),
        "alerts received": len(delivery_ids),
        "alerts repeated under the same id": sum(len(ids) - 1 for ids in delivery_ids.values()),
    }
