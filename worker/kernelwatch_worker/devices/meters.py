"""The energy that a GPU uses and the memory that it holds, while something runs."""

import threading
import time
from pathlib import Path
from typing import Self

from kernelwatch.units import METERED_UNITS
from kernelwatch.wire.devices import Device
from kernelwatch.wire.params import Params
from kernelwatch.wire.results import Result
from kernelwatch_worker.devices import nvml
from kernelwatch_worker.devices.jetson_sensors import Sensors
from kernelwatch_worker.devices.sysfs import ROOT, read_field

_PERIOD_S = 0.02


def metered_result(kernel: str, params: Params, metric: str, value: float) -> Result:
    return Result(
        kernel=kernel,
        params=params,
        metric=metric,
        value=value,
        unit=METERED_UNITS[metric],
        direction="lower",
    )


class Meter:
    """A context manager. What the device cannot report is None.

    A card counts its own energy. A Jetson's is its GPU rail's power, sampled, and its memory is
    the host's.
    """

    def __init__(self, device: Device, root: Path = ROOT) -> None:
        self._device, self._root = device, root
        self._sensors = Sensors(root) if device.integrated else None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._sample, daemon=True)
        self._peak_bytes = self._idle_bytes = self._used_bytes()
        self._started_j = self._counter_j()
        self.energy_j: float | None = None

    @property
    def peak_bytes(self) -> int | None:
        """Above what was in use before."""
        if self._peak_bytes is None or self._idle_bytes is None:
            return None
        return self._peak_bytes - self._idle_bytes

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        if self._started_j is not None and (ended_j := self._counter_j()) is not None:
            self.energy_j = ended_j - self._started_j

    def _sample(self) -> None:
        sampled_at, ended = time.monotonic(), False
        while not ended:
            watts = self._sensors.power_w() if self._sensors else None
            if self._peak_bytes is not None and (used := self._used_bytes()) is not None:
                self._peak_bytes = max(self._peak_bytes, used)
            ended = self._stop.wait(_PERIOD_S)
            before, sampled_at = sampled_at, time.monotonic()
            if watts is not None:
                self.energy_j = (self.energy_j or 0.0) + watts * (sampled_at - before)

    def _counter_j(self) -> float | None:
        return None if self._sensors else nvml.energy_j(self._device)

    def _used_bytes(self) -> int | None:
        if self._sensors is None:
            return nvml.used_bytes(self._device)
        available = read_field(self._root / "proc/meminfo", "MemAvailable")
        # Only differences are used, so the total need not be added.
        return -1024 * int(available.split()[0]) if available else None
