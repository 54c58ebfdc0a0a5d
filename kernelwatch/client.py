"""The client that scripts and the command line share."""

import os
import time
import uuid
from collections.abc import Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.local_server import local_address, local_admin_token
from kernelwatch.replies import read_reply
from kernelwatch.transport import LOOPBACK_HOSTS, Body, Transport, parse_address
from kernelwatch.wire.jobs import Job
from kernelwatch.wire.posted import PostedRun
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Run
from kernelwatch.wire.series import History, Series
from kernelwatch.wire.stored import StoredResult, StoredRun

_LONG_POLL_S = 25.0

_Model = TypeVar("_Model", bound=BaseModel)
_Item = TypeVar("_Item")


class _Page(BaseModel, Generic[_Item]):
    items: list[_Item]
    next: str | None = None


class Client:
    """A connection to a server. Every failure is a `KernelwatchError`.

    `server` and `token` default to KERNELWATCH_SERVER and KERNELWATCH_TOKEN, and then to the server
    that this user runs on this machine. A request that fails in passing is retried for `retry_s`.
    """

    def __init__(
        self, server: str | None = None, token: str | None = None, *, retry_s: float = 30
    ) -> None:
        self._transport = Transport(*_locate(server, token), retry_s)
        self.server = self._transport.server

    def submit(self, request: JobRequest | Mapping[str, Any]) -> Job:
        """Queue a job, as `{"operation": "gemv"}`. Retries never queue it twice."""
        body = _parsed(JobRequest, request)
        reply = self.request("POST", "/jobs", body, idempotency_key=uuid.uuid4().hex)
        return read_reply(Job, reply)

    def job(self, job_id: int) -> Job:
        return read_reply(Job, self.request("GET", f"/jobs/{job_id}"))

    def follow(self, job_id: int, *, timeout_s: float | None = None) -> Iterator[Job]:
        """The job as it is now, then each time that it changes, until it has finished."""
        give_up_at = time.monotonic() + (float("inf") if timeout_s is None else timeout_s)
        job = self.job(job_id)
        yield job
        while not job.finished:
            left_s = give_up_at - time.monotonic()
            if left_s <= 0:
                reason = f": {job.waiting_reason}" if job.waiting_reason else ""
                raise KernelwatchError(
                    f"job {job_id} is still {job.status} after {timeout_s:g} s{reason}"
                )
            seen = job.version
            params = {"after": seen, "wait_s": min(left_s, _LONG_POLL_S)}
            reply = self.request("GET", f"/jobs/{job_id}", params=params)
            job = read_reply(Job, reply)
            if job.version != seen:
                yield job

    def wait(self, job_id: int, *, timeout_s: float | None = None) -> Job:
        """The job once it has succeeded, failed or been cancelled."""
        return next(job for job in self.follow(job_id, timeout_s=timeout_s) if job.finished)

    def cancel(self, job_id: int) -> Job:
        reply = self.request("POST", f"/jobs/{job_id}/cancel", repeatable=True)
        return read_reply(Job, reply)

    def results(self, job_id: int) -> list[StoredResult]:
        return list(self._listed(_Page[StoredResult], f"/jobs/{job_id}/results", {}))

    def post_run(self, run: Run | Mapping[str, Any], *, idempotency_key: str | None = None) -> int:
        """Store a run and return its id. Retries never store it twice."""
        key = idempotency_key or uuid.uuid4().hex
        body = run if isinstance(run, Run) else _parsed(PostedRun, run)
        reply = self.request("POST", "/runs", body, idempotency_key=key)
        return read_reply(StoredRun, reply).id

    def series(self, **filters: str | bool) -> list[Series]:
        """The series that match, as `kernel="tuned", testbed="h100-a"`."""
        return list(self._listed(_Page[Series], "/series", filters))

    def history(self, series_id: int, **options: str | int) -> History:
        """A series' points as columns, oldest first."""
        return read_reply(
            History, self.request("GET", f"/series/{series_id}/history", params=options)
        )

    def items(self, path: str, **params: Any) -> Iterator[dict[str, Any]]:
        """Every item of a list route, fetched a page at a time."""
        return self._listed(_Page[dict[str, Any]], path, params)

    def request(
        self,
        method: str,
        path: str,
        body: Body = None,
        *,
        params: Mapping[str, Any] | None = None,
        idempotency_key: str | None = None,
        repeatable: bool | None = None,
        timeout_s: float = 60,
    ) -> httpx.Response:
        """Send one request to `path` under /api/v1, and return the reply if it is a success.

        A request that may have arrived is sent again only if it is `repeatable`: by default, one
        that is not a POST or that has an idempotency key.
        """
        request = self._transport.build(method, path, body, params, timeout_s)
        if idempotency_key is not None:
            request.headers["Idempotency-Key"] = idempotency_key
        if repeatable is None:
            repeatable = request.method != "POST" or idempotency_key is not None
        return self._transport.send(request, repeatable=repeatable)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _listed(
        self, kind: type[_Page[_Item]], path: str, params: Mapping[str, Any]
    ) -> Iterator[_Item]:
        while True:
            page = read_reply(kind, self.request("GET", path, params=params))
            yield from page.items
            if page.next is None:
                return
            params = {**params, "cursor": page.next}


def _locate(server: str | None, token: str | None) -> tuple[str, str | None]:
    server = server or os.environ.get("KERNELWATCH_SERVER")
    token = token or os.environ.get("KERNELWATCH_TOKEN")
    local = local_address()
    if local is not None and (not server or _same_server(server, local)):
        # The announced spelling: `localhost` may resolve to ::1, where anyone could listen.
        return local, token or local_admin_token()
    if not server:
        raise KernelwatchError(
            "no server is running here: start one with `kernelwatch serve`,"
            " or name one with --server or KERNELWATCH_SERVER"
        )
    return server, token


def _same_server(named: str, local: str) -> bool:
    asked, running = parse_address(named), parse_address(local)
    if asked.host == "localhost" and running.host in LOOPBACK_HOSTS:
        asked = asked.copy_with(host=running.host)
    return asked == running


def _parsed(model: type[_Model], value: _Model | Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidInputError(".".join(map(str, first["loc"])), first["msg"]) from None
