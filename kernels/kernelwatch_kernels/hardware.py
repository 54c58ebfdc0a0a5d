"""What a plan needs to know about the device that will run it."""

from dataclasses import dataclass

from kernelwatch.wire.devices import Backend


@dataclass(frozen=True)
class Hardware:
    backend: Backend
    memory_bytes: int
    sm: int = 0
    sm_count: int = 1
    shared_limit: int = 0
    """The most shared memory that one block may ask for, in bytes."""
    integrated: bool = False
    """It shares its memory with the host, as on a Jetson."""
    validating: bool = False
    """Nothing will run, so any valid launch will do, and none is searched for the fastest."""


# Used to validate a request when no device is available: an H100, and any CPU.
TYPICAL: dict[Backend, Hardware] = {
    "cuda": Hardware("cuda", 80 * 2**30, sm=90, sm_count=132, shared_limit=227 * 1024),
    "cpu": Hardware("cpu", 16 * 2**30),
}
