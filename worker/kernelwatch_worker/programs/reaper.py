"""A script that runs one command, times it, and then kills all that it left behind.

Arguments: the descriptor for the report, then the command. Orphans are handed to this process,
so a daemon cannot escape. When standard input closes, the parent has given up or died.
"""

import contextlib
import ctypes
import os
import signal
import sys
import threading
import time

_PR_SET_CHILD_SUBREAPER = 36


def _kill_children() -> None:
    own = str(os.getpid()).encode()
    for name in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:  # noqa: PTH123
            if stat.read().rpartition(b")")[2].split()[1] == own:
                os.kill(int(name), signal.SIGKILL)


def _kill_when_abandoned() -> None:
    os.read(0, 1)
    _kill_children()


def main(report: int, command: str) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)
    os.set_inheritable(report, False)
    started = time.perf_counter()
    shell = os.posix_spawn(
        "/bin/sh",
        ["sh", "-c", command],
        os.environ,
        file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)],
        setpgroup=0,
        # Python ignores these, and the command would inherit that.
        setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
    )
    threading.Thread(target=_kill_when_abandoned, daemon=True).start()
    while (ended := os.wait())[0] != shell:
        continue
    wall_s = time.perf_counter() - started
    with contextlib.suppress(ChildProcessError):
        while True:
            _kill_children()
            os.wait()
    os.write(report, f"{os.waitstatus_to_exitcode(ended[1])} {wall_s}".encode())


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
