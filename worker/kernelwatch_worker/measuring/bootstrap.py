"""The child's entry point. It runs as a script, because the interpreter may be the user's own.

Arguments: the parent's process id, the order file, the pipe's descriptor, then the parent's path.
"""

import ctypes
import json
import os
import signal
import sys
from pathlib import Path

_PR_SET_PDEATHSIG = 1


def _start() -> None:
    parent, order, descriptor, *parent_path = sys.argv[1:]
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() == 1 != int(parent):
        return
    # Kernelwatch's packages come from the parent. For all others, this interpreter's come first.
    sys.path[0] = str(Path(order).with_name("packages"))
    sys.path += [folder for folder in parent_path if folder not in sys.path]
    try:
        from kernelwatch_worker.measuring.child import main
    except (ImportError, SyntaxError) as error:
        reason = (
            f"{sys.executable} cannot measure ({error}). It must be Python 3.11 or later, "
            "with numpy and pydantic installed, and CuPy for a GPU"
        )
        os.write(
            int(descriptor), json.dumps({"kind": "stopped", "reason": reason}).encode() + b"\n"
        )
        return
    main(Path(order), int(descriptor))
    sys.stdout.flush()
    # Unloading CUDA and a user's libraries takes time, and may hang after a fault.
    os._exit(0)


if __name__ == "__main__":
    _start()
