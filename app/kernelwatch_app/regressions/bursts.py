"""Whether a regression's new failures came together with those that people know of."""

from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import Session, col, select

from kernelwatch_app.regressions.tables import ChangeRow
from kernelwatch_app.results import MAIN_KEY, RunRow, runs_of

_LONGEST_PAUSE = timedelta(hours=1)


def is_one_burst(session: Session, project_id: int, changes: Sequence[ChangeRow]) -> bool:
    """A commit's kernels may come a run each. A long pause, or a later commit, ends that."""
    failures = [each for each in changes if (each.kind, each.state) == ("failure", "standing")]
    told = [each.after_result_id for each in failures if each.told_size]
    new = [each.after_result_id for each in failures if each.alert_due and not each.told_size]
    if not (told and new):
        return True
    runs = runs_of(session, told + new)
    newest = (max((runs[each] for each in ids), key=lambda run: run.id) for ids in (told, new))
    first, last = sorted(newest, key=lambda run: run.id)
    later_commit = select(RunRow.id).where(
        RunRow.project_id == project_id,
        RunRow.branch_key == MAIN_KEY,
        RunRow.position > max(first.position, last.position),
        col(RunRow.sha).is_not(None),
        col(RunRow.id).between(first.id, last.id),
    )
    is_soon = last.received_at - first.received_at < _LONGEST_PAUSE
    return bool(is_soon and session.exec(later_commit.limit(1)).first() is None)
