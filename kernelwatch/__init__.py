"""Check, time and track GPU kernels."""

from typing import TYPE_CHECKING

from kernelwatch.errors import KernelwatchError

if TYPE_CHECKING:
    from kernelwatch.client import Client

__all__ = ["Client", "KernelwatchError"]


def __getattr__(name: str) -> object:
    # Every measuring process imports this package, and none of them needs an HTTP library.
    if name == "Client":
        from kernelwatch.client import Client

        return Client
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
