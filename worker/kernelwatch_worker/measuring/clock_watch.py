"""Reads a GPU's state, and finds out whether a low clock was the kernel's own doing."""

import time

from kernelwatch.errors import KernelwatchError
from kernelwatch.fitness import dips_deeply, why_unfit
from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch_worker.devices.state import conditions_of
from kernelwatch_worker.measuring.backend import Timer

# A power cap follows the power averaged over about a second.
_MAX_RECOVERY_S = 2.0
_STEP_S = 0.05


def conditions_after_load(device: Device, timer: Timer) -> Conditions:
    conditions = conditions_of(device)
    if dips_deeply(conditions):
        conditions.stays_throttled = not _recovers(device, timer)
    return conditions


def require_fit(device: Device, timer: Timer) -> None:
    _load_lightly(timer)
    if reason := why_unfit(conditions_after_load(device, timer)):
        raise KernelwatchError(reason)


def _recovers(device: Device, timer: Timer) -> bool:
    until = time.monotonic() + _MAX_RECOVERY_S
    while time.monotonic() < until:
        _load_lightly(timer)
        if not dips_deeply(conditions_of(device)):
            return True
    return False


def _load_lightly(timer: Timer) -> None:
    """Empty samples draw next to no power. An idle card would hide a cap, by wanting no clock."""
    until = time.monotonic() + _STEP_S
    while time.monotonic() < until:
        timer.sample(lambda: None, cold=False, gated=False)
