"""The worker's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernelwatch.wire.devices import Device


@dataclass(frozen=True, kw_only=True)
class WorkerOptions:
    device: Device
    data: Path
    server: str | None = None
    token: str | None = field(default=None, repr=False)
    broker_url: str | None = field(default=None, repr=False)
    testbed: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    allow_host_code: bool = False
    python: Sequence[str] | None = None
    """The command that starts the measuring child's interpreter."""
    when_idle: bool = False
