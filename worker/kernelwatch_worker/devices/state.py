"""The settings and the momentary state of a device. What cannot be read is left out."""

import os
import platform
import socket
from collections.abc import Collection
from functools import cache
from pathlib import Path

from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.runs import Environment
from kernelwatch_worker.devices import host, jetson, nvml
from kernelwatch_worker.devices.jetson_sensors import Sensors
from kernelwatch_worker.devices.sysfs import ROOT

_BUSY_LOAD = 0.1

_sensors = cache(Sensors)


def environment_of(device: Device, root: Path = ROOT) -> Environment:
    facts: Environment = {
        "host": socket.gethostname(),
        "os": f"{platform.system()} {platform.release()}",
        "machine": platform.machine(),
        "processor": host.processor(root),
        "device": device.model,
        "device_uuid": device.uuid,
    }
    if device.backend == "cpu":
        return facts
    return facts | (jetson.environment(root) if device.integrated else nvml.environment(device))


def watch_from_now(device: Device, root: Path = ROOT) -> None:
    """The next `conditions_of` reports the throttling events since this call."""
    if device.integrated:
        _sensors(root).reset_events()


def conditions_of(
    device: Device, *, own_pids: Collection[int] | None = None, root: Path = ROOT
) -> Conditions:
    """`own_pids` are our processes that have CUDA open: by default, the caller."""
    if device.backend == "cpu":
        return Conditions()
    if device.integrated:
        return _sensors(root).read()
    return nvml.conditions(device, (os.getpid(),) if own_pids is None else own_pids)


def other_use(device: Device, root: Path = ROOT) -> str | None:
    """Why the device cannot be taken for idle. Call it only while we run nothing there."""
    if device.backend == "cpu":
        return "other processes keep the CPU busy" if host.is_busy(root) else None
    is_busy = gpu_is_busy(device, root)
    if is_busy is None:
        return "neither the GPU's processes nor its load can be read, so it may be in use"
    return "another process is using the GPU" if is_busy else None


def gpu_is_busy(device: Device, root: Path = ROOT) -> bool | None:
    """By its processes, or by its load where they are not listed, as on a Jetson."""
    if device.integrated:
        load = _sensors(root).load()
    elif (others := nvml.conditions(device, own_pids=()).other_processes) is not None:
        return others > 0
    else:
        load = None
    load = nvml.load(device) if load is None else load
    return None if load is None else load >= _BUSY_LOAD
