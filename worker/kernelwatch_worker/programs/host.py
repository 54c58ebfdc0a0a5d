"""Where programs run: the device, the environment, and who is told."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kernelwatch.wire.devices import Device
from kernelwatch_worker.measuring.child_process import inherited_environment


@dataclass(frozen=True)
class Host:
    device: Device
    python: Sequence[str] | None
    in_place: Path | None
    """A person's own folder, to run in as it is and with their environment."""
    on_log: Callable[[str], None]
    cancelled: threading.Event

    def environment(self) -> dict[str, str]:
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
