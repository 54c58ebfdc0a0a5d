"""A series has one history for each branch, stored under that branch's key."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, case, func, or_
from sqlmodel import Session, col, select, update

from kernelwatch.wire.runs import Commit
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import BRANCH_PREFIXES, USUAL_MAIN_BRANCHES, ProjectRow, plain_branch
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.tables import MAIN_KEY, UNKNOWN_KEY, ResultRow, RunRow, SeriesRow


def key_of_branch(project: ProjectRow, branch: str) -> str:
    return MAIN_KEY if project.is_main(branch) else branch


def assign_branch(session: Session, project: ProjectRow, commit: Commit | None) -> str:
    """The key of an arriving run. Runs tell a project its main branch, until a person does."""
    if commit is None:
        return MAIN_KEY
    named, branch = plain_branch(commit.main_branch or ""), plain_branch(commit.branch or "")
    if named and (project.main_branch is None or _is_rename(session, project, named, branch)):
        _change_main_branch(session, project, named)
    # The old name is a branch of its own again, unless this is a clone that has not heard.
    if branch == project.former_main_branch and (project.main_branch_chosen or named != branch):
        project.former_main_branch = None
    return key_of_branch(project, commit.branch or UNKNOWN_KEY)


def _is_rename(session: Session, project: ProjectRow, named: str, branch: str) -> bool:
    if named != branch or project.main_branch_chosen or project.is_main(named):
        return False
    return named not in _names_in_history(session, project)


def _names_in_history(session: Session, project: ProjectRow) -> dict[str, int]:
    """The branches whose runs make up the main history, with the position of each one's last."""
    last = func.max(RunRow.position)
    of_main = select(RunRow.branch, last).filter_by(project_id=project.id, branch_key=MAIN_KEY)
    found = session.exec(of_main.group_by(col(RunRow.branch)).order_by(last))
    return {plain_branch(branch): position for branch, position in found if branch}


def key_in_each_project(branch: str) -> ColumnElement[str]:
    """`key_of_branch` in SQL, for a query that joins projects."""
    plain = plain_branch(branch)
    usual = plain if plain in USUAL_MAIN_BRANCHES else None
    is_main = or_(
        func.coalesce(ProjectRow.main_branch, usual).in_(_spellings({plain})),
        col(ProjectRow.former_main_branch) == plain,
    )
    return case((is_main, MAIN_KEY), else_=branch)


def branch_of_key(project: ProjectRow, branch_key: str) -> str:
    return project.main_branches[0] if branch_key == MAIN_KEY else branch_key


def shown_branch_key(series: SeriesRow, project: ProjectRow, branch: str | None) -> str:
    return key_of_branch(project, branch) if branch else series.default_branch_key or MAIN_KEY


def set_main_branch(session: Session, project: ProjectRow, branch: str | None) -> None:
    """A person's choice. With None the usual names count again, until a run names one."""
    project.main_branch_chosen = branch is not None
    if branch is not None:
        _change_main_branch(session, project, plain_branch(branch))
    elif project.main_branch is not None:
        tracked = (col(RunRow.project_id) == project.id, col(RunRow.branch_key).is_not(None))
        usual = (*tracked, col(RunRow.branch).in_(_spellings(set(USUAL_MAIN_BRANCHES))))
        first = select(RunRow.branch).where(*usual).order_by(col(RunRow.position)).limit(1)
        if successor := session.exec(first).first():
            _change_main_branch(session, project, plain_branch(successor))
        project.main_branch = project.former_main_branch = None
        apart = (*usual, col(RunRow.branch_key) != MAIN_KEY)
        histories_edited(session, _give_key(session, apart, MAIN_KEY))


def _change_main_branch(session: Session, project: ProjectRow, branch: str) -> None:
    """Runs of the old main branch stay in the history up to where the new one takes over.

    So a rename loses nothing, and nor does a wrong name that is put right.
    """
    old = _names_in_history(session, project)
    old.pop(branch, None)
    tracked = (col(RunRow.project_id) == project.id, col(RunRow.branch_key).is_not(None))
    of_new = (*tracked, col(RunRow.branch).in_(_spellings({branch})))
    takeover = session.exec(select(func.min(RunRow.position)).where(*of_new)).one()
    leaving = {name for name, last in old.items() if takeover is not None and last >= takeover}
    project.main_branch = branch
    project.former_main_branch = max(old.keys() - leaving, key=old.__getitem__, default=None)
    touched = _give_key(session, (*of_new, col(RunRow.branch_key) != MAIN_KEY), MAIN_KEY)
    for name in _spellings(leaving):
        of_old = (*tracked, col(RunRow.branch) == name, col(RunRow.position) >= takeover)
        touched |= _give_key(session, of_old, name)
    histories_edited(session, touched)


def _spellings(branches: set[str]) -> list[str]:
    return [prefix + each for each in sorted(branches) for prefix in ("", *BRANCH_PREFIXES)]


def _give_key(session: Session, runs: Sequence[ColumnElement[bool]], branch_key: str) -> set[int]:
    """Returns the series that those runs have points in."""
    of_runs = (
        col(ResultRow.run_id).in_(select(RunRow.id).where(*runs)),
        col(ResultRow.branch_key).is_not(None),
    )
    touched = set(session.exec(select(ResultRow.series_id).where(*of_runs).distinct()))
    session.exec(update(ResultRow).where(*of_runs).values(branch_key=branch_key))
    session.exec(update(RunRow).where(*runs).values(branch_key=branch_key))
    return touched


def histories_edited(session: Session, series_ids: Collection[int]) -> None:
    """Call it when points have left or joined a branch, other than by ingest."""
    # The main branch's key is empty, so it sorts first.
    least = select(func.min(ResultRow.branch_key)).where(ResultRow.series_id == SeriesRow.id)
    session.exec(
        update(SeriesRow)
        .where(among(session, SeriesRow.id, series_ids), ~col(SeriesRow.deleted))
        .values(default_branch_key=least.scalar_subquery())
    )
    history_changed(session, series_ids)
