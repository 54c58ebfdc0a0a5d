"""The hardware that a worker serves."""

from typing import Literal

from kernelwatch.wire.fields import Name, WireModel

Backend = Literal["cuda", "cpu"]


class Device(WireModel):
    backend: Backend
    model: Name
    uuid: Name
    """Stays with the hardware: a card's UUID, a Jetson's serial number."""
    index: int | None = None
    """The GPU's number on its host."""
    sm: int | None = None
    """Compute capability times ten, as 87."""
    memory_bytes: int | None = None
    power_mode: Name | None = None
    integrated: bool = False
    """The GPU shares the host's memory, as on a Jetson."""
