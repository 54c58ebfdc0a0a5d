"""A commit's place in history: its committer time, but never before its parent.

A rebase gives many commits one time, clocks are wrong, and a backfill brings parents after their
children. So an arriving commit may move its known descendants later.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import bindparam, union_all
from sqlmodel import Session, col, select, update

from kernelwatch.wire.runs import Commit
from kernelwatch_app.foundation.columns import microseconds, now
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.ingest.times import FRESH_FOR
from kernelwatch_app.results.tables import CommitRow, ResultRow, RunRow

_MAX_COMMIT_LEAD = timedelta(minutes=10)
_ROOM_US = 10_000
_OF_PROJECT = select(CommitRow).where(CommitRow.project_id == bindparam("project_id"))
# A commit, its parent and its children, in one statement and by two indexes.
_FAMILY = select(CommitRow).from_statement(
    union_all(
        _OF_PROJECT.where(col(CommitRow.sha).in_([bindparam("sha"), bindparam("parent")])),
        _OF_PROJECT.where(CommitRow.parent == bindparam("sha")),
    )
)


def place_run(session: Session, run: RunRow, commit: Commit | None, after: RunRow | None) -> int:
    """The position of a tracked run, which in an imported history follows that of `after`."""
    not_before, position = None if after is None else after.position + 1, run.position
    if commit is not None:
        commit = _without_impossible_time(commit, run)
        position = _place_commit(session, run.project_id, commit, run.started_at, not_before)
    return position if not_before is None else max(position, not_before)


def place_line(
    session: Session, project_id: int, line: Sequence[Commit], after: str | None
) -> None:
    """Git's first-parent line, oldest first, so that skipped commits too link those around them.

    It follows the commit `after`, even if a force-push has dropped that one.
    """
    earlier = session.get(CommitRow, (project_id, after)) if after else None
    position = earlier.position if earlier else None
    for commit in line:
        not_before = None if position is None else position + 1
        position = _place_commit(session, project_id, commit, now(), not_before)


def _without_impossible_time(commit: Commit, run: RunRow) -> Commit:
    """A commit that is dated after it was measured would pass for the newest until that day."""
    # The start of a run that arrives late may be the wrong one, from a board with no clock.
    is_fresh = run.received_at - run.started_at < FRESH_FOR
    latest = (run.started_at if is_fresh else run.received_at) + _MAX_COMMIT_LEAD
    return (
        commit.model_copy(update={"time": None}) if commit.time and commit.time > latest else commit
    )


def _place_commit(
    session: Session, project_id: int, commit: Commit, started_at: datetime, not_before: int | None
) -> int:
    """A commit keeps the first time and the first parent that any run gives it."""
    wanted = {"project_id": project_id, "sha": commit.sha, "parent": commit.parent}
    family: dict[str, CommitRow] = {each.sha: each for each in session.scalars(_FAMILY, wanted)}
    row = family.get(commit.sha)
    known = row is not None
    if row is None:
        first_guess = microseconds(commit.time or started_at)
        position = first_guess if not_before is None else max(first_guess, not_before)
        row = CommitRow(project_id=project_id, sha=commit.sha, time=commit.time, position=position)
        session.add(row)
    elif (row.time or not commit.time) and (row.parent or not commit.parent):
        return row.position

    position = row.position
    if commit.time and not row.time:
        row.time, position = commit.time, microseconds(commit.time)
    row.parent = row.parent or commit.parent
    parent = family.get(row.parent or "")
    if known and row.parent and parent is None:  # An earlier run named it, and this one does not.
        parent = session.get(CommitRow, (project_id, row.parent))
    if parent is not None:
        position = max(position, parent.position + 1)
    children = [each for each in family.values() if each.parent == row.sha]
    if not known and not_before is None:
        position = _beside_children(row, position, children, is_first=parent is None)
    if known and position != row.position:
        _move(session, row, position)
    row.position = position
    if children:
        _push_descendants(session, row)
    return position


def _beside_children(
    commit: CommitRow, earliest: int, children: list[CommitRow], *, is_first: bool
) -> int:
    """Commits of one time that come newest first would each move all those that came before.

    So the first of a line leaves room before it, and each ancestor takes the latest place there.
    """
    if not (commit.time and children and all(each.time == commit.time for each in children)):
        return earliest
    latest = min(each.position for each in children) - 1
    return latest if latest >= earliest else earliest + _ROOM_US * is_first


def _push_descendants(session: Session, ancestor: CommitRow) -> None:
    waiting, seen = [ancestor], {ancestor.sha}  # Posted parents may form a cycle.
    while waiting:
        parent = waiting.pop()
        too_early = select(CommitRow).where(
            CommitRow.project_id == parent.project_id,
            CommitRow.parent == parent.sha,
            CommitRow.position <= parent.position,
        )
        for child in session.exec(too_early).all():
            if child.sha not in seen:
                seen.add(child.sha)
                _move(session, child, parent.position + 1)
                waiting.append(child)


def _move(session: Session, commit: CommitRow, position: int) -> None:
    commit.position = position
    of_commit = (col(RunRow.project_id) == commit.project_id, col(RunRow.sha) == commit.sha)
    session.exec(update(RunRow).where(*of_commit).values(position=position))
    moved = session.exec(
        update(ResultRow)
        .where(col(ResultRow.run_id).in_(select(RunRow.id).where(*of_commit)))
        .values(position=position)
        .returning(col(ResultRow.series_id))
    )
    history_changed(session, moved.scalars().all())
