"""Which device to measure on, and the name of its testbed."""

import hashlib
import os
import re
from pathlib import Path

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.devices import Device
from kernelwatch_worker.devices import host, jetson, nvml
from kernelwatch_worker.devices.sysfs import ROOT

_FILLER = re.compile(r"\((r|tm)\)|@.*|\b(nvidia|geforce|cpu|processor|developer kit|\d+-core)\b")
_OR_CPU = "or pass --cpu to measure on the processor"


def _visible(gpus: list[Device], setting: str) -> list[Device]:
    """Parses CUDA_VISIBLE_DEVICES as CUDA does: indices or UUID prefixes, up to a bad entry."""
    chosen: list[Device] = []
    for entry in (part.strip() for part in setting.split(",")):
        if entry.isdecimal():
            named = [gpu for gpu in gpus if gpu.index == int(entry)][:1]
        else:
            named = [gpu for gpu in gpus if entry and gpu.uuid.startswith(entry)]
        if len(named) != 1 or named[0] in chosen:
            break
        chosen += named
    return chosen


def find_gpus(root: Path = ROOT) -> list[Device]:
    """Empty only if the host has no NVIDIA GPU. Raises if it has one that cannot be used."""
    board = jetson.find(root)
    gpus = [board] if board else nvml.devices()
    if not gpus and host.has_nvidia_hardware(root):
        raise KernelwatchError(
            f"this host has an NVIDIA GPU, but its driver does not answer "
            f"({nvml.failure() or 'it lists no device'}). Get nvidia-smi to work, by installing "
            f"the driver, rebooting after an upgrade or giving the container the GPU, {_OR_CPU}."
        )
    setting = os.environ.get("CUDA_VISIBLE_DEVICES")
    if not gpus or setting is None:
        return gpus
    if visible := _visible(gpus, setting):
        return visible
    raise KernelwatchError(
        f"CUDA_VISIBLE_DEVICES={setting!r} hides every GPU of this host. Unset it, {_OR_CPU}."
    )


def cpu_device() -> Device:
    return Device(
        backend="cpu",
        model=f"CPU {host.processor()}"[:200],
        uuid=f"CPU-{host.machine_id()}",
        memory_bytes=host.memory_bytes(),
    )


def choose_device(gpu: int | None, cpu: bool) -> Device:
    """`gpu` counts the visible GPUs from 0, as CUDA programs do."""
    if cpu and gpu is not None:
        raise KernelwatchError("give --gpu or --cpu, not both")
    gpus = [] if cpu else find_gpus()
    if gpu is None:
        return gpus[0] if gpus else cpu_device()
    if not 0 <= gpu < len(gpus):
        listed = ", ".join(f"{number} ({found.model})" for number, found in enumerate(gpus))
        raise KernelwatchError(f"there is no GPU {gpu}; this host has {listed or 'none'}")
    return gpus[gpu]


def refresh_device(device: Device, root: Path = ROOT) -> Device:
    """The same device, with its current power mode."""
    if device.backend == "cpu":
        return device
    candidates = [jetson.find(root)] if device.integrated else [*nvml.devices()]
    return next((found for found in candidates if found and found.uuid == device.uuid), device)


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")


def default_testbed(device: Device) -> str:
    """As `h100-80gb-hbm3-3f9a1c` or `jetson-agx-orin-52d0e7-maxn`; never from the host name."""
    parts = (
        "cpu" if device.backend == "cpu" else "",
        _slug(_FILLER.sub(" ", device.model.lower()))[:60],
        hashlib.sha256(device.uuid.encode()).hexdigest()[:6],
        _slug(device.power_mode or "")[:60],
    )
    return "-".join(part for part in parts if part)
