"""A series has one history for each branch, stored under that branch's key."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, case, func
from sqlmodel import Session, col, select, update

from kernelwatch.wire.runs import Commit
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import USUAL_MAIN_BRANCHES, ProjectRow
from kernelwatch_app.results.detection_queue import queue_for_detection
from kernelwatch_app.results.tables import MAIN_KEY, UNKNOWN_KEY, ResultRow, RunRow, SeriesRow


def key_of_branch(project: ProjectRow, branch: str) -> str:
    return MAIN_KEY if branch in project.main_branches else branch


def assign_branch(session: Session, project: ProjectRow, commit: Commit | None) -> str:
    """The key of an arriving run. The first run that names a main branch sets the project's."""
    if commit is None:
        return MAIN_KEY
    if commit.main_branch and project.main_branch is None:
        set_main_branch(session, project, commit.main_branch)
    return key_of_branch(project, commit.branch or UNKNOWN_KEY)


def key_in_each_project(branch: str) -> ColumnElement[str]:
    """`key_of_branch` in SQL, for a query that joins projects."""
    usual = branch if branch in USUAL_MAIN_BRANCHES else None
    return case((func.coalesce(ProjectRow.main_branch, usual) == branch, MAIN_KEY), else_=branch)


def branch_of_key(project: ProjectRow, branch_key: str) -> str:
    return project.main_branches[0] if branch_key == MAIN_KEY else branch_key


def shown_branch_key(series: SeriesRow, project: ProjectRow, branch: str | None) -> str:
    return key_of_branch(project, branch) if branch else series.default_branch_key or MAIN_KEY


def set_main_branch(session: Session, project: ProjectRow, branch: str) -> None:
    """Also gives the runs of the old and the new main branch their new keys."""
    moved = set(project.main_branches) ^ {branch}
    project.main_branch = branch
    touched: set[int] = set()
    for name in moved:
        branch_key = key_of_branch(project, name)
        of_branch = (
            col(RunRow.project_id) == project.id,
            col(RunRow.branch) == name,
            col(RunRow.branch_key).is_not(None),
        )
        of_runs = (
            col(ResultRow.run_id).in_(select(RunRow.id).where(*of_branch)),
            col(ResultRow.branch_key).is_not(None),
        )
        touched.update(session.exec(select(ResultRow.series_id).where(*of_runs).distinct()))
        session.exec(update(ResultRow).where(*of_runs).values(branch_key=branch_key))
        session.exec(update(RunRow).where(*of_branch).values(branch_key=branch_key))
    histories_edited(session, touched)


def histories_edited(session: Session, series_ids: Collection[int]) -> None:
    """Call it when points have left or joined a branch, other than by ingest."""
    # The main branch's key is empty, so it sorts first.
    least = select(func.min(ResultRow.branch_key)).where(ResultRow.series_id == SeriesRow.id)
    session.exec(
        update(SeriesRow)
        .where(among(session, SeriesRow.id, series_ids), ~col(SeriesRow.deleted))
        .values(default_branch_key=least.scalar_subquery())
    )
    queue_for_detection(session, series_ids)
