"""Notices code that replaces a clock, and puts the real one back for the other kernels."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kernelwatch_worker.faults import KernelError

_OF_TIME = ("perf_counter", "monotonic", "time", "process_time")
_WATCHED = (
    *(f"time.{name}{suffix}" for name in _OF_TIME for suffix in ("", "_ns")),
    *("timeit.default_timer", "statistics.median"),
    *(
        f"kernelwatch_worker.{name}"
        for name in ("cpu.backend.perf_counter_ns", "cuda.timer.get_elapsed_time")
    ),
    *(f"torch.cuda.Event{name}" for name in ("", ".elapsed_time", ".record", ".synchronize")),
    "torch.cuda.synchronize",
    *(f"cupy.cuda.{name}" for name in ("Event", "get_elapsed_time", "runtime.deviceSynchronize")),
)


@contextmanager
def clocks_guarded() -> Iterator[None]:
    before = list(_clocks())
    try:
        yield
    finally:
        changed = [each for each in before if getattr(each[1], each[2], None) is not each[3]]
        for _, owner, attribute, original in changed:
            setattr(owner, attribute, original)
    if changed:
        raise KernelError("wrong_answer", f"changed the clock: it replaced `{changed[0][0]}`")


def _clocks() -> Iterator[tuple[str, object, str, object]]:
    for name in _WATCHED:
        module, *path, attribute = name.split(".")
        if module in sys.modules:
            owner: object = sys.modules[module]
            for part in path:
                owner = getattr(owner, part, None)
            yield name, owner, attribute, getattr(owner, attribute, None)
