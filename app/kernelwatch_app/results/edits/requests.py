"""What people ask to have changed about stored results."""

from typing import Annotated

from pydantic import StringConstraints

from kernelwatch.wire.fields import KernelName, Name, RequestModel, Storable
from kernelwatch.wire.params import Params
from kernelwatch.wire.results import Direction
from kernelwatch_app.foundation.ids import BodyId

Remark = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000), Storable
]


class ExclusionRequest(RequestModel):
    reason: Remark


class NoteRequest(RequestModel):
    text: Remark
    result_id: BodyId | None = None
    """The point that the note is about."""


class SeriesEdit(RequestModel):
    """Only the keys that are given change."""

    operation: Name | None = None
    kernel: KernelName | None = None
    params: Params | None = None
    direction: Direction | None = None


class MergeRequest(RequestModel):
    into: BodyId


class KernelRename(RequestModel):
    project: Name | None = None
    """When not given, the token's own, or else `default`."""
    operation: Name | None = None
    """When not given, the kernel of that name in every operation."""
    kernel: KernelName
    to: KernelName


class ProjectEdit(RequestModel):
    """Only the keys that are given change."""

    main_branch: Name | None = None
    commit_url: (
        Annotated[
            str, StringConstraints(max_length=2000, pattern=r"^https?://\S*\{sha\}\S*$"), Storable
        ]
        | None
    ) = None
    """Where a commit can be seen, as `https://git.example.com/team/repo/commit/{sha}`."""
