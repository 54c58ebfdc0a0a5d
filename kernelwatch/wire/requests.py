"""What a person asks to have measured."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from kernelwatch.wire.checkouts import Checkout
from kernelwatch.wire.fields import KernelName, Line, Name, RequestModel, Storable
from kernelwatch.wire.params import Params
from kernelwatch.wire.programs import MAX_TREE_FILES, TreeFile
from kernelwatch.wire.results import VariantName
from kernelwatch.wire.runs import DEFAULT_PROJECT, Commit

Priority = Literal["low", "normal", "high"]
Placement = Literal["any", "each"]

MANIFEST_NAME = "kernelwatch.toml"
MAX_MANIFEST_CHARACTERS = 1_000_000
MAX_SOURCE_CHARACTERS = 2_000_000
MAX_SOURCE_FILES = 5000
MAX_CASES = 1000

ManifestText = Annotated[str, StringConstraints(max_length=MAX_MANIFEST_CHARACTERS), Storable]
SourceText = Annotated[str, StringConstraints(max_length=MAX_SOURCE_CHARACTERS), Storable]


class Selection(RequestModel):
    """One kernel on one case, as a result names it."""

    operation: Name
    kernel: KernelName
    params: Params


class Part(RequestModel):
    """One of the tasks that share a large job's cases, counted from zero."""

    index: int
    count: int


class Variant(RequestModel):
    """One version of the code: a built-in operation, a suite, or a manifest with its sources."""

    operation: Name | None = None
    suite: Name | None = None
    manifest: ManifestText | None = None
    sources: dict[Line, SourceText] = Field(default={}, max_length=MAX_SOURCE_FILES)
    """The text of each file, by its path from the manifest's folder."""
    tree: dict[Line, TreeFile] = Field(default={}, max_length=MAX_TREE_FILES)
    """For programs: further files, byte for byte. A program runs among these and `sources`."""
    checkout: Checkout | None = None
    """For programs: a commit that the worker fetches. `sources` and `tree` are laid over it."""
    shapes: list[Params] = Field(default=[], max_length=MAX_CASES)
    """In place of the target's own. A shape may also set `dtype`, `layout`, `math` and scalars."""
    shape_set: Name | None = None
    """One of a manifest's named sets of shapes."""
    dtype: Name | None = None
    kernels: list[KernelName] = Field(default=[], max_length=200)
    """Only these kernels, each beside its baseline."""
    # Left out when empty, because a worker of release 0.1.0 refuses a key that it does not know.
    tags: list[Name] = Field(default=[], max_length=200, exclude_if=lambda tags: not tags)
    """Only the kernels that have one of these tags. An operation's name is one."""
    only: list[Selection] = Field(default=[], max_length=MAX_CASES)
    """Only these results, each beside its baseline."""
    metrics: list[Literal["energy", "memory"]] = Field(default=[], max_length=8)
    """Measure these too for each kernel. A program on a GPU always has both."""
    commit: Commit | None = None

    def code(self) -> dict[str, object]:
        """The fields that change from commit to commit."""
        return {name: getattr(self, name) for name in ("manifest", "sources", "tree", "checkout")}

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if sum(target is not None for target in (self.operation, self.suite, self.manifest)) != 1:
            raise ValueError("give exactly one of operation, suite and manifest")
        return self


class JobRequest(Variant):
    against: Variant | None = None
    """A second variant, measured interleaved with this one. Such a run enters no history."""
    project: Name = DEFAULT_PROJECT
    testbeds: list[Name] = Field(default=[], max_length=100)
    """Names, or labels such as `arch=sm_87`. With none, any testbed that can run the job."""
    placement: Placement = "any"
    priority: Priority = "normal"
    queue_s: float | None = Field(default=None, ge=1, le=30 * 86400)
    """A task fails if by then no worker for it is there. For `each`, an hour if not given."""
    purpose: Literal["track", "compare", "bisect"] | None = None
    """When not given: `compare` with `against`, and otherwise `track`."""
    backfill: bool = False
    """A past commit: it is charted in its place and raises no alert."""
    diagnose: bool = False
    """Add a pass under Nsight Compute and compute-sanitizer."""
    sanitizer: bool = True
    """False leaves compute-sanitizer out of that pass."""
    diagnose_s: float = Field(default=180, ge=1, le=86400)
    """The time that the whole pass may take."""

    def variants(self) -> dict[VariantName, Variant]:
        return {"head": self} if self.against is None else {"head": self, "base": self.against}
