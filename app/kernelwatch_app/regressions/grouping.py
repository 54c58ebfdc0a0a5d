"""Give each change for the worse a regression: the one that shares its range, or a new one."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmodel import Session, col, select, update

from kernelwatch_app.detection import Span
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.regressions.decisions import KernelKey
from kernelwatch_app.regressions.replies import ACTIVE
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.results import SeriesRow

_KERNEL = (col(SeriesRow.operation), col(SeriesRow.kernel), col(SeriesRow.metric))


class _Loose(NamedTuple):
    id: int
    kernel: KernelKey
    is_failure: bool


@dataclass
class _Group:
    regression_id: int | None = None
    closed: bool = False
    spans: set[Span] = field(default_factory=set)
    told: set[KernelKey] = field(default_factory=set)
    newcomers: list[int] = field(default_factory=list)

    def admits(self, change: _Loose, span: Span) -> bool:
        """A range that goes on past the group's, as after a testbed's absence, is only a guess.

        For another kernel, that will do only where it hides little: a slowdown, among open ones.
        """
        if not self.told or change.kernel in self.told or not (self.closed or change.is_failure):
            return True
        ends = (each.end.position for each in self.spans)
        return not span.is_commit_range or all(span.end.position <= end for end in ends)


def group_changes(session: Session) -> None:
    # A creep's range takes in many commits, and with them steps that have other causes.
    for gradual in (False, True):
        _group(session, gradual=gradual)


def _group(session: Session, *, gradual: bool) -> None:
    loose = session.execute(
        select(SeriesRow.project_id, ChangeRow.id, ChangeRow.span, ChangeRow.kind)
        .add_columns(*_KERNEL)
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .where(col(ChangeRow.worse), col(ChangeRow.regression_id).is_(None))
        .where(col(ChangeRow.gradual) == gradual)
    )
    by_project: dict[int, dict[Span, list[_Loose]]] = defaultdict(lambda: defaultdict(list))
    for row in loose:
        change = _Loose(row.id, (row.operation, row.kernel, row.metric), row.kind == "failure")
        by_project[row.project_id][Span.from_json(row.span)].append(change)
    for project_id, changes in by_project.items():
        earliest = min(span.start.position for span in changes)
        groups = _groups_since(session, project_id, earliest, gradual=gradual)
        # Sharp changes first, so that a vague one cannot decide what belongs together.
        for span in sorted(changes, key=lambda span: span.end.position - span.start.position):
            _place(changes[span], span, groups)
        joined = [group for group in groups if group.newcomers]
        for group in sorted(joined, key=lambda group: min(span.end for span in group.spans)):
            _store(session, project_id, group)


def _place(changes: list[_Loose], span: Span, groups: list[_Group]) -> None:
    # Overlapping every member, and not just one, keeps a chain of ranges from becoming one group.
    fitting = [group for group in groups if all(map(span.overlaps, group.spans))]
    fitting.sort(key=lambda group: (span in group.spans, len(group.newcomers)), reverse=True)
    fitting.append(fresh := _Group())
    for change in changes:
        group = next(each for each in fitting if each.admits(change, span))
        group.spans.add(span)
        group.newcomers.append(change.id)
    if fresh.newcomers:
        groups.append(fresh)


def _groups_since(
    session: Session, project_id: int, position: int, *, gradual: bool
) -> list[_Group]:
    near = (
        select(ChangeRow.regression_id)
        .join(RegressionRow, col(RegressionRow.id) == ChangeRow.regression_id)
        .where(RegressionRow.project_id == project_id, ChangeRow.end_position >= position)
    )
    members = (
        select(ChangeRow.regression_id, ChangeRow.span, ChangeRow.told_size, RegressionRow.state)
        .add_columns(*_KERNEL)
        .join(RegressionRow, col(RegressionRow.id) == ChangeRow.regression_id)
        .outerjoin(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .where(col(ChangeRow.regression_id).in_(near), col(ChangeRow.state) != "withdrawn")
        .where(col(ChangeRow.gradual) == gradual)
    )
    groups: dict[int, _Group] = {}
    for row in session.execute(members):
        group = groups.setdefault(
            row.regression_id, _Group(row.regression_id, closed=row.state not in ACTIVE)
        )
        group.spans.add(Span.from_json(row.span))
        if row.told_size:
            group.told.add((row.operation, row.kernel, row.metric))
    return list(groups.values())


def _store(session: Session, project_id: int, group: _Group) -> None:
    known = session.get(RegressionRow, group.regression_id) if group.regression_id else None
    regression = known or RegressionRow(project_id=project_id)
    regression.stale = True
    session.add(regression)
    session.flush()
    newcomers = among(session, ChangeRow.id, group.newcomers)
    session.exec(update(ChangeRow).where(newcomers).values(regression_id=regression.id))
