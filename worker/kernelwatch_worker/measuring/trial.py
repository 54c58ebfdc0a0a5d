"""The state of one contender while its case is measured."""

from dataclasses import dataclass, field

from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.evidence import Accuracy, Counts
from kernelwatch_kernels.invocations import Contender, Skip
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Compiled
from kernelwatch_worker.measuring.loaded import Loaded


@dataclass(eq=False)
class Trial:
    """The measurements and verdicts of one contender so far."""

    number: int
    contender: Contender
    skipped: str | None = None
    failure: KernelError | None = None
    unchecked: str | None = None
    """Why its values were not compared with a reference."""
    compiled: Compiled = field(default_factory=Compiled)
    loaded: Loaded | None = None
    accuracy: Accuracy | None = None
    verified: list[Array] = field(default_factory=list)
    """The checksums of outputs that were found right, on the inputs that are timed."""
    doubts: list[Finding] = field(default_factory=list)
    works_in_the_forward_pass: bool = False
    """Its backward pass is timed alone, and has little left to do."""
    counts: Counts = field(init=False)
    output_elements: int = 0
    new_data_s: float = 0.0
    first_call_s: float | None = None
    samples: list[float] = field(default_factory=list)
    host_samples: list[float] = field(default_factory=list)
    warm_s: float | None = None
    host_bound: bool = False
    spent_s: float = 0.0

    def __post_init__(self) -> None:
        self.counts = self.contender.problem.counts
        if isinstance(self.contender.invocation, Skip):
            self.skipped = self.contender.invocation.reason

    @property
    def active(self) -> bool:
        return self.skipped is None and self.failure is None

    def forget_samples(self) -> None:
        self.samples, self.host_samples, self.spent_s = [], [], 0.0

    def doubt(self, finding: Finding) -> None:
        """For a check that may be made more than once. The first finding of a kind is kept."""
        if all(each.kind != finding.kind for each in self.doubts):
            self.doubts.append(finding)
