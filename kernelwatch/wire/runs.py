"""Results taken together, with their commit and environment."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.fields import Line, Name, RequestModel, Scalar, Storable, WireModel
from kernelwatch.wire.results import Result

Purpose = Literal["track", "confirm", "compare", "bisect"]
Environment = Annotated[dict[Name, Scalar], Field(max_length=200)]

DEFAULT_PROJECT = "default"
MAX_RESULTS = 50_000
MAX_TEXTS = 2000
MAX_TEXT_CHARACTERS = 2_000_000
_MAX_CHARACTERS_OF_ALL_TEXTS = 16_000_000

LongText = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARACTERS), Storable]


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
    texts: list[LongText] = Field(default=[], max_length=MAX_TEXTS)
    """What its results name by SHA-256: a program's index of files, and listings of SASS."""

    def add_texts(self, texts: Iterable[str]) -> None:
        """As many as fit. A result whose text is left out only lacks its diff."""
        room = _MAX_CHARACTERS_OF_ALL_TEXTS - sum(map(len, self.texts))
        for text in texts:
            fits = len(text) <= min(room, MAX_TEXT_CHARACTERS) and len(self.texts) < MAX_TEXTS
            if fits and text not in self.texts:
                self.texts.append(text)
                room -= len(text)
