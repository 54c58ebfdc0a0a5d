"""Identifies a Jetson board from its files, since NVML is absent or nearly empty there."""

import re
from pathlib import Path
from typing import NamedTuple

from kernelwatch.wire.devices import Device
from kernelwatch.wire.runs import Environment
from kernelwatch_worker.devices import host
from kernelwatch_worker.devices.sysfs import read_text


class _Generation(NamedTuple):
    jetpack: int
    cuda: str


_GENERATION_BY_L4T = {
    32: _Generation(4, "10.2"),
    34: _Generation(5, "11.4"),
    35: _Generation(5, "11.4"),
    36: _Generation(6, "12"),
    38: _Generation(7, "13"),
    39: _Generation(7, "13"),
}
_SM_BY_CHIP = {"tegra210": 53, "tegra186": 62, "tegra194": 72, "tegra234": 87, "tegra264": 110}


def _sm(root: Path) -> int | None:
    compatible = read_text(root / "proc/device-tree/compatible") or ""
    return next((sm for chip, sm in _SM_BY_CHIP.items() if f"nvidia,{chip}" in compatible), None)


def _release(root: Path) -> tuple[int, str] | None:
    text = read_text(root / "etc/nv_tegra_release") or ""
    found = re.search(r"R(\d+) \(release\), REVISION: ([\d.]+)", text)
    return (int(found[1]), found[2]) if found else None


def _generation(root: Path) -> _Generation | None:
    release = _release(root)
    return _GENERATION_BY_L4T.get(release[0]) if release else None


def _power_mode(root: Path) -> str | None:
    status = re.search(r"pmode:(\d+)", read_text(root / "var/lib/nvpmodel/status") or "")
    if status is None:
        return None
    number = int(status[1])
    modes = read_text(root / "etc/nvpmodel.conf") or ""
    named = re.search(rf"^\s*<\s*POWER_MODEL\s+ID={number}\s+NAME=([^\s>]+)", modes, re.MULTILINE)
    return named[1] if named else f"mode{number}"


def find(root: Path) -> Device | None:
    if _sm(root) is None and _release(root) is None:
        return None
    serial = read_text(root / "proc/device-tree/serial-number")
    return Device(
        backend="cuda",
        model=read_text(root / "proc/device-tree/model") or "NVIDIA Jetson",
        uuid=f"jetson-{serial or host.machine_id(root)}",
        index=0,
        sm=_sm(root),
        memory_bytes=host.memory_bytes(root),
        power_mode=_power_mode(root),
        integrated=True,
    )


def cuda_version(root: Path) -> str | None:
    """The CUDA that this JetPack comes with."""
    generation = _generation(root)
    return generation.cuda if generation else None


def environment(root: Path) -> Environment:
    facts: Environment = {}
    if board := read_text(root / "proc/device-tree/model"):
        facts["board"] = board
    if release := _release(root):
        facts["l4t"] = f"{release[0]}.{release[1]}"
    if generation := _generation(root):
        facts["jetpack"] = str(generation.jetpack)
    if mode := _power_mode(root):
        facts["power_mode"] = mode
    return facts
