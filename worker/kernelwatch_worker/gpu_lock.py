"""One measurement at a time on a device, across the processes and users of a host."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.devices import Device


def _open(device: Device) -> int:
    # Not TMPDIR, which differs from one user or batch job to the next.
    folder = Path(os.environ.get("KERNELWATCH_LOCK_DIR") or "/tmp")
    path = folder / f"kernelwatch-{hashlib.sha256(device.uuid.encode()).hexdigest()[:16]}.lock"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_CREAT | os.O_EXCL)
        except FileExistsError:
            # Linux refuses O_CREAT on another user's file in /tmp.
            return os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
        os.fchmod(descriptor, 0o444)
        return descriptor
    except OSError as error:
        raise KernelwatchError(
            f"cannot open the device's lock {path}: {error.strerror}. "
            "Set KERNELWATCH_LOCK_DIR to a folder that can be written."
        ) from error


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def hold(device: Device, on_wait: Callable[[], object] | None = None) -> Iterator[None]:
    """Blocks until the device is free. The OS releases the lock if this process dies."""
    with open(_open(device)) as file:
        if not _take(file.fileno()):
            if on_wait:
                on_wait()
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def hold_if_free(device: Device) -> Iterator[bool]:
    with open(_open(device)) as file:
        yield _take(file.fileno())
