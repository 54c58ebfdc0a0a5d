"""Runs a shell command to its end, keeping the end of its output."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from kernelwatch.wire.evidence import Fault
from kernelwatch_worker.measuring.child_process import describe_ending

_MAX_OUTPUT_BYTES = 4000
_POLL_S = 0.1
# Freeing a large GPU allocation takes a killed process some seconds.
_KILLING_S = 60
_SHELL_SIGNAL_BASE = 128
_NOT_FOUND = 127
_CUPTI_TAKEN = b"CUPTI_ERROR_MULTIPLE_SUBSCRIBERS"


class ProgramError(Exception):
    def __init__(self, fault: Fault, reason: str, output: str = "") -> None:
        super().__init__(f"{reason}. Its output ended:\n{output}" if output else reason)
        self.fault: Fault = fault


class CancelledError(Exception):
    """The job was cancelled, and the command is gone."""


@dataclass(frozen=True)
class Finished:
    wall_s: float
    output: str
    wanted_cupti: bool
    """It said that another profiler had taken CUPTI."""


def run_command(
    command: str,
    folder: Path,
    env: Mapping[str, str],
    timeout_s: float,
    cancelled: threading.Event,
    *,
    what: str = "the command",
) -> Finished:
    """Raises `ProgramError` unless it exits with 0 in time. Nothing that it started remains."""
    reading, writing = os.pipe()
    reaper = [sys.executable, "-I", "-S", str(Path(__file__).with_name("reaper.py"))]
    with os.fdopen(reading, "rb") as report:
        with os.fdopen(writing, "wb"):
            process = subprocess.Popen(
                [*reaper, str(writing), command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=env,
                pass_fds=[writing],
                start_new_session=True,
            )
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            output, in_time, wanted_cupti = _output(
                process.stdout, time.monotonic() + timeout_s, cancelled
            )
        finally:
            process.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_KILLING_S)
            process.stdout.close()
        if cancelled.is_set():
            raise CancelledError
        if not in_time:
            reason = f"{what} was still running after {timeout_s:g} s, and was stopped"
            raise ProgramError("timeout", f"{reason}; if it is not stuck, raise its limit", output)
        status, _, wall_s = report.read().decode().partition(" ")
    if status != "0":
        raise ProgramError("crash", f"{what} {_ending(int(status or process.returncode))}", output)
    return Finished(float(wall_s), output, wanted_cupti)


def _output(pipe: IO[bytes], deadline: float, cancelled: threading.Event) -> tuple[str, bool, bool]:
    """Its end, whether that came in time, and whether it complained of a second profiler."""
    tail, ended, complained = b"", False, False
    while not (ended or cancelled.is_set() or time.monotonic() > deadline):
        if select.select([pipe], [], [], _POLL_S)[0]:
            chunk = os.read(pipe.fileno(), 1 << 16)
            complained = complained or _CUPTI_TAKEN in tail + chunk
            tail, ended = (tail + chunk)[-_MAX_OUTPUT_BYTES:], not chunk
    return tail.decode(errors="replace").replace("\0", "").strip(), ended, complained


def _ending(status: int) -> str:
    number = status - _SHELL_SIGNAL_BASE
    if number < signal.SIGRTMIN and number in signal.valid_signals():
        status = -number
    return describe_ending(status) + ", which means a command was not found" * (
        status == _NOT_FOUND
    )
