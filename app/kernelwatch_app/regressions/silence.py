"""Say so when series that were measured regularly no longer are."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func
from sqlmodel import Session, col, select, update

from kernelwatch_app.access import Caller
from kernelwatch_app.alerts import ANY_SIZE, Alert, listeners, send_to
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.describing import MAX_LISTED_CHANGES, describe_series
from kernelwatch_app.regressions.replies import SilentSeries
from kernelwatch_app.regressions.rules import policy_for
from kernelwatch_app.regressions.tables import BeliefRow, RuleRow
from kernelwatch_app.results import MAIN_KEY, RunRow, SeriesRow, get_series
from kernelwatch_app.testbeds import TestbedRow

_OF_SERIES = (col(BeliefRow.series_id) == SeriesRow.id, ~col(SeriesRow.deleted))
_UNTOLD = (*_OF_SERIES, ~col(BeliefRow.silence_announced))
# Series of one suite fall due a little apart. Those this close to it go in the same message.
_NEARLY = 0.75
_UPLOAD_PAUSE = timedelta(seconds=30)


def projects_gone_silent(session: Session) -> Sequence[int]:
    overdue = (
        select(SeriesRow.project_id, func.max(BeliefRow.measured_at))
        .where(*_UNTOLD, col(BeliefRow.overdue_at) < now())
        .group_by(col(SeriesRow.project_id))
    )
    return [
        project_id
        for project_id, measured_at in session.exec(overdue).all()
        if not _is_catching_up(session, project_id, measured_at)
    ]


def _is_catching_up(session: Session, project_id: int, measured_at: datetime | None) -> bool:
    """A run has only just come that was overdue already, so newer ones may be on their way."""
    runs = select(RunRow).filter_by(project_id=project_id, branch_key=MAIN_KEY)
    last = session.exec(runs.order_by(col(RunRow.id).desc()).limit(1)).first()
    if last is None or measured_at is None:
        return False
    return last.started_at <= measured_at and now() - last.received_at < _UPLOAD_PAUSE


def announce_silence(session: Session) -> None:
    for project_id in projects_gone_silent(session):
        _announce(session, session.get_one(ProjectRow, project_id))


def list_silent_series(
    session: Session, caller: Caller, project: str | None, paging: PageRequest
) -> Page[SilentSeries]:
    found = select(SeriesRow).where(*_OF_SERIES, col(BeliefRow.overdue_at) < now())
    if name := caller.project_filter(project):
        found = found.where(ProjectRow.id == SeriesRow.project_id, ProjectRow.name == name)
    return page_of(session, found, paging, _describe)


def silent_series_ids(session: Session, project_id: int) -> Sequence[int]:
    overdue = select(SeriesRow.id).where(*_OF_SERIES, col(BeliefRow.overdue_at) < now())
    return session.exec(overdue.where(SeriesRow.project_id == project_id)).all()


def unexpected_series_ids(session: Session, project_id: int) -> Sequence[int]:
    """Those that came regularly, and were let go."""
    let_go = col(BeliefRow.measured_at).is_not(None) & col(BeliefRow.overdue_at).is_(None)
    found = select(SeriesRow.id).where(*_OF_SERIES, let_go, SeriesRow.project_id == project_id)
    return session.exec(found).all()


def stop_expecting(session: Session, caller: Caller, series_id: int) -> None:
    get_series(session, caller, series_id)
    of_series = update(BeliefRow).where(col(BeliefRow.series_id) == series_id)
    session.exec(of_series.values(overdue_at=None))


def _announce(session: Session, project: ProjectRow) -> None:
    moment = now()
    regular = session.exec(
        select(BeliefRow, SeriesRow, TestbedRow.name).where(
            *_UNTOLD,
            SeriesRow.project_id == project.id,
            TestbedRow.id == SeriesRow.testbed_id,
            col(BeliefRow.overdue_at).is_not(None),
        )
    ).all()
    rules = session.exec(select(RuleRow)).all()
    unmuted = []
    for belief, series, testbed in regular:
        if _is_nearly_overdue(belief, moment):
            belief.silence_announced = True
            belief.overdue_at = min(belief.overdue_at or moment, moment)
            if not policy_for(rules, series, project.name, testbed, moment).muted:
                unmuted.append(series)
    silent = _describe(session, unmuted)
    newest = select(func.max(RunRow.started_at)).where(RunRow.project_id == project.id)
    last_run = session.exec(newest.where(RunRow.branch_key == MAIN_KEY)).one()
    for listener in listeners(session, project.name, []):
        if its := [each for each in silent if listener.wants(each.series.testbed, ANY_SIZE)]:
            whole = last_run is None or last_run <= max(each.measured_at for each in its)
            send_to(session, _alert(project.name, its, whole=whole), [listener.channel_id])


def _is_nearly_overdue(belief: BeliefRow, moment: datetime) -> bool:
    last, overdue = belief.measured_at, belief.overdue_at
    return last is not None and overdue is not None and moment > last + (overdue - last) * _NEARLY


def _describe(session: Session, rows: Sequence[SeriesRow]) -> list[SilentSeries]:
    ids = [row.id for row in rows]
    series = describe_series(session, ids)
    found = select(BeliefRow).where(among(session, BeliefRow.series_id, ids))
    beliefs = {belief.series_id: belief for belief in session.exec(found)}
    projects = dict(session.execute(select(ProjectRow.id, ProjectRow.name)).all())
    return [
        SilentSeries(
            series=series[row.id],
            project=projects[row.project_id],
            **beliefs[row.id].model_dump(include={"measured_at", "overdue_at"}),
        )
        for row in rows
    ]


def _alert(project: str, silent: list[SilentSeries], *, whole: bool) -> Alert:
    last = max(each.measured_at for each in silent)
    content: dict[str, Any] = {
        "project": project,
        "series_count": len(silent),
        "silent_series": [each.model_dump(mode="json") for each in silent[:MAX_LISTED_CHANGES]],
    }
    title, text = wording.silence(project, silent, whole=whole)
    subject = f"silence {silent[0].series.id} {last.isoformat()}"
    return Alert("series.silent", subject, title, text, "/regressions", content)
