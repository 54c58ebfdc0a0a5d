"""One of everything, each with the id 1, for tests that walk the whole API."""

import hashlib
import re

from tests.support.programs import wait_until
from tests.support.runs import commit, get, post, result
from tests.support.stand_in import GEMV, StandIn, submit

KERNEL = "def gemv(A, x, out):\n    out[...] = A @ x  # {project}\n"
MANIFEST = """
[[kernel]]
name = "{project}"
kind = "python"
entry = "k.py:gemv"
operation = "gemv"
args = ["A", "x", "out"]
shapes = [{{ m = 8, n = 8 }}]
"""
PRIVATE = "confidential"
_UPLOAD = {
    "content": "kernel,value,unit\nk,1,s\n",
    "params": {"testbed": "bench", "project": PRIVATE},
}
_MAPPING = {"format": "csv", "columns": [{"heading": PRIVATE, "role": "value"}]}
# A valid request for the filled server, by the short name of its route.
REQUESTS = {
    "runs": {"json": {"testbed": "bench", "project": PRIVATE}},
    "jobs": {"json": {**GEMV, "project": PRIVATE}},
    "imports": _UPLOAD,
    "imports/preview": _UPLOAD,
    "import-mappings": {"json": {"project": PRIVATE, "mapping": _MAPPING}},
    "ladder": {"params": {"operation": "gemv", "testbed": "bench", "project": PRIVATE}},
    "compare": {"params": {"base": "run:1", "head": "run:18"}},
    "compare/kernels": {"params": {"base": "run:1", "head": "run:18"}},
    "compare.md": {"params": {"base": "run:1", "head": "run:18"}},
    "results/{}/exclusion": {"json": {"reason": "none"}},
    "series/{}": {"json": {"kernel": "renamed"}},
    "series/{}/notes": {"json": {"text": "hello"}},
    "regressions/{}": {"json": {"state": "noise"}},
    "regressions/triage": {"json": {"ids": [1], "state": "noise"}},
    "regressions/{}/split": {"json": {"change_ids": [1]}},
    "regressions/{}/merge": {"json": {"into": 2}},
    "rules": {"json": {"project": PRIVATE, "least_effect": 9}},
    "rules/{}": {"json": {"project": "mine", "least_effect": 9}},
    "schedules": {"json": {"name": "copy", "cron": "@daily", "job_id": 1}},
    "schedules/{}": {"json": {"enabled": False}},
    "workers/{}/claim": {"json": {"lease": "the-lease"}},
    "tasks/{}/heartbeat": {"json": {"lease": "the-lease"}},
    "tasks/{}/report": {"json": {"lease": "the-lease", "error": "forged"}},
    "channels": {"json": {"name": "another", "url": "https://receiver.invalid/"}},
    "kernels/rename": {"json": {"project": PRIVATE, "kernel": "other", "to": "another"}},
    "series/{}/merge": {"json": {"into": 2}},
}


def short_name(path):
    return re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1/"))


def fill(server):
    """Fills the project PRIVATE, whose name is in all that it holds. Returns path parameters."""
    project = server.project = PRIVATE

    def create(path, **body):
        server.api.post(path, json=body).raise_for_status()

    server.new_token("read")
    create("/channels", name=project, url=f"{server.url}/nowhere")
    for n, value in enumerate([1.0] * 12 + [2.0] * 6):
        made = commit(f"{n:07}", branch="main", subject=project)
        timed = result(value + n % 3 / 1000, project, operation=project, samples=[value])
        post(server, timed, result(1, "other"), commit=made, environment={"host": project})
    post(server, result(1, project), commit=commit("fffffff", branch=f"{project}-branch"))
    wait_until(lambda: get(server, "/regressions")["items"], "a regression")
    server.api.post("/imports", **_UPLOAD).raise_for_status()
    server.api.put("/import-mappings", **REQUESTS["import-mappings"]).raise_for_status()
    create("/series/1/notes", text=project)
    create("/rules", project=project, kernel="none", least_effect=0.5)
    create("/schedules", name=project, cron="0 0 29 2 *", job={**GEMV, "project": project})
    create("/repositories", url=f"/nowhere/{project}.git", project=project, enabled=False)
    source = KERNEL.format(project=project)
    manifest = {"manifest": MANIFEST.format(project=project), "sources": {"k.py": source}}
    submit(server, manifest, project=project)
    worker = StandIn(server, allow_host_code=True).join()
    assert worker.claim(lease="the-lease") == 1
    return {
        "name": project,
        "worker_id": worker.id,
        "source_hash": hashlib.sha256(source.encode()).hexdigest(),
    }
