"""Discrete cards, through NVIDIA's management library. Any query may be unsupported."""

from collections.abc import Collection
from functools import cache
from typing import Any

import pynvml

from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.runs import Environment

# Bits of the clock event mask. Idle (0x1), application clocks (0x2), sync boost (0x10) and
# display clocks (0x100) are settings, not throttling.
_THROTTLE_REASONS = {
    0x04: "power_cap",
    0x08: "hardware_slowdown",
    0x20: "thermal",
    0x40: "hardware_thermal",
    0x80: "power_brake",
}
_APPLICATION_CLOCKS = 0x2
_ON_BATTERY = 1


@cache
def failure() -> str | None:
    """Initialises NVML. Returns why it cannot be used, or None."""
    try:
        pynvml.nvmlInit()
    except pynvml.NVMLError as error:
        return str(error)
    return None


def _ask(query: str, *arguments: object) -> Any:
    """None if unsupported. Looked up by name, since each pynvml release has different queries."""
    if failure() or any(argument is None for argument in arguments):
        return None
    try:
        return getattr(pynvml, query)(*arguments)
    except (pynvml.NVMLError, AttributeError, UnicodeDecodeError):
        return None


def _describe(handle: object, card: object, index: int) -> Device | None:
    uuid = _ask("nvmlDeviceGetUUID", handle)
    if not uuid:
        return None
    capability = _ask("nvmlDeviceGetCudaComputeCapability", card)
    memory = _ask("nvmlDeviceGetMemoryInfo", handle)
    return Device(
        backend="cuda",
        model=_ask("nvmlDeviceGetName", handle) or "NVIDIA GPU",
        uuid=uuid,
        index=index,
        sm=capability[0] * 10 + capability[1] if capability else None,
        memory_bytes=memory.total if memory else None,
        power_mode="battery" if _ask("nvmlDeviceGetPowerSource", card) == _ON_BATTERY else None,
    )


def devices() -> list[Device]:
    """In the order of nvidia-smi. A card that is split by MIG gives one device for each part."""
    found = []
    for index in range(_ask("nvmlDeviceGetCount") or 0):
        card = _ask("nvmlDeviceGetHandleByIndex", index)
        is_split = (_ask("nvmlDeviceGetMigMode", card) or [0])[0]
        slots = (_ask("nvmlDeviceGetMaxMigDeviceCount", card) or 0) if is_split else 0
        parts = [_ask("nvmlDeviceGetMigDeviceHandleByIndex", card, slot) for slot in range(slots)]
        handles = [part for part in parts if part is not None] or [card]
        found += [_describe(handle, card, index) for handle in handles]
    return [device for device in found if device]


def cuda_version() -> str | None:
    """The newest CUDA that the driver can run, as `13.0`."""
    version = _ask("nvmlSystemGetCudaDriverVersion")
    return f"{version // 1000}.{version % 1000 // 10}" if version else None


def _card(device: Device) -> object:
    return _ask("nvmlDeviceGetHandleByIndex", device.index)


def _watts(milliwatts: int | None) -> float | None:
    return None if milliwatts is None else milliwatts / 1000


def environment(device: Device) -> Environment:
    card = _card(device)
    ecc = _ask("nvmlDeviceGetEccMode", card)
    facts = {
        "driver": _ask("nvmlSystemGetDriverVersion"),
        "driver_cuda": cuda_version(),
        "vbios": _ask("nvmlDeviceGetVbiosVersion", card),
        "ecc": bool(ecc[0]) if ecc else None,
        "power_limit_w": _watts(_ask("nvmlDeviceGetPowerManagementLimit", card)),
        "application_clock_mhz": _ask(
            "nvmlDeviceGetApplicationsClock", card, pynvml.NVML_CLOCK_GRAPHICS
        ),
        "application_memory_clock_mhz": _ask(
            "nvmlDeviceGetApplicationsClock", card, pynvml.NVML_CLOCK_MEM
        ),
    }
    return {name: value for name, value in facts.items() if value is not None}


def energy_j(device: Device) -> float | None:
    """Since the driver was loaded. It moves about ten times a second."""
    millijoules = _ask("nvmlDeviceGetTotalEnergyConsumption", _card(device))
    return None if millijoules is None else millijoules / 1000


def used_bytes(device: Device) -> int | None:
    memory = _ask("nvmlDeviceGetMemoryInfo", _ask("nvmlDeviceGetHandleByUUID", device.uuid))
    return memory.used if memory else None


def _other_processes(device: Device, own_pids: Collection[int]) -> int | None:
    # Count rather than match ids: in a container or VM, NVML's process ids differ from ours.
    handle = _ask("nvmlDeviceGetHandleByUUID", device.uuid)
    processes = _ask("nvmlDeviceGetComputeRunningProcesses", handle)
    if processes is None or len(processes) < len(own_pids):
        return None
    return len(processes) - len(own_pids)


def load(device: Device) -> float | None:
    """The share of time in which the GPU is busy."""
    rates = _ask("nvmlDeviceGetUtilizationRates", _card(device))
    return rates.gpu / 100 if rates else None


def conditions(device: Device, own_pids: Collection[int]) -> Conditions:
    card = _card(device)
    mask = _ask("nvmlDeviceGetCurrentClocksEventReasons", card)
    if mask is None:
        mask = _ask("nvmlDeviceGetCurrentClocksThrottleReasons", card)
    reasons = [name for bit, name in _THROTTLE_REASONS.items() if mask and mask & bit]
    return Conditions(
        clock_mhz=_ask("nvmlDeviceGetClockInfo", card, pynvml.NVML_CLOCK_SM),
        max_clock_mhz=_ask("nvmlDeviceGetMaxClockInfo", card, pynvml.NVML_CLOCK_SM),
        memory_clock_mhz=_ask("nvmlDeviceGetClockInfo", card, pynvml.NVML_CLOCK_MEM),
        # NVML can only report that a setting locks the clocks, never that they are unlocked.
        clocks_locked=True if mask and mask & _APPLICATION_CLOCKS else None,
        temperature_c=_ask("nvmlDeviceGetTemperature", card, pynvml.NVML_TEMPERATURE_GPU),
        power_w=_watts(_ask("nvmlDeviceGetPowerUsage", card)),
        throttle_reasons=None if mask is None else reasons,
        other_processes=_other_processes(device, own_pids),
    )
