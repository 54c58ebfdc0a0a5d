"""The host itself: its processor, its memory and its identity."""

import hashlib
import os
import platform
import socket
import time
from pathlib import Path

from kernelwatch_worker.devices.sysfs import ROOT, read_field, read_text

_NVIDIA_PCI_VENDOR = "0x10de"
_DISPLAY_PCI_CLASS = "0x03"
_BUSY_SHARE = 0.25
_BUSY_WINDOW_S = 0.2


def processor(root: Path = ROOT) -> str:
    return read_field(root / "proc/cpuinfo", "model name") or platform.machine() or "unknown"


def machine_id(root: Path = ROOT) -> str:
    """Survives a reboot and a new host name. Hashed, because /etc/machine-id is confidential."""
    known = read_text(root / "etc/machine-id") or read_text(root / "var/lib/dbus/machine-id")
    identity = f"kernelwatch {known or socket.gethostname()} {processor(root)}"
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def memory_bytes(root: Path = ROOT) -> int:
    total = read_field(root / "proc/meminfo", "MemTotal")
    if total is None:
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return int(total.split()[0]) * 1024


def available_bytes() -> int:
    """Includes the page cache that Linux can reclaim. Without /proc, assumes that half is free."""
    available = read_field(ROOT / "proc/meminfo", "MemAvailable")
    return int(available.split()[0]) * 1024 if available else memory_bytes() // 2


def has_nvidia_hardware(root: Path = ROOT) -> bool:
    """True even when no driver is loaded."""
    return any(root.glob("dev/nvidia[0-9]*")) or any(
        read_text(slot / "vendor") == _NVIDIA_PCI_VENDOR
        and (read_text(slot / "class") or "").startswith(_DISPLAY_PCI_CLASS)
        for slot in root.glob("sys/bus/pci/devices/*")
    )


def _ticks(root: Path) -> tuple[int, int]:
    """Idle and total. The first line of /proc/stat has user, nice, system, idle, iowait, ..."""
    ticks = [int(word) for word in (read_text(root / "proc/stat") or "").split()[1:8]]
    return sum(ticks[3:5]), sum(ticks)


def is_busy(root: Path = ROOT) -> bool:
    """Takes a fresh sample, because the load average would still include our last task."""
    idle_before, total_before = _ticks(root)
    time.sleep(_BUSY_WINDOW_S)
    idle, total = _ticks(root)
    return idle - idle_before < (1 - _BUSY_SHARE) * (total - total_before)
