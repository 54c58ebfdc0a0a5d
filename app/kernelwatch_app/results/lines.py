"""Lines: a series has one history for the main branch, and one for each other branch."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, case, func
from sqlmodel import Session, col, select, update

from kernelwatch.wire.runs import Commit
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import USUAL_MAIN_BRANCHES, ProjectRow
from kernelwatch_app.results.marks import mark_changed
from kernelwatch_app.results.tables import MAIN_LINE, UNKNOWN_LINE, ResultRow, RunRow, SeriesRow


def line_of_branch(project: ProjectRow, branch: str) -> str:
    return MAIN_LINE if branch in project.main_branches else branch


def line_of_commit(project: ProjectRow, commit: Commit | None) -> str:
    return MAIN_LINE if commit is None else line_of_branch(project, commit.branch or UNKNOWN_LINE)


def line_in_each_project(branch: str) -> ColumnElement[str]:
    """`line_of_branch` in SQL, for a query that joins projects."""
    untold = branch if branch in USUAL_MAIN_BRANCHES else None
    return case((func.coalesce(ProjectRow.main_branch, untold) == branch, MAIN_LINE), else_=branch)


def branch_of_line(project: ProjectRow, line: str) -> str:
    return project.main_branches[0] if line == MAIN_LINE else line


def shown_line(series: SeriesRow, project: ProjectRow, branch: str | None) -> str:
    return line_of_branch(project, branch) if branch else series.default_line or MAIN_LINE


def set_main_branch(session: Session, project: ProjectRow, branch: str) -> None:
    """Also moves the runs of the old and the new main branch to the lines that they now have."""
    moved = set(project.main_branches) ^ {branch}
    project.main_branch = branch
    touched: set[int] = set()
    for name in moved:
        line = line_of_branch(project, name)
        of_branch = (
            col(RunRow.project_id) == project.id,
            col(RunRow.branch) == name,
            col(RunRow.line).is_not(None),
        )
        of_runs = (
            col(ResultRow.run_id).in_(select(RunRow.id).where(*of_branch)),
            col(ResultRow.line).is_not(None),
        )
        touched.update(session.exec(select(ResultRow.series_id).where(*of_runs).distinct()))
        session.exec(update(ResultRow).where(*of_runs).values(line=line))
        session.exec(update(RunRow).where(*of_branch).values(line=line))
    histories_edited(session, touched)


def histories_edited(session: Session, series_ids: Collection[int]) -> None:
    """Call it when points have left or joined lines, other than by ingest."""
    # The main line's name is empty, and so the least.
    least = select(func.min(ResultRow.line)).where(ResultRow.series_id == SeriesRow.id)
    session.exec(
        update(SeriesRow)
        .where(among(session, SeriesRow.id, series_ids), ~col(SeriesRow.deleted))
        .values(default_line=least.scalar_subquery())
    )
    mark_changed(session, series_ids)
