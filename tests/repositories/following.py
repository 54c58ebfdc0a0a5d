"""Follows a repository on a test's server, and stands in for its worker."""

from tests.support.programs import wait_until
from tests.support.stand_in import items

MANIFEST = {"kernelwatch.toml": '[[program]]\nname = "solve"\ncommand = "./solve"\n'}


def follow(server, remote, receiver=None, **options):
    if receiver:
        server.api.post("/channels", json={"name": "team", "url": receiver.url}).raise_for_status()
    body = {"url": remote.url, "poll_s": 0.1} | options
    return server.api.post("/repositories", json=body).raise_for_status().json()


def state(server):
    return server.api.get("/repositories/1").raise_for_status().json()


def pushed(server, remote, count=1, files=None, refspec="main"):
    """Returns the new commits, once the server has seen them."""
    shas = [remote.commit(f"Change {number}", files) for number in range(1, count + 1)]
    remote.push(refspec)
    if server:
        wait_until(lambda: state(server)["tip"] == shas[-1], "the poll")
    return shas


def queued(server):
    return [job["commit"]["sha"] for job in reversed(items(server, "/jobs"))]


def after_polls(server, count=2):
    for _ in range(count):
        last = state(server)["polled_at"]
        wait_until(lambda last=last: state(server)["polled_at"] != last, "a poll")


def work_until(worker, seconds_of, condition, **measure):
    """`seconds_of(sha)` has the time of each kernel at a commit."""

    def work():
        if worker.claim():
            head = worker.assignment["request"]
            results = [
                {
                    "operation": "solve",
                    "kernel": kernel,
                    "value": value,
                    "unit": "s",
                    "variant": name,
                }
                | measure
                for name, side in (("head", head), ("base", head["against"]))
                if side
                for kernel, value in seconds_of(side["commit"]["sha"]).items()
            ]
            assert worker.report({"testbed": "a", "method": "program", "results": results}) == 204
        return condition()

    wait_until(work, "the work", 200)
