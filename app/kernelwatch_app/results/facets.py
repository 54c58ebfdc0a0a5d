"""The values that the filters of a search can take."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import func, select
from sqlmodel import Session, col

from kernelwatch_app.access.callers import Caller
from kernelwatch_app.projects.tables import ProjectRow
from kernelwatch_app.results.replies import Facet, Facets
from kernelwatch_app.results.search import HAS_HISTORY
from kernelwatch_app.results.tables import MAIN_LINE, RunRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

_MOST_BRANCHES = 200
_TRAITS: list[Any] = [
    SeriesRow.project_id,
    SeriesRow.testbed_id,
    SeriesRow.operation,
    SeriesRow.metric,
]
_COUNTED = select(*_TRAITS, func.count().label("series")).where(HAS_HISTORY).group_by(*_TRAITS)


def facets(session: Session, caller: Caller, project: str | None, operation: str | None) -> Facets:
    """The list of projects stays whole, so that another can be chosen."""
    project = caller.project_filter(project)
    groups = session.connection().execute(_COUNTED).all()
    projects, testbeds = _names(session, ProjectRow), _names(session, TestbedRow)
    visible = [each for each in groups if caller.project in (None, projects[each.project_id])]
    of_project = [each for each in visible if project in (None, projects[each.project_id])]
    narrowed = [each for each in of_project if operation in (None, each.operation)]
    return Facets(
        projects=_summed((projects[each.project_id], each.series) for each in visible),
        testbeds=_summed((testbeds[each.testbed_id], each.series) for each in narrowed),
        operations=_summed((each.operation, each.series) for each in of_project if each.operation),
        metrics=_summed((each.metric, each.series) for each in narrowed),
        branches=_branches(session, project),
    )


def _names(session: Session, table: type[ProjectRow | TestbedRow]) -> dict[int, str]:
    return dict(session.connection().execute(select(col(table.id), col(table.name))).all())


def _summed(counts: Iterable[tuple[str, int]]) -> list[Facet]:
    totals: Counter[str] = Counter()
    for name, count in counts:
        totals[name] += count
    return [Facet(name=name, count=count) for name, count in sorted(totals.items())]


def _branches(session: Session, project: str | None) -> list[Facet]:
    """Main first, then those that ran most lately."""
    lines = (
        select(col(RunRow.line), func.max(RunRow.branch), col(ProjectRow.main_branch), func.count())
        .join(ProjectRow)
        .where(col(RunRow.line).is_not(None))
        .group_by(col(ProjectRow.id), col(RunRow.line))
        .order_by(col(RunRow.line) != MAIN_LINE, func.max(RunRow.id).desc())
        .limit(_MOST_BRANCHES)
    )
    if project is not None:
        lines = lines.where(col(ProjectRow.name) == project)
    counts: Counter[str] = Counter()
    for line, branch, main_branch, count in session.execute(lines):
        counts[line or main_branch or branch or "main"] += count
    return [Facet(name=name, count=count) for name, count in counts.items()]
