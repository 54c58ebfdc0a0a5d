"""One of everything, each with the id 1, for tests that walk the whole API."""

import hashlib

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


def fill(server):
    """Fills `server.project`, whose name is in all that it holds. Returns each path parameter."""
    project = server.project

    def create(path, **body):
        server.api.post(path, json=body).raise_for_status()

    server.new_token("read")
    create("/channels", name=project, url=f"{server.url}/nowhere")
    for n, value in enumerate([1.0] * 12 + [2.0] * 6):
        made = commit(f"{n:07}", branch="main", subject=project)
        timed = result(value + n % 3 / 1000, project, operation=project, samples=[value])
        run = post(server, timed, result(1, "other"), commit=made, environment={"host": project})
    post(server, result(1, project), commit=commit("fffffff", branch=f"{project}-branch"))
    wait_until(lambda: get(server, "/regressions")["items"], "a regression")
    create("/series/1/notes", text=project)
    create("/rules", project=project, kernel="none", least_effect=0.5)
    create("/schedules", name=project, cron="0 0 29 2 *", job={**GEMV, "project": project})
    source = KERNEL.format(project=project)
    manifest = {"manifest": MANIFEST.format(project=project), "sources": {"k.py": source}}
    submit(server, manifest, project=project)
    worker = StandIn(server, allow_host_code=True).join()
    assert worker.claim(lease="the-lease") == 1
    return {
        "name": project,
        "worker_id": worker.id,
        "source_hash": hashlib.sha256(source.encode()).hexdigest(),
        "environment_hash": run["environment_hash"],
    }
