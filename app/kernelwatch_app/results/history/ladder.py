"""One operation on one testbed: its cases, and a page of its kernels with their newest results."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import select
from sqlmodel import Session, col

from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params, describe_params, params_key
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.series import Series
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import branch_of_key, key_of_branch
from kernelwatch_app.results.history.recent import recent_points
from kernelwatch_app.results.history.search import SeriesFilter, conditions_of
from kernelwatch_app.results.history.summaries import SERIES_IN_CONTEXT, summarize
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, SeriesRow

MAX_KERNELS = 12
MAX_CHARTED_CASES = 40

_SERIES = table_of(SeriesRow)
_LISTED = select(*_SERIES.c["id", "kernel", "builtin", "params", "baseline"]).join(ProjectRow)


@dataclass
class LadderQuery:
    operation: str
    testbed: str
    project: str | None = None
    branch: Annotated[str | None, Query(description="By default, the main branch.")] = None
    case: Annotated[
        str | None, Query(description="A case's `name`. By default, that with most kernels.")
    ] = None
    offset: Annotated[int, Query(ge=0, le=10**9, description="The kernels to pass over.")] = 0


class LadderCase(WireModel):
    name: str
    params: Params


class Ladder(WireModel):
    branch: str
    cases: list[LadderCase]
    case: str | None
    total_kernels: int
    """Those of that case, not counting the baseline, which is on every page."""
    next_offset: int | None
    series: list[Series]
    """Of the page's kernels, the fastest on that case first: that case, and those around it.

    Each has its newest point only.
    """


def read_ladder(session: Session, project: ProjectRow, asked: LadderQuery) -> Ladder:
    branch = asked.branch or branch_of_key(project, MAIN_KEY)
    wanted = SeriesFilter(
        project=project.name,
        testbed=asked.testbed,
        branch=branch,
        operation=asked.operation,
        metric="time",
    )
    listed = _LISTED.where(*conditions_of(wanted)).order_by(_SERIES.c.sort_key)
    by_case: dict[str, list[Any]] = {}
    for series in session.connection().execute(listed):
        by_case.setdefault(params_key(series.params), []).append(series)
    cases = {_name(found[0].params): found for found in by_case.values()}
    names = list(cases)
    case = asked.case if asked.case in cases else _fullest(cases)
    rungs = cases[case] if case is not None else []

    baselines = [each for each in rungs if each.kernel == each.baseline]
    others = _fastest_first(
        session, [each for each in rungs if each not in baselines], project, branch
    )
    end = asked.offset + MAX_KERNELS
    kernels = {(each.kernel, each.builtin) for each in (*baselines, *others[asked.offset : end])}
    place = names.index(case) if case is not None else 0
    start = max(0, min(place - MAX_CHARTED_CASES // 2, len(names) - MAX_CHARTED_CASES))
    ids = [
        each.id
        for name in names[start : start + MAX_CHARTED_CASES]
        for each in cases[name]
        if (each.kernel, each.builtin) in kernels
    ]
    chosen = SERIES_IN_CONTEXT.where(among(session, SeriesRow.id, ids))
    rows = session.connection().execute(chosen.order_by(col(SeriesRow.sort_key))).all()
    return Ladder(
        branch=branch,
        cases=[LadderCase(name=name, params=found[0].params) for name, found in cases.items()],
        case=case,
        total_kernels=len(others),
        next_offset=end if end < len(others) else None,
        series=summarize(session, rows, branch, limit=1),
    )


def _name(params: Params) -> str:
    return describe_params(dict(sorted(params.items())))


def _fullest(cases: dict[str, list[Any]]) -> str | None:
    """The case with most kernels; of several, the last of the commonest precision."""
    dtypes = Counter(found[0].params.get("dtype") for found in cases.values())
    return max(
        reversed(cases),
        key=lambda name: (len(cases[name]), dtypes[cases[name][0].params.get("dtype")]),
        default=None,
    )


def _fastest_first(
    session: Session, rungs: list[Any], project: ProjectRow, branch: str
) -> list[Any]:
    newest = recent_points(
        session,
        [each.id for each in rungs],
        [ResultRow.status, ResultRow.value],
        limit=1,
        branch_key=key_of_branch(project, branch),
    )
    times = {
        series_id: values[0]
        for series_id, (statuses, values) in newest.items()
        if statuses and statuses[0] in TRENDED
    }
    return sorted(rungs, key=lambda each: times.get(each.id) or float("inf"))
