"""Finding the programs that tests need, and waiting for them."""

import os
import re
import shutil
import socket
import time
from pathlib import Path

import pytest


def missing(what):
    """Skip by name. CI has everything, so there a skip would hide a test."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"{what} is not installed, and CI may not skip its tests")
    pytest.skip(f"{what} is not installed")


def require_program(*names):
    """The path of the first of these that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", timeout_s=60):
    """Poll until `condition()` is truthy, and return that value."""
    give_up_at = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what} after {timeout_s} s"
        time.sleep(0.05)
    return value


def peak_mb_of(pid):
    """The most memory that a process has held at any moment. Nothing, once it has ended."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) * 1024 / 1e6 if peak else 0.0
