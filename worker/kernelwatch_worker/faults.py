"""A failure of one kernel. It is reported as that kernel's result, and the run continues."""

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.evidence import Accuracy, Fault
from kernelwatch.wire.results import Status

_MAX_MESSAGE = 6000
_WRONG: tuple[Fault, ...] = ("wrong_answer", "unwritten", "out_of_bounds", "input_changed")


class KernelError(KernelwatchError):
    def __init__(self, fault: Fault, message: str, accuracy: Accuracy | None = None) -> None:
        if len(message) > _MAX_MESSAGE:
            message = f"{message[: _MAX_MESSAGE // 2]}\n[...]\n{message[-_MAX_MESSAGE // 2 :]}"
        super().__init__(message.replace("\0", "").encode(errors="replace").decode())
        self.fault = fault
        self.accuracy = accuracy

    @property
    def status(self) -> Status:
        return "incorrect" if self.fault in _WRONG else "error"
