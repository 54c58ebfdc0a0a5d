"""Whether the device is working and free, so that the worker may take a task."""

import time

from kernelwatch.wire.devices import Device
from kernelwatch_worker.devices.state import other_use
from kernelwatch_worker.lease import storable_tail
from kernelwatch_worker.measuring.supervisor import self_test
from kernelwatch_worker.options import WorkerOptions

_RETEST_S = 30
_PROBLEM_CHARACTERS = 2000


class DeviceHealth:
    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        self._failure: str | None = None
        self._test_at: float | None = 0
        # Only then is the clock tested: the server hears of an unfit card through a run of it.
        self._was_unfit = False

    def rest(self, reason: str) -> None:
        """Call after unfit results, so that the task's next attempt waits for a sound clock."""
        self._failure, self._was_unfit = reason, True
        self._test_at = time.monotonic() + _RETEST_S

    def retest_soon(self) -> None:
        """Call after a crash or hang. A broken GPU would otherwise fail every queued job."""
        self._test_at = 0

    def problem(self, device: Device) -> str | None:
        """Hold the device's lock while calling, or our own measurements count as other use."""
        if self._options.when_idle and (use := other_use(device)):
            return f"{use}, and the worker was started with --when-idle"
        if self._test_at is not None and time.monotonic() >= self._test_at:
            self._failure = self_test(
                device, python=self._options.python, check_clock=self._was_unfit
            )
            self._was_unfit &= self._failure is not None
            self._test_at = time.monotonic() + _RETEST_S if self._failure else None
        return storable_tail(self._failure[:_PROBLEM_CHARACTERS]) if self._failure else None
