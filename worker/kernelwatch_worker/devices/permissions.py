"""Whether this account can open the GPU's device files, and what would let it."""

import grp
import os
import pwd
from collections.abc import Iterable
from pathlib import Path

from kernelwatch_worker.devices.sysfs import ROOT

# A Jetson gives these to the group `video`, and from JetPack 6 the last to `render`.
_FOR_A_JETSON = ("nvmap", "nvhost-ctrl-gpu", "nvgpu/igpu0/ctrl", "dri/renderD*")
_FOR_A_CARD = ("nvidiactl", "nvidia-uvm")
_FOR_DEBUGGING = ("nvhost-dbg-gpu", "nvgpu/igpu0/dbg")


def cure_for_cuda(*, integrated: bool, root: Path = ROOT) -> str | None:
    """None if the device files are not what stops CUDA."""
    if integrated:
        return _cure_for(_FOR_A_JETSON, root)
    if (root / "proc/driver/nvidia").exists() and not (root / "dev/nvidia-uvm").exists():
        return (
            "/dev/nvidia-uvm is missing, and a confined service cannot make it; after each boot run"
            " `sudo nvidia-modprobe -u -c 0`, as deploy/kernelwatch-worker@.service does"
        )
    return _cure_for(_FOR_A_CARD, root)


def cure_for_sanitizer(root: Path = ROOT) -> str | None:
    return _cure_for(_FOR_DEBUGGING, root)


def _cure_for(patterns: Iterable[str], root: Path) -> str | None:
    files = [file for pattern in patterns for file in sorted(root.glob(f"dev/{pattern}"))]
    closed = [file for file in files if not os.access(file, os.R_OK)]
    if not closed:
        return None
    names = ", ".join(f"/{file.relative_to(root)}" for file in closed)
    groups = sorted({_group_name(file.stat().st_gid) for file in closed} - {"root"})
    if not groups:
        return f"only root can open {names}; give a group access with a udev rule"
    return (
        f"this account cannot open {names}; run `sudo usermod -aG {','.join(groups)} {_account()}`"
        " and log in again or restart the service, or give a container --group-add"
    )


def _group_name(gid: int) -> str:
    """In a container, the host's group may have only its number."""
    return next((group.gr_name for group in grp.getgrall() if group.gr_gid == gid), str(gid))


def _account() -> str:
    return next((user.pw_name for user in pwd.getpwall() if user.pw_uid == os.getuid()), "$USER")
