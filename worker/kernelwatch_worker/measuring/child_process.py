"""Starts the measuring child, reads its messages and output, and kills it at the end."""

import contextlib
import fnmatch
import os
import selectors
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import kernelwatch
import kernelwatch_kernels
import kernelwatch_worker
from kernelwatch.wire.devices import Device
from kernelwatch_worker.measuring.messages import MESSAGES, Message, Order

# An allow-list: the child gets no token, and nothing that affects results (NVIDIA_TF32_OVERRIDE).
_INHERITED = (
    *("PATH", "HOME", "USER", "LANG", "LC_*", "TZ", "XDG_CACHE_HOME", "PYTHONPATH", "PYTHONHOME"),
    *("LD_LIBRARY_PATH", "QEMU_LD_PREFIX", "CC", "CXX", "NVCC_CCBIN", "CONDA_PREFIX"),
    *("CUDA_HOME", "CUDA_PATH", "CUPY_CACHE_DIR", "TRITON_CACHE_DIR", "TRITON_*_PATH"),
    *("OPENBLAS_*", "TORCH_EXTENSIONS_DIR", "TORCHINDUCTOR_CACHE_DIR", "MAX_JOBS", "CUTLASS_DIR"),
)
_POLL_S = 0.1
_MAX_LOG_BYTES = 256 * 1024


class ChildProcess:
    def __init__(self, process: subprocess.Popen[bytes], pipe: int, on_log: Callable[[str], None]):
        self._process, self._on_log = process, on_log
        assert process.stdout is not None
        self._pipe, self._output = pipe, process.stdout.fileno()
        self._unfinished = {self._pipe: b"", self._output: b""}
        self._lines: list[bytes] = []
        self._logged_bytes = 0
        self.last_output = ""
        self.selector = selectors.DefaultSelector()
        for descriptor in self._unfinished:
            self.selector.register(descriptor, selectors.EVENT_READ)

    def receive(self, timeout_s: float, cancelled: threading.Event) -> Message | None:
        """The next message, or None once the child has ended or `cancelled` is set."""
        deadline = time.monotonic() + timeout_s
        while not self._lines:
            # Check both before reading the pipe, or a pause of this process could lose the last
            # message.
            has_exited, is_late = self._process.poll() is not None, time.monotonic() > deadline
            ready = self.selector.select(_POLL_S) if self.selector.get_map() else []
            for key, _ in ready:
                self._read(key.fd)
            ended = not self.selector.get_map() or (not ready and has_exited)
            if cancelled.is_set() or (ended and not self._lines):
                return None
            if not self._lines and is_late:
                raise TimeoutError
        return MESSAGES.validate_json(self._lines.pop(0))

    def how_it_ended(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        status = self._process.returncode or 0
        how, has_output = describe_ending(status), self.last_output and status != -signal.SIGKILL
        return f"{how}; it last printed: {self.last_output}" if has_output else how

    def _read(self, descriptor: int) -> None:
        chunk = os.read(descriptor, 1 << 16)
        if not chunk:
            self.selector.unregister(descriptor)
        if descriptor == self._output:
            self._logged_bytes += len(chunk)
            if self._logged_bytes > _MAX_LOG_BYTES:
                return
        *lines, self._unfinished[descriptor] = (
            self._unfinished[descriptor] + (chunk or b"\n")
        ).split(b"\n")
        if descriptor == self._pipe:
            # An unfinished line at end of file was cut off by the child's death, so drop it.
            self._lines += lines if chunk else []
            return
        for line in filter(None, lines):
            self.last_output = line.decode(errors="replace").replace("\0", "")[:500]
            self._on_log(self.last_output)


@contextlib.contextmanager
def start_child(
    order: Order, python: Sequence[str] | None, on_log: Callable[[str], None]
) -> Iterator[ChildProcess]:
    with tempfile.TemporaryDirectory(prefix="kernelwatch-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "order.json").write_text(order.model_dump_json(), "utf-8")
        (folder / "packages").mkdir()
        for package in (kernelwatch, kernelwatch_kernels, kernelwatch_worker):
            (folder / "packages" / package.__name__).symlink_to(Path(package.__path__[0]).resolve())
        pipe, childs_end = os.pipe()
        arguments = [str(os.getpid()), str(folder / "order.json"), str(childs_end)]
        site_packages = [path for path in sys.path if path.endswith("-packages")]
        script = str(Path(__file__).with_name("bootstrap.py"))
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(os.close, pipe)
            with os.fdopen(childs_end, "wb"):
                process = subprocess.Popen(
                    [*(python or [sys.executable]), script, *arguments, *site_packages],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    cwd=folder,
                    env=_environment(order.device, folder),
                    pass_fds=[childs_end],
                    # Keeps Ctrl-C from the child, and lets us kill its compilers with it.
                    start_new_session=True,
                )
            cleanup.enter_context(process)
            cleanup.callback(_kill_group, process.pid)
            child = ChildProcess(process, pipe, on_log)
            cleanup.enter_context(child.selector)
            yield child


def describe_ending(status: int) -> str:
    """A negative status is a signal's number."""
    if status >= 0:
        return f"exited with {status}"
    if status == -signal.SIGKILL:
        return "was killed, as the system does when it runs out of memory"
    names = {each.value: each.name for each in signal.Signals}
    return f"died of {names.get(-status, f'signal {-status}')}"


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def inherited_environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in _INHERITED)
    }
    if "PYTHONPATH" in inherited:
        folders = inherited["PYTHONPATH"].split(os.pathsep)
        inherited["PYTHONPATH"] = os.pathsep.join(str(Path(path).absolute()) for path in folders)
    return inherited


def _environment(device: Device, folder: Path) -> dict[str, str]:
    inherited = inherited_environment()
    ours = {"TMPDIR": str(folder), "PYTHONUNBUFFERED": "1", "PYTHONFAULTHANDLER": "1"}
    # PyTorch builds an extension in a folder of its name, so two tasks could load each other's.
    inherited.setdefault("TORCH_EXTENSIONS_DIR", str(folder / "extensions"))
    if device.backend == "cpu":
        # One core gives steadier times, since other work competes for the rest.
        return {**inherited, **ours, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    return {**inherited, **ours, "CUDA_VISIBLE_DEVICES": "0" if device.integrated else device.uuid}
