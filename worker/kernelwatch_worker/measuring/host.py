"""Where a request is measured: the device, the interpreter, and who is told."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from kernelwatch.wire.devices import Device
from kernelwatch_worker.measuring.child_process import inherited_environment


@dataclass(frozen=True)
class Host:
    device: Device
    python: Sequence[str] | None = None
    on_log: Callable[[str], None] = lambda line: None
    cancelled: threading.Event = field(default_factory=threading.Event)
    in_place: Path | None = None
    """A person's own folder, for programs to run in as it is and with their environment."""

    def environment(self) -> dict[str, str]:
        """Of a program."""
        if self.in_place:
            env = {name: value for name, value in os.environ.items() if name != "KERNELWATCH_TOKEN"}
        else:
            env = inherited_environment()
        if self.python:
            env["PATH"] = f"{Path(self.python[0]).parent}:{env.get('PATH', os.defpath)}"
        # Triton then tunes in the first process only, and every later one runs the same kernel.
        env.setdefault("TRITON_CACHE_AUTOTUNING", "1")
        visible = "0" if self.device.integrated else self.device.uuid
        return env | {"CUDA_VISIBLE_DEVICES": visible if self.device.backend == "cuda" else ""}
