"""Jobs for the CPU testbed whose kernel is a few lines of Python."""

import textwrap

MANIFEST = """
[[kernel]]
name = "mine"
kind = "python"
entry = "k.py:gemv"
operation = "gemv"
args = ["A", "x", "out"]
shapes = [{ m = 256, n = 256 }]
"""

BUILTIN_JOB = {"operation": "gemv", "kernels": ["tuned"], "shapes": [{"m": 64, "n": 64}]}


def gemv_sources(first="pass"):
    """A right gemv that does `first` on each call."""
    body = textwrap.indent(f"{first}\nout[...] = A @ x\n", "    ")
    return {"k.py": f"import os, pathlib, time\n\ndef gemv(A, x, out):\n{body}"}


class HeldJob:
    """A job that stays in its kernel until it is released."""

    def __init__(self, folder):
        self._entered, self._released = folder / "entered", folder / "released"
        hold = (
            f"while not os.path.exists({str(self._released)!r}):\n"
            f"    pathlib.Path({str(self._entered)!r}).write_text(str(os.getpid()))\n"
            "    time.sleep(0.05)"
        )
        self.request = {"manifest": MANIFEST, "sources": gemv_sources(hold)}

    def child_pid(self):
        return int((self._entered.exists() and self._entered.read_text()) or 0)

    def release(self):
        self._released.touch()
