"""What people ask to have changed about stored results."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from kernelwatch.wire.fields import KernelName, Name, RequestModel, Storable
from kernelwatch.wire.params import Params
from kernelwatch.wire.results import Direction
from kernelwatch_app.foundation.ids import BodyId

Remark = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000), Storable
]
_Patterns = Annotated[list[Name], Field(min_length=1, max_length=50)]


def _links_a_commit(url: str) -> str:
    if not re.fullmatch(r"https?://\S*\{sha\}\S*", url):
        raise ValueError("must start with http:// or https://, and have {sha} where the hash goes")
    return url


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
    without_operation: bool = False
    """In place of `operation`: only the series that have none."""
    kernel: KernelName
    to: KernelName


class ProjectEdit(RequestModel):
    """Only the keys that are given change."""

    main_branch: Name | None = None
    """Null: `main` and `master` both count, until a client names one."""
    tags: Annotated[dict[Name, _Patterns], Field(max_length=100)] | None = None
    """For each tag, patterns of `kernel` or `operation/kernel`, in which `*` is any text."""
    commit_url: (
        Annotated[
            str, StringConstraints(max_length=2000), Storable, AfterValidator(_links_a_commit)
        ]
        | None
    ) = None
    """Where a commit can be seen, as `https://git.example.com/team/repo/commit/{sha}`."""
