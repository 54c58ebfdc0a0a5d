"""Whether two changes may have come from the same commit, or the same stretch of runs."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Place(NamedTuple):
    """Where a run stands in history. Tuples of this kind sort in history's order."""

    position: int
    """The commit's place or, with no commit, the start."""
    started_us: int
    run_id: int


class Span(NamedTuple):
    """A change came after `start`, and by `end`."""

    testbed_id: int
    start: Place
    end: Place
    start_sha: str | None
    end_sha: str | None
    local: bool
    """The testbed's environment is to blame, which says nothing of any other testbed."""

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Span":
        testbed_id, start, end, *rest = stored
        return cls(testbed_id, Place(*start), Place(*end), *rest)

    def to_json(self) -> list[Any]:
        return [self.testbed_id, list(self.start), list(self.end), *self[3:]]

    @property
    def is_commit_range(self) -> bool:
        return bool(self.start_sha and self.end_sha and self.start_sha != self.end_sha)

    def overlaps(self, other: "Span") -> bool:
        same_testbed = self.testbed_id == other.testbed_id
        if not (self.is_commit_range and other.is_commit_range):
            return same_testbed and max(self.start, other.start) < min(self.end, other.end)
        if not same_testbed and (self.local or other.local):
            return False
        # Two testbeds, or two suites, run one commit at different moments: only commits count.
        start = max(self.start.position, other.start.position)
        return self.end_sha == other.end_sha or start < min(self.end.position, other.end.position)
