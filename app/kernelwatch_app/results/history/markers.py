"""Where, along a history, the source or the environment changed."""

from collections.abc import Sequence

from sqlmodel import Session

from kernelwatch.comparison.differences import differences
from kernelwatch.wire.series import EnvironmentChange
from kernelwatch_app.results.environments import read_environments


def changes_in(hashes: Sequence[str | None]) -> list[int]:
    """The indices at which the hash differs from the last one known."""
    changes, last = [], None
    for index, current in enumerate(hashes):
        if current is not None and current != last:
            if last is not None:
                changes.append(index)
            last = current
    return changes


def environment_changes(session: Session, hashes: Sequence[str]) -> list[EnvironmentChange]:
    indices = changes_in(hashes)
    known = read_environments(session, set(hashes)) if indices else {}
    return [
        EnvironmentChange(
            index=index, differences=differences(known[hashes[index - 1]], known[hashes[index]])
        )
        for index in indices
    ]
