"""The file that `doctor --report` writes, to go with a bug report."""

import platform
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

from kernelwatch_cli.doctor.check import Check
from kernelwatch_worker.devices.sysfs import ROOT, read_text

_PACKAGES = re.compile(r"kernelwatch|cupy.*|cuda.*|nvidia.*|numpy|torch|triton|celery|psycopg")
# Listed one by one, so that no serial number or setting of the user's gets in.
_FILES = (
    "etc/nv_tegra_release",
    "proc/driver/nvidia/version",
    "proc/device-tree/model",
    "proc/device-tree/compatible",
    "var/lib/nvpmodel/status",
    "sys/class/devfreq/*/[cm][uia][rnx]_freq",
    "sys/class/devfreq/*/device/load",
    "sys/class/thermal/*/type",
    "sys/class/thermal/*/temp",
    "sys/class/thermal/*/cur_state",
    "sys/class/hwmon/*/name",
    "sys/class/hwmon/*/in*_label",
    "sys/class/hwmon/*/oc*_event_cnt",
)
_DEVICE_FILES = ("dev/nvidia*", "dev/nvmap", "dev/nvhost*gpu", "dev/nvgpu/*/*", "dev/dri/render*")


def report_text(checks: Sequence[Check], root: Path = ROOT) -> str:
    packages = (each for each in distributions() if _PACKAGES.fullmatch(each.name or ""))
    sections = {
        "Checks": [f"{check.verdict} {check.subject}: {check.detail}" for check in checks],
        "System": [platform.platform()],
        "Packages": sorted({f"{each.name} {each.version}" for each in packages}),
        "Device files": list(_device_files(root)),
        "Hardware": [
            f"/{file.relative_to(root)}: {read_text(file)}" for file in _matching(_FILES, root)
        ],
    }
    return "\n".join("\n".join([f"# {title}", *lines, ""]) for title, lines in sections.items())


def _matching(patterns: Sequence[str], root: Path) -> list[Path]:
    return sorted(file for pattern in patterns for file in root.glob(pattern))


def _device_files(root: Path) -> Iterator[str]:
    for file in _matching(_DEVICE_FILES, root):
        with suppress(OSError):
            found = file.stat()
            yield f"/{file.relative_to(root)}: {stat.filemode(found.st_mode)} group {found.st_gid}"
