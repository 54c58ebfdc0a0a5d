"""Give each change for the worse a regression: the one that shares its range, or a new one."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlmodel import Session, col, select, update

from kernelwatch_app.detection import Span
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.results import SeriesRow


@dataclass
class _Group:
    regression_id: int | None = None
    spans: set[Span] = field(default_factory=set)
    newcomers: list[int] = field(default_factory=list)


def group_changes(session: Session) -> None:
    # A creep's range takes in many commits, and with them steps that have other causes.
    for gradual in (False, True):
        _group(session, gradual=gradual)


def _group(session: Session, *, gradual: bool) -> None:
    loose = session.exec(
        select(SeriesRow.project_id, ChangeRow.id, ChangeRow.span)
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .where(ChangeRow.worse, col(ChangeRow.regression_id).is_(None))
        .where(ChangeRow.gradual == gradual)
    )
    by_project: dict[int, dict[Span, list[int]]] = defaultdict(lambda: defaultdict(list))
    for project_id, change_id, span in loose:
        by_project[project_id][Span.from_json(span)].append(change_id)
    for project_id, changes in by_project.items():
        earliest = min(span.start.position for span in changes)
        groups = _groups_since(session, project_id, earliest, gradual=gradual)
        # Sharp changes first, so that a vague one cannot decide what belongs together.
        for span in sorted(changes, key=lambda span: span.end.position - span.start.position):
            _group_for(span, groups).newcomers += changes[span]
        joined = [group for group in groups if group.newcomers]
        for group in sorted(joined, key=lambda group: min(span.end for span in group.spans)):
            _store(session, project_id, group)


def _group_for(span: Span, groups: list[_Group]) -> _Group:
    # Overlapping every member, and not just one, keeps a chain of ranges from becoming one group.
    fitting = [group for group in groups if all(map(span.overlaps, group.spans))]
    if not fitting:
        groups.append(_Group())
        fitting = groups[-1:]
    group = max(fitting, key=lambda group: (span in group.spans, len(group.newcomers)))
    group.spans.add(span)
    return group


def _groups_since(
    session: Session, project_id: int, position: int, *, gradual: bool
) -> list[_Group]:
    near = (
        select(ChangeRow.regression_id)
        .join(RegressionRow, col(RegressionRow.id) == ChangeRow.regression_id)
        .where(RegressionRow.project_id == project_id, ChangeRow.end_position >= position)
    )
    members = select(ChangeRow.regression_id, ChangeRow.span).where(
        col(ChangeRow.regression_id).in_(near),
        ChangeRow.state != "withdrawn",
        ChangeRow.gradual == gradual,
    )
    spans: dict[int | None, set[Span]] = defaultdict(set)
    for regression_id, span in session.exec(members):
        spans[regression_id].add(Span.from_json(span))
    return [_Group(regression_id, each) for regression_id, each in spans.items()]


def _store(session: Session, project_id: int, group: _Group) -> None:
    known = session.get(RegressionRow, group.regression_id) if group.regression_id else None
    regression = known or RegressionRow(project_id=project_id)
    regression.stale = True
    session.add(regression)
    session.flush()
    newcomers = among(session, ChangeRow.id, group.newcomers)
    session.exec(update(ChangeRow).where(newcomers).values(regression_id=regression.id))
