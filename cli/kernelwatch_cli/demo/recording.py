"""Jobs and their runs in wire format, so that a recording outlives any change of tables."""

import lzma
from pathlib import Path
from typing import Self

from pydantic import AwareDatetime, ValidationError

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.devices import Device
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Purpose, Run

SHIPPED = Path(__file__).with_name("recording.json.xz")


class RecordedJob(WireModel):
    purpose: Purpose
    request: JobRequest
    run: Run
    log: str


class Recording(WireModel):
    recorded_at: AwareDatetime
    testbed: str
    device: Device
    jobs: list[RecordedJob]
    """In the order in which they ran, with those that the server queued to confirm a slowdown."""

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(lzma.decompress(path.read_bytes()))
        except (OSError, lzma.LZMAError, ValidationError) as error:
            raise KernelwatchError(f"cannot read the recording {path}: {error}") from None

    def write(self, path: Path) -> None:
        path.write_bytes(lzma.compress(self.model_dump_json(exclude_defaults=True).encode()))

    @property
    def label(self) -> str:
        return (
            f"This is a recording, measured on {self.device.model} on"
            f" {self.recorded_at.day} {self.recorded_at:%B %Y} and replayed when the demo started."
            " Nothing that you change here is kept."
        )
