"""Notices code that replaces a clock or a check, and puts it back for the other kernels."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kernelwatch_worker.faults import KernelError

_OF_TIME = ("perf_counter", "monotonic", "time", "process_time")
_WATCHED = (
    *(f"time.{name}{suffix}" for name in _OF_TIME for suffix in ("", "_ns")),
    *("timeit.default_timer", "statistics.median"),
    *(f"torch.cuda.Event{name}" for name in ("", ".elapsed_time", ".record", ".synchronize")),
    "torch.cuda.synchronize",
    *(f"cupy.cuda.{name}" for name in ("Event", "get_elapsed_time", "runtime.deviceSynchronize")),
)
# Every function and class that these define or import is watched, and the methods of their own.
_OWN_MODULES = tuple(
    f"kernelwatch_worker.{name}"
    for name in (
        *("cpu.backend", "cuda.timer"),
        *("measuring.sampling", "measuring.case_run", "measuring.reporting", "measuring.patches"),
        *("checking.checks", "checking.timed_calls", "checking.verification"),
    )
)


class TamperingError(KernelError):
    pass


@contextmanager
def clocks_guarded() -> Iterator[None]:
    before = [*_clocks(), *_own_functions()]
    try:
        yield
    finally:
        changed = [each for each in before if getattr(each[1], each[2], None) is not each[3]]
        for _, owner, attribute, original in changed:
            setattr(owner, attribute, original)
    if changed:
        name = changed[0][0]
        what = "the clock" if name in _WATCHED else "the code that measures it"
        raise TamperingError("wrong_answer", f"changed {what}: it replaced `{name}`")


def _clocks() -> Iterator[tuple[str, object, str, object]]:
    for name in _WATCHED:
        module, *path, attribute = name.split(".")
        if module in sys.modules:
            owner: object = sys.modules[module]
            for part in path:
                owner = getattr(owner, part, None)
            yield name, owner, attribute, getattr(owner, attribute, None)


def _own_functions() -> Iterator[tuple[str, object, str, object]]:
    for module in filter(None, map(sys.modules.get, _OWN_MODULES)):
        for name, value in vars(module).items():
            if callable(value):
                yield f"{module.__name__}.{name}", module, name, value
            if isinstance(value, type) and value.__module__ == module.__name__:
                methods = (item for item in vars(value).items() if inspect.isfunction(item[1]))
                yield from ((f"{name}.{key}", value, key, method) for key, method in methods)
