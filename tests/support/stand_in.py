"""A worker that speaks the protocol one call at a time, and measures nothing."""

import uuid

from kernelwatch.wire.workers import PROTOCOL, Assignment

GEMV = {"operation": "gemv", "kernels": ["tuned"], "shapes": [{"m": 64, "n": 64}]}
RUN = {
    "testbed": "whatever the worker says",
    "method": "stand-in",
    "results": [{"operation": "gemv", "kernel": "tuned", "value": 1e-3, "unit": "s"}],
}


class StandIn:
    def __init__(self, server, testbed="a", *, token=None, device=None, **registration):
        self.http = server.http(token) if token else server.api
        self.id = uuid.uuid4().hex
        self.registration = {
            "id": self.id,
            "protocol": PROTOCOL,
            "version": "0",
            "host": "box",
            "testbed": testbed,
            "device": {"backend": "cuda", "model": "H100", "uuid": f"GPU-{testbed}", "sm": 90}
            | (device or {}),
            **registration,
        }
        self.lease = self.task_id = None

    def register(self):
        return self.http.post("/workers", json=self.registration)

    def join(self):
        self.welcome = self.register().raise_for_status().json()
        return self

    def poll(self, wait_s=0):
        reply = self.http.post(f"/workers/{self.id}/poll", json={"wait_s": wait_s})
        return reply.raise_for_status().json()["task_id"]

    def claim(self, lease=None):
        """The id of the job that it got, or None."""
        lease = lease or uuid.uuid4().hex
        reply = self.http.post(f"/workers/{self.id}/claim", json={"lease": lease})
        if reply.raise_for_status().status_code == 204:
            return None
        self.lease = lease
        self.assignment = Assignment.model_validate_json(reply.content).model_dump(mode="json")
        self.task_id = self.assignment["task_id"]
        return self.assignment["job_id"]

    def heartbeat(self, **body):
        return self._send("heartbeat", body)

    def report(self, run=RUN, **body):
        return self._send("report", {"run": run, **body})

    def work(self, run=RUN):
        """Claim and finish one task."""
        if (job_id := self.claim()) is not None:
            assert self.report(run) == 204
        return job_id

    def leave(self):
        self.http.delete(f"/workers/{self.id}").raise_for_status()

    def _send(self, action, body):
        path = f"/tasks/{self.task_id}/{action}"
        return self.http.post(path, json={"lease": self.lease, **body}).status_code


def submit(server, request=GEMV, **options):
    return server.api.post("/jobs", json=request | options).raise_for_status().json()["id"]


def job(server, job_id):
    return server.api.get(f"/jobs/{job_id}").raise_for_status().json()


def items(server, path, **params):
    return server.api.get(path, params=params).raise_for_status().json()["items"]
