"""Heartbeats, which renew a task's lease, report its progress, and detect that it was revoked."""

import logging
import threading
from typing import Self

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError, RefusedError
from kernelwatch.wire.workers import Heartbeat, Progress

log = logging.getLogger(__name__)

_TEXT_CHARACTERS = 20_000
_MIN_HEARTBEAT_S = 0.25
_TIMEOUT_S = 10


def storable_tail(text: str) -> str:
    """The end of `text`, without the NULs and lone surrogates that the server cannot store."""
    return text[-_TEXT_CHARACTERS:].replace("\0", "?").encode(errors="replace").decode()


def is_revocation(error: KernelwatchError) -> bool:
    """Whether the answer to a heartbeat means that the task is no longer this worker's."""
    return isinstance(error, RefusedError) and error.reached_api and error.status in (404, 409)


class Lease:
    def __init__(self, client: Client, task_id: int, secret: str, heartbeat_s: float) -> None:
        self.task_id = task_id
        self.secret = secret
        self.log = ""
        self.lost = threading.Event()
        """Set when the task was cancelled, reassigned or abandoned."""
        self._client = client
        self._heartbeat_s = heartbeat_s
        self._progress = Progress()
        self._has_progress = threading.Event()
        self._ended = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._keep_alive, name="heartbeat", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._has_progress.set()

    @property
    def is_beating(self) -> bool:
        return not (self._ended.is_set() or self.lost.is_set())

    def note_progress(self, progress: Progress) -> None:
        self._progress = progress
        self._has_progress.set()

    def note_line(self, line: str) -> None:
        self.log = storable_tail(self.log + line.removesuffix("\n") + "\n")

    def _keep_alive(self) -> None:
        pause_s = min(_MIN_HEARTBEAT_S, self._heartbeat_s)
        while not self._ended.wait(pause_s):
            self._has_progress.wait(self._heartbeat_s - pause_s)
            self._has_progress.clear()
            if self._ended.is_set():
                return
            beat = Heartbeat(lease=self.secret, progress=self._progress, log=self.log)
            try:
                path = f"/tasks/{self.task_id}/heartbeat"
                self._client.request("POST", path, beat, timeout_s=_TIMEOUT_S)
            except KernelwatchError as error:
                if is_revocation(error):
                    self.lost.set()
                    return
                # Keep going: even an expired lease is valid until another worker claims the task.
                log.debug("a heartbeat of task %d failed: %s", self.task_id, error)
