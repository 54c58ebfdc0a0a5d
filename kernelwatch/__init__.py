"""Check, time and track GPU kernels. What this module exports is all of the public Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from kernelwatch.errors import InvalidInputError, KernelwatchError, RefusedError, UnreachableError

if TYPE_CHECKING:
    from kernelwatch.client import Client
    from kernelwatch.wire.jobs import Job
    from kernelwatch.wire.requests import JobRequest
    from kernelwatch.wire.results import Result
    from kernelwatch.wire.runs import Commit, Run
    from kernelwatch.wire.series import History, Series
    from kernelwatch.wire.stored import StoredResult

__all__ = [
    "Client",
    "Commit",
    "History",
    "InvalidInputError",
    "Job",
    "JobRequest",
    "KernelwatchError",
    "RefusedError",
    "Result",
    "Run",
    "Series",
    "StoredResult",
    "UnreachableError",
]

# Every measuring process imports this package, and none of them needs an HTTP library.
_LOADED_ON_USE = {
    "Client": "client",
    "Commit": "wire.runs",
    "History": "wire.series",
    "Job": "wire.jobs",
    "JobRequest": "wire.requests",
    "Result": "wire.results",
    "Run": "wire.runs",
    "Series": "wire.series",
    "StoredResult": "wire.stored",
}


def __getattr__(name: str) -> object:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)
