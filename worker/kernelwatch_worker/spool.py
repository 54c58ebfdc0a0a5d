"""Reports are kept on disk until the server accepts them, so that no measurement is lost."""

import hashlib
import logging
import os
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError, RefusedError
from kernelwatch.wire.workers import Heartbeat, Progress, Report
from kernelwatch_worker.lease import is_revocation, storable_tail

log = logging.getLogger(__name__)

_SERVER_ERRORS_ALLOWED = 5
_REFUSED_REPORTS_KEPT = 100
_RETRYABLE_STATUSES = (401, 408, 429)


class Spool:
    def __init__(self, client: Client, data: Path, owner: str) -> None:
        """`owner` distinguishes workers that share a data folder, and must survive a restart."""
        key = hashlib.sha256(f"{client.server} {owner}".encode()).hexdigest()[:16]
        self._client = client
        self._folder = data / "spool" / key
        self._waiting: dict[int, Report] = {}
        self._server_errors: Counter[int] = Counter()
        for path in sorted(self._folder.glob("*.json")):
            try:
                self._waiting[int(path.stem)] = Report.model_validate_json(path.read_bytes())
            except (OSError, ValueError):
                log.warning("%s cannot be read; it is set aside", path)
                self._set_aside(path)

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def put(self, task_id: int, report: Report) -> None:
        self._waiting[task_id] = report
        draft = self._path(task_id).with_suffix(".part")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(report.model_dump_json().encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path(task_id))
        except OSError as error:
            log.warning("task %d: its report is held in memory only: %s", task_id, error)

    def deliver(self) -> None:
        """Sends every waiting report. Raises on a temporary failure, keeping those not yet sent."""
        while self._waiting:
            task_id, report = next(iter(self._waiting.items()))
            try:
                self._send(task_id, report)
            except RefusedError as refusal:
                self._handle(task_id, report, refusal)
            else:
                self._forget(task_id)
                with suppress(OSError):
                    self._path(task_id).unlink()

    def _send(self, task_id: int, report: Report) -> None:
        try:
            reply = self._client.request("POST", f"/tasks/{task_id}/report", report)
            # As from a Wi-Fi network's sign-in page.
            if reply.status_code != HTTPStatus.NO_CONTENT:
                stranger = f"what answers at {self._client.server} is not Kernelwatch"
                raise RefusedError(stranger, reply.status_code, reached_api=False)
        except RefusedError as refusal:
            if not refusal.reached_api:
                self._hold_task(task_id, report, refusal)
            raise

    def _hold_task(self, task_id: int, report: Report, obstacle: RefusedError) -> None:
        """A heartbeat is small, and may pass. It keeps the lease, and puts the cause in the log."""
        done = len(report.run.results) if report.run else 0
        beat = Heartbeat(
            lease=report.lease,
            progress=Progress(done=done, total=done),
            log=storable_tail(f"{report.log}The report cannot be delivered yet: {obstacle}\n"),
        )
        try:
            self._client.request("POST", f"/tasks/{task_id}/heartbeat", beat)
        except KernelwatchError as error:
            if is_revocation(error):
                raise

    def _handle(self, task_id: int, report: Report, refusal: RefusedError) -> None:
        if not refusal.reached_api or refusal.status in _RETRYABLE_STATUSES:
            raise refusal
        if refusal.status >= 500:
            self._server_errors[task_id] += 1
            if self._server_errors[task_id] < _SERVER_ERRORS_ALLOWED:
                raise refusal
        self._forget(task_id)
        kept = self._set_aside(self._path(task_id))
        log.warning("task %d: its report was refused (%s); it is in %s", task_id, refusal, kept)
        no_longer_ours = refusal.status in (403, 404) or refusal.field == "lease"
        if report.run is not None and not no_longer_ours:
            # Fail the task, or it would be measured again only to be refused again.
            why = storable_tail(f"the server refused the results: {refusal}")
            self.put(task_id, Report(lease=report.lease, error=why, log=report.log))

    def _forget(self, task_id: int) -> None:
        del self._waiting[task_id]
        del self._server_errors[task_id]

    def _path(self, task_id: int) -> Path:
        return self._folder / f"{task_id}.json"

    def _set_aside(self, path: Path) -> Path:
        refused = self._folder / "refused"
        with suppress(OSError):
            refused.mkdir(exist_ok=True)
            path.replace(refused / f"{path.stat().st_mtime_ns}-task-{path.name}")
            for old in sorted(refused.iterdir())[:-_REFUSED_REPORTS_KEPT]:
                old.unlink()
        return refused
