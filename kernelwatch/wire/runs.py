"""Results taken together, with their commit and environment."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.fields import Line, Name, RequestModel, Scalar, WireModel
from kernelwatch.wire.results import Result

Purpose = Literal["track", "confirm", "compare", "bisect"]
Environment = Annotated[dict[Name, Scalar], Field(max_length=200)]

DEFAULT_PROJECT = "default"
MAX_RESULTS = 50_000


class Commit(RequestModel):
    sha: Name
    branch: Name | None = None
    time: AwareDatetime | None = None
    """Committer time."""
    parent: Name | None = None
    subject: Line | None = None
    dirty: bool = False
    """The working tree differed from the commit."""
    main_branch: Name | None = None
    """The repository's default branch. A project takes the first that it is told."""


class Run(WireModel):
    testbed: Name
    project: Name = DEFAULT_PROJECT
    method: Name = "posted"
    """The timer and cache state, or the tool that wrote the file."""
    started_at: AwareDatetime | None = None
    commit: Commit | None = None
    environment: Environment = {}
    """Software versions and settings. They mark a history and never split it."""
    ceilings: Ceilings | None = None
    backfill: bool = False
    """Measured or imported after the fact: it is charted and raises no alert."""
    results: list[Result] = Field(default=[], max_length=MAX_RESULTS)
