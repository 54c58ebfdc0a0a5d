"""The task loop: lock the device, then claim, measure and report until no task is left."""

import json
import logging
import threading

from pydantic import ValidationError

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError
from kernelwatch.fitness import first_unfit
from kernelwatch.wire.workers import Assignment, Report
from kernelwatch_kernels.planning import requirements
from kernelwatch_worker import gpu_lock
from kernelwatch_worker.devices.discovery import refresh_device
from kernelwatch_worker.health import DeviceHealth
from kernelwatch_worker.lease import Lease, storable_tail
from kernelwatch_worker.measuring.supervisor import measure
from kernelwatch_worker.options import WorkerOptions
from kernelwatch_worker.spool import Spool
from kernelwatch_worker.worker_api import WorkerApi

log = logging.getLogger(__name__)

_DEVICE_FAULTS = ("crash", "timeout")


class TaskRunner:
    def __init__(self, client: Client, worker_api: WorkerApi, options: WorkerOptions) -> None:
        self.spool = Spool(client, options.data, f"{options.device.uuid} {options.testbed}")
        self.busy = threading.Lock()
        """Held from claiming a task until it is reported. A draining worker waits for it."""
        self.draining = False
        self._client = client
        self._api = worker_api
        self._options = options
        self._health = DeviceHealth(options)
        self._abandoning = False
        self._lease: Lease | None = None

    @property
    def holds_a_lease(self) -> bool:
        return self._lease is not None and self._lease.is_beating

    def has_pending_work(self) -> bool:
        """Whether the task loop must run even though the server offers no task."""
        known = self._api.registration
        return (
            not self.spool.is_empty
            or self._api.has_unanswered_claim
            or known.problem is not None
            or refresh_device(known.device) != known.device
        )

    def abandon(self) -> None:
        """Kill the child and report nothing, so that the task goes back to the queue."""
        self.draining = self._abandoning = True
        if lease := self._lease:
            lease.lost.set()

    def run_until_idle(self, woken_by: str) -> None:
        while not self.draining:
            with self.busy:
                self.spool.deliver()
            with gpu_lock.hold(self._options.device, on_wait=self._say_waiting):
                if not self._is_healthy():
                    return
                with self.busy:
                    claimed = None if self.draining else self._api.claim()
                    if claimed is None:
                        return
                    self._run(*claimed, woken_by)

    def _say_waiting(self) -> None:
        log.info("waiting for another Kernelwatch process to finish with the device")

    def _is_healthy(self) -> bool:
        known = self._api.registration
        device = refresh_device(known.device)
        problem = self._health.problem(device)
        if self.draining or (device, problem) == (known.device, known.problem):
            return problem is None
        self._api.register(device, problem)
        if device != known.device:
            log.warning("the power mode is now %s", device.power_mode or "the default")
        if problem:
            log.error("TAKING NO JOBS: %s", problem)
        elif known.problem:
            log.info("taking jobs again")
        return problem is None

    def _run(self, secret: str, assignment: bytes, woken_by: str) -> None:
        task_id = int(json.loads(assignment)["task_id"])
        known = self._api.registration
        log.info("task %d: started", task_id)
        with Lease(self._client, task_id, secret, self._api.heartbeat_s) as lease:
            self._lease = lease
            lease.note_line(f"Started on {known.host} ({known.testbed}), woken by {woken_by}.")
            report = None if self._abandoning else self._report_on(assignment, lease)
            if report is None or lease.lost.is_set():
                log.info("task %d: dropped; it was cancelled, taken over or given back", task_id)
                return
            log.info("task %d: %s", task_id, f"failed: {report.error}" if report.error else "done")
            results = report.run.results if report.run else []
            if reason := first_unfit(results):
                self._health.rest(reason)
            elif report.error or any(result.fault in _DEVICE_FAULTS for result in results):
                self._health.retest_soon()
            self.spool.put(task_id, report)
            self.spool.deliver()

    def _report_on(self, assignment: bytes, lease: Lease) -> Report:
        known = self._api.registration
        run = None
        try:
            task = Assignment.model_validate_json(assignment)
            request = task.request
            # The server checks this too, but the worker must not trust it with its own account.
            if not self._options.allow_host_code and requirements(request).host_code:
                raise KernelwatchError(
                    "the job has host code: start a worker with --allow-host-code"
                )
            outcome = measure(
                request,
                known.device,
                testbed=known.testbed,
                python=self._options.python,
                on_progress=lease.note_progress,
                on_log=lease.note_line,
                cancelled=lease.lost,
                part=task.part,
            )
            if refresh_device(known.device).power_mode != known.device.power_mode:
                raise KernelwatchError(
                    "the power mode changed while measuring, so the times belong to no testbed; "
                    "submit the job again"
                )
            run, error = outcome.run, outcome.error
        except KernelwatchError as refusal:
            error = str(refusal)
        except ValidationError as mismatch:
            error = f"worker {known.version} cannot read this job; upgrade it. {mismatch}"
        except Exception as fault:
            log.exception("task %d: the worker failed", lease.task_id)
            error = f"the worker failed: {fault!r}"
        error = storable_tail(error) if error else None
        return Report(lease=lease.secret, run=run, error=error, log=lease.log)
