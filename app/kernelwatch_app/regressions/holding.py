"""An alert waits a while for its bisection, so that the one message can name the commit."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, select

from kernelwatch_app.detection import Span
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.regressions.tables import ChangeRow
from kernelwatch_app.repositories import RepositoryRow, repository_of_job
from kernelwatch_app.results import RunRow, runs_of

MAX_HOLD = timedelta(minutes=10)


@dataclass(frozen=True)
class Lead:
    """The change that a bisection follows, and the runs on either side of it."""

    change: ChangeRow
    good: RunRow
    bad: RunRow
    repository: RepositoryRow


def hold_until(session: Session, regression_id: int) -> datetime | None:
    return now() + MAX_HOLD if find_lead(session, regression_id) else None


def find_lead(session: Session, regression_id: int) -> Lead | None:
    """The gravest step, if a repository's job found it and it may lie in one of several commits."""
    steps = [each for each in _standing(session, regression_id) if not (each.gradual or each.muted)]
    change = max(steps, key=lambda each: (each.cause == "code", each.size), default=None)
    if change is None or change.cause == "environment":
        return None
    runs = runs_of(session, [change.before_result_id, change.after_result_id])
    good, bad = runs[change.before_result_id], runs[change.after_result_id]
    if good.sha in (None, bad.sha, bad.parent):
        return None
    repository = repository_of_job(session, bad.job_id)
    if repository is None or not repository.following.bisect_jobs:
        return None
    return Lead(change, good, bad, repository)


def changes_elsewhere(session: Session, change: ChangeRow) -> list[int]:
    """Those of its regression that surely began at other commits than it did."""
    span = Span.from_json(change.span)
    return [
        each.id
        for each in _standing(session, change.regression_id)
        if (each.confirmed or each.kind == "failure")
        and each.cause != "environment"
        and not Span.from_json(each.span).overlaps(span)
    ]


def _standing(session: Session, regression_id: int | None) -> Sequence[ChangeRow]:
    own = select(ChangeRow).filter_by(regression_id=regression_id, state="standing")
    return session.exec(own).all()
