"""The worker's life cycle: register, wait for work on Celery and HTTP, and shut down cleanly."""

import logging
import queue
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError, RefusedError, UnreachableError
from kernelwatch_worker.consumer import Consumer
from kernelwatch_worker.options import WorkerOptions
from kernelwatch_worker.task_runner import TaskRunner
from kernelwatch_worker.worker_api import WorkerApi

log = logging.getLogger(__name__)

_LONG_POLL_S = 20
_RETRY_S = 1.0
_REPEATED_OFFER_PAUSE_S = 0.25
_STOP_CHECK_S = 0.1
_ABANDON_S = 5
_HEALTH_FILE_INTERVAL_S = 15

Stop = Literal["drain", "now"]


class Worker:
    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._client = Client(options.server, options.token, retry_s=0)
        self._api = WorkerApi(self._client, options)
        self._runner = TaskRunner(self._client, self._api, options)
        self._consumer = Consumer(options.broker_url, self._on_message)
        # A SimpleQueue, because a signal handler may use it safely.
        self._stops: queue.SimpleQueue[Stop] = queue.SimpleQueue()
        self._task_loop = threading.Lock()
        self._task_loop_ended = threading.Event()
        self._has_joined = False
        self._touch_due_at = 0.0
        self._last_failure: str | None = None
        self._fatal: KernelwatchError | None = None

    def stop(self, how: Stop) -> None:
        self._stops.put(how)

    def run(self) -> None:
        """SIGTERM or SIGINT lets the current task finish. A second one, or SIGQUIT, aborts it."""
        signal.signal(signal.SIGTERM, lambda *_: self.stop("drain"))
        signal.signal(signal.SIGINT, lambda *_: self.stop("drain"))
        signal.signal(signal.SIGQUIT, lambda *_: self.stop("now"))
        threading.Thread(target=self._watch, name="poll", daemon=True).start()
        how = self._next_stop()
        self._runner.draining = True
        is_idle = (how == "drain" and self._drain()) or self._abandon()
        if self._fatal:
            raise self._fatal
        if not self._runner.spool.is_empty:
            # Leaving would requeue that task, and the server would then reject the report.
            log.warning("a report is still on disk, and will be sent at the next start")
        elif self._has_joined and is_idle:
            self._api.leave()

    def _next_stop(self) -> Stop:
        # Use a timeout: a signal delivered to another thread does not interrupt a plain wait.
        while True:
            try:
                return self._stops.get(timeout=5 * _STOP_CHECK_S)
            except queue.Empty:
                continue

    def _drain(self) -> bool:
        """Waits for the current task. False if a second signal interrupted the wait."""
        if self._runner.busy.locked():
            log.info("finishing the task in hand; signal again to give it back and stop now")
        while not self._runner.busy.acquire(timeout=_STOP_CHECK_S):
            if not self._stops.empty():
                return False
        with self._handling_failures():
            self._runner.spool.deliver()
        return True

    def _abandon(self) -> bool:
        """Aborts the current task. False if a request to an unresponsive server still blocks."""
        self._runner.abandon()
        return self._runner.busy.acquire(timeout=_ABANDON_S)

    def _watch(self) -> None:
        while not self._has_joined and not self._runner.draining:
            with self._handling_failures():
                self._api.register(self._options.device, None)
                self._has_joined = True
        if not self._has_joined:
            return
        testbed = self._api.registration.testbed
        log.info("serving %s as testbed %s", self._options.device.model, testbed)
        self._consumer.start(self._api.welcome.queue)
        self._start_task_loop("its own start")
        offered = None
        while not self._runner.draining:
            with self._handling_failures():
                offered = self._ask_for_work(offered)
                self._touch_health_file()

    def _touch_health_file(self) -> None:
        """For a container's health check. Rate-limited to spare a board's SD card."""
        if time.monotonic() >= self._touch_due_at:
            self._touch_due_at = time.monotonic() + _HEALTH_FILE_INTERVAL_S
            with suppress(OSError):
                self._options.data.mkdir(mode=0o700, parents=True, exist_ok=True)
                (self._options.data / "worker-alive").touch()

    def _ask_for_work(self, last_offered: int | None) -> int | None:
        """Without a broker, polling feeds Celery. With one, it finds tasks that Redis lost."""
        heartbeat_s = self._api.heartbeat_s
        if self._consumer.is_embedded:
            if self._task_loop.locked():
                self._task_loop_ended.wait(heartbeat_s)
        else:
            time.sleep(heartbeat_s)
        # No need to poll during a task: its heartbeats show that this worker is alive.
        if self._runner.draining or self._runner.holds_a_lease:
            return None
        has_pending_work = not self._task_loop.locked() and self._runner.has_pending_work()
        if has_pending_work:
            self._start_task_loop("polling")
        wait_s = heartbeat_s if has_pending_work or self._task_loop.locked() else _LONG_POLL_S
        offered = self._api.poll(wait_s if self._consumer.is_embedded else 0)
        if self._last_failure:
            log.info("the server answers again")
            self._last_failure = None
        if offered is None or self._task_loop.locked():
            return offered
        if not self._consumer.is_embedded:
            self._start_task_loop("polling")
            return offered
        if offered == last_offered:
            time.sleep(_REPEATED_OFFER_PAUSE_S)
        self._task_loop_ended.clear()
        self._consumer.publish(offered)
        self._task_loop_ended.wait(heartbeat_s)
        return offered

    def _start_task_loop(self, woken_by: str) -> None:
        """Uses a new thread, because polling must continue for the worker to count as alive."""
        threading.Thread(target=self._run_task_loop, args=[woken_by], daemon=True).start()

    def _on_message(self) -> None:
        self._run_task_loop(
            "Celery, in memory" if self._consumer.is_embedded else "Celery, on Redis"
        )

    def _run_task_loop(self, woken_by: str) -> None:
        with self._task_loop:
            self._task_loop_ended.clear()
            with self._handling_failures():
                self._runner.run_until_idle(woken_by)
        self._task_loop_ended.set()

    @contextmanager
    def _handling_failures(self) -> Iterator[None]:
        try:
            yield
        except (UnreachableError, RefusedError) as error:
            if str(error) != self._last_failure and not self._runner.draining:
                log.warning("%s; trying again", error)
            self._last_failure = str(error)
        except KernelwatchError as error:
            self._fatal = error
            self.stop("now")
        except Exception:
            log.exception("unexpected failure; trying again")
        else:
            return
        if not self._runner.draining:
            time.sleep(_RETRY_S)
