"""The values that the filters of a search can take."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import func, select
from sqlmodel import Session, col

from kernelwatch_app.access import Caller
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.history.replies import Facet, Facets
from kernelwatch_app.results.history.search import HAS_HISTORY
from kernelwatch_app.results.tables import MAIN_KEY, RunRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_MAX_BRANCHES = 200
_TRAITS: list[Any] = [
    SeriesRow.project_id,
    SeriesRow.testbed_id,
    SeriesRow.operation,
    SeriesRow.metric,
]
_COUNTED = select(*_TRAITS, func.count()).where(HAS_HISTORY).group_by(*_TRAITS)


def list_facets(
    session: Session, caller: Caller, project: str | None, operation: str | None
) -> Facets:
    """The list of projects stays whole, so that another can be chosen."""
    project = caller.project_filter(project)
    project_names, testbed_names = _names(session, ProjectRow), _names(session, TestbedRow)
    projects, testbeds, operations, metrics = (Counter[str]() for _ in range(4))
    groups: Sequence[Any] = session.connection().execute(_COUNTED).all()
    for project_id, testbed_id, its_operation, metric, count in groups:
        its_project = project_names.get(project_id, "")
        if caller.project in (None, its_project):
            projects[its_project] += count
        if project in (None, its_project):
            operations[its_operation or ""] += count
            if operation in (None, its_operation):
                testbeds[testbed_names.get(testbed_id, "")] += count
                metrics[metric] += count
    return Facets(
        projects=_by_name(projects),
        testbeds=_by_name(testbeds),
        operations=_by_name(operations),
        metrics=_by_name(metrics),
        branches=_branches(session, project),
    )


def _names(session: Session, table: type[ProjectRow | TestbedRow]) -> dict[int, str]:
    return dict(session.connection().execute(select(col(table.id), col(table.name))).all())


def _by_name(counts: Counter[str]) -> list[Facet]:
    return [Facet(name=name, count=count) for name, count in sorted(counts.items()) if name]


def _branches(session: Session, project: str | None) -> list[Facet]:
    """Main first, then those that ran most lately."""
    branches = (
        select(
            col(RunRow.branch_key),
            func.max(RunRow.branch),
            col(ProjectRow.main_branch),
            func.count(),
        )
        .join(ProjectRow)
        .where(col(RunRow.branch_key).is_not(None))
        .group_by(col(ProjectRow.id), col(RunRow.branch_key))
        .order_by(col(RunRow.branch_key) != MAIN_KEY, func.max(RunRow.id).desc())
        .limit(_MAX_BRANCHES)
    )
    if project is not None:
        branches = branches.where(col(ProjectRow.name) == project)
    counts: Counter[str] = Counter()
    for branch_key, branch, main_branch, count in session.execute(branches):
        counts[branch_key or main_branch or branch or "main"] += count
    return [Facet(name=name, count=count) for name, count in counts.items()]
