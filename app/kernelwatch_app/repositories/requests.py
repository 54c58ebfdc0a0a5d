"""What an admin says of a repository."""

from typing import Literal

from pydantic import Field

from kernelwatch.wire.checkouts import Branch, GitUrl, InnerPath
from kernelwatch.wire.fields import Name, RequestModel
from kernelwatch.wire.requests import MAX_SOURCE_FILES, ManifestText, Placement, SourceText

MAX_COMMITS_AT_ONCE = 200


class Following(RequestModel):
    branch: Branch | None = None
    """If null, the remote's default branch, whatever its name becomes."""
    poll_s: float = Field(default=60, ge=0.1, le=86400)
    history: int = Field(default=6, ge=0, le=MAX_COMMITS_AT_ONCE)
    """How many of the newest commits to measure at the start."""
    commits: Literal["newest", "every"] = "newest"
    """Which of a poll's new commits to measure."""
    paths: list[InnerPath] = Field(default=[], max_length=100)
    """Only commits that change one of these files, folders or globs, or the manifest."""
    testbeds: list[Name] = Field(default=[], max_length=100)
    placement: Placement = "each"
    folder: InnerPath = "."
    """Where in the repository `kernelwatch.toml` is, or the stored manifest belongs."""
    manifest: ManifestText | None = None
    """Used at every commit, in place of the repository's own."""
    sources: dict[InnerPath, SourceText] = Field(default={}, max_length=MAX_SOURCE_FILES)
    """A harness: files that are laid over every commit, by their path from `folder`."""
    bisect_jobs: int = Field(default=12, ge=0, le=100)
    """The most jobs to spend on finding one regression's commit. With 0, none is looked for."""
    enabled: bool = True


class RepositoryRequest(Following):
    url: GitUrl
    project: Name | None = None
    """By default the token's project, or else `default`."""
