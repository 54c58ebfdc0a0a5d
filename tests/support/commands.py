"""`kernelwatch serve` and `kernelwatch worker`, run as a person runs them."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from kernelwatch import Client
from tests.support.programs import wait_until

KERNELWATCH = (sys.executable, "-m", "kernelwatch_cli")


def run_command(*arguments, env=None):
    return subprocess.run(
        [*KERNELWATCH, *arguments],
        env=os.environ | {"COLUMNS": "500"} | (env or {}),
        capture_output=True,
        text=True,
        timeout=280,
    )


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Command:
    """A context manager: a command that runs in `folder`, with its data and its log there."""

    def __init__(self, folder, *arguments, program=KERNELWATCH, env=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self._log_path = folder / f"{os.urandom(4).hex()}.log"
        own = {"KERNELWATCH_DATA": str(self.data), "KERNELWATCH_LOCK_DIR": str(folder / "locks")}
        with self._log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*program, *arguments],
                env=os.environ | own | (env or {}),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.process.kill()
        self.process.wait()
        if failure:
            print(self.log())

    def log(self):
        return self._log_path.read_text()

    def wait_for_log(self, pattern, timeout_s=120):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.log())
            assert match or not has_ended, self.log()
            return match

        return wait_until(found, f"{pattern!r} in the log", timeout_s)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(120)

    def children(self):
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for children in lists for pid in children.read_text().split()]


class Serve(Command):
    def __init__(self, folder, *flags, **options):
        super().__init__(folder, "serve", "--port", "0", *flags, **options)

    def __enter__(self):
        try:
            self.url = self.wait_for_log(r"Kernelwatch is at (\S+)\n")[1]
        except BaseException as failure:
            self.__exit__(failure)
            raise
        self.token = (self.data / "admin-token").read_text().strip()
        self.client = Client(self.url, self.token)
        return self
