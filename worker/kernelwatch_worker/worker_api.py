"""The worker's calls to the server: register, poll for work, claim a task, and leave."""

import logging
import secrets
import socket
import uuid
from importlib.metadata import version
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError, RefusedError, UnreachableError
from kernelwatch.wire.devices import Device
from kernelwatch.wire.workers import PROTOCOL, Claim, Poll, Registration, Waiting, Welcome
from kernelwatch_worker.devices.discovery import default_testbed
from kernelwatch_worker.devices.state import environment_of
from kernelwatch_worker.options import WorkerOptions

log = logging.getLogger(__name__)

_TIMEOUT_S = 10
_MAX_HEARTBEAT_S = 2.0

_Reply = TypeVar("_Reply", bound=BaseModel)


class WorkerRejectedError(KernelwatchError):
    """The server rejected this worker permanently, so retrying is pointless."""


class WorkerApi:
    welcome: Welcome
    registration: Registration

    def __init__(self, client: Client, options: WorkerOptions) -> None:
        self._client = client
        self._options = options
        self._id = uuid.uuid4().hex
        self._unanswered_lease: str | None = None

    @property
    def heartbeat_s(self) -> float:
        """At most a sixth of the lease. A cancelled job is noticed within one heartbeat."""
        return min(self.welcome.lease_s / 6, _MAX_HEARTBEAT_S)

    @property
    def has_unanswered_claim(self) -> bool:
        return self._unanswered_lease is not None

    def register(self, device: Device, problem: str | None) -> None:
        registration = Registration(
            id=self._id,
            protocol=PROTOCOL,
            version=version("kernelwatch"),
            host=socket.gethostname() or "unknown",
            device=device,
            testbed=self._options.testbed or default_testbed(device),
            pooled=self._options.testbed is not None,
            labels=dict(self._options.labels),
            allow_host_code=self._options.allow_host_code,
            environment=environment_of(device),
            problem=problem,
        )
        try:
            reply = self._client.request("POST", "/workers", registration, timeout_s=_TIMEOUT_S)
        except RefusedError as refusal:
            if refusal.reached_api and refusal.status < 500 and refusal.status not in (408, 429):
                raise WorkerRejectedError(f"the server refused this worker: {refusal}") from None
            raise
        self.welcome = self._read(Welcome, reply)
        self.registration = registration

    def poll(self, wait_s: float) -> int | None:
        """The id of a task that this worker could claim."""
        reply = self._call("poll", Poll(wait_s=wait_s), wait_s + _TIMEOUT_S)
        return self._read(Waiting, reply).task_id

    def claim(self) -> tuple[str, bytes] | None:
        """The lease and the assignment's JSON, or None if there is no task.

        A claim may succeed while its reply is lost, so retries reuse the lease until one is
        answered.
        """
        lease = self._unanswered_lease = self._unanswered_lease or secrets.token_hex(16)
        reply = self._call("claim", Claim(lease=lease), 3 * _TIMEOUT_S)
        self._unanswered_lease = None
        return None if reply.status_code == httpx.codes.NO_CONTENT else (lease, reply.content)

    def leave(self) -> None:
        """Deregisters, so that the server does not treat this worker as lost."""
        try:
            self._client.request("DELETE", f"/workers/{self._id}", timeout_s=3)
        except KernelwatchError as error:
            log.warning("could not tell the server that this worker is leaving: %s", error)

    def _read(self, kind: type[_Reply], reply: httpx.Response) -> _Reply:
        try:
            return kind.model_validate_json(reply.content)
        except ValidationError:
            # A wrong address, or the sign-in page of a Wi-Fi network.
            raise UnreachableError(
                f"what answers at {self._client.server} is not Kernelwatch"
            ) from None

    def _call(self, action: str, body: BaseModel, timeout_s: float) -> httpx.Response:
        path = f"/workers/{self._id}/{action}"
        try:
            return self._client.request("POST", path, body, timeout_s=timeout_s)
        except RefusedError as refusal:
            if refusal.status not in (401, 403, 404):
                raise
        # The server may have forgotten this worker. If it rejects it instead, this raises.
        self.register(self.registration.device, self.registration.problem)
        return self._client.request("POST", path, body, timeout_s=timeout_s)
