"""A worker process that the server starts, restarts and takes down with it."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence

log = logging.getLogger(__name__)

_FIRST_PAUSE_S = 1.0
_LONGEST_PAUSE_S = 60.0
_STOP_S = 10.0
_CHECK_S = 0.2


class LocalWorker(threading.Thread):
    def __init__(self, flags: Sequence[str], environment: Mapping[str, str]) -> None:
        super().__init__(daemon=True)
        # -P keeps a stray numpy.py in the current folder from being imported.
        self._command = [sys.executable, "-P", "-m", "kernelwatch_cli", "worker", "--supervised"]
        self._flags = flags
        self._environment = environment
        self._stopping = threading.Event()

    def ask_to_stop(self) -> None:
        """Its task goes back to the queue, so the server must answer until `join` returns."""
        self._stopping.set()

    def run(self) -> None:
        pause_s = _FIRST_PAUSE_S
        while not self._stopping.is_set():
            started_at = time.monotonic()
            status = self._run_once()
            if self._stopping.is_set():
                return
            if time.monotonic() - started_at > _LONGEST_PAUSE_S:
                pause_s = _FIRST_PAUSE_S
            log.error(
                "the worker (%s) ended with status %d; starting it again in %g s",
                *(" ".join(self._flags), status, pause_s),
            )
            self._stopping.wait(pause_s)
            pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)

    def _run_once(self) -> int:
        # In its own session, so that Ctrl-C reaches the server alone, which keeps the order.
        with subprocess.Popen(
            [*self._command, *self._flags],
            env=self._environment,
            stdin=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            while process.poll() is None and not self._stopping.wait(_CHECK_S):
                pass
            try:
                process.communicate(timeout=_STOP_S)
            except subprocess.TimeoutExpired:
                process.kill()
        return process.returncode
