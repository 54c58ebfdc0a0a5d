"""One line of a series, as columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import Select, bindparam, select
from sqlmodel import Session

from kernelwatch.findings.rates import ratio
from kernelwatch.measures import RATES, RECORDED, Measure
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.series import Exclusion, History, MeasureChoice, MeasureName
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import branch_of_key, shown_branch_key
from kernelwatch_app.results.edits.notes import notes_of
from kernelwatch_app.results.history.markers import changes_in, environment_changes
from kernelwatch_app.results.history.rates import giga_count
from kernelwatch_app.results.history.recent import HISTORY_ORDER, NEWEST_FIRST
from kernelwatch_app.results.history.thinning import MIN_POINTS, thin
from kernelwatch_app.results.tables import ResultRow, RunRow, SeriesRow

_US_PER_S = 10**6
_FULL_HASH = re.compile(r"[0-9a-f]{40,64}")
_FURTHEST_S = 10**11
_RESULTS = table_of(ResultRow)
_ON_BRANCH = (
    _RESULTS.c.series_id == bindparam("series_id"),
    _RESULTS.c.branch_key == bindparam("branch_key"),
)
_NEWEST = (
    select(*_RESULTS.c[tuple(RECORDED)])
    .where(*_ON_BRANCH, _RESULTS.c.status.in_(TRENDED))
    .order_by(*NEWEST_FIRST)
    .limit(1)
)

UnixTime = Annotated[int | None, Query(ge=-_FURTHEST_S, le=_FURTHEST_S, description="Unix time.")]


@dataclass
class HistoryView:
    branch: Annotated[str | None, Query(description="By default, the main branch.")] = None
    measure: MeasureName = "value"
    since: UnixTime = None
    until: UnixTime = None
    max_points: Annotated[int, Query(ge=MIN_POINTS, le=100_000)] = 2000
    details: Annotated[bool, Query(description="Add `subjects` and `started_at`.")] = False


def read_history(session: Session, series: SeriesRow, view: HistoryView) -> History:
    project = session.get_one(ProjectRow, series.project_id)
    branch_key = shown_branch_key(series, project, view.branch)
    points = _read_columns(session, series, branch_key, view)
    total, notes = len(points["id"]), notes_of(session, series.id)
    points["number"] = _values(series, view.measure, points)
    if total > view.max_points:
        scores = _notability(points, {note.result_id for note in notes})
        kept = thin(points["number"], scores, view.max_points)
        points = {name: [column[index] for index in kept] for name, column in points.items()}

    shown = _measures(series)[view.measure]
    return History(
        series_id=series.id,
        branch=view.branch or branch_of_key(project, branch_key),
        measure=view.measure,
        unit=shown.unit,
        direction=shown.direction,
        measures=_available(session, series, branch_key),
        total=total,
        values=points["number"],
        statuses=points["status"],
        result_ids=points["id"],
        run_ids=points["run_id"],
        times=[position // _US_PER_S for position in points["position"]],
        commits=[sha[:12] if sha and _FULL_HASH.fullmatch(sha) else sha for sha in points["sha"]],
        subjects=points.get("subject"),
        started_at=[us // _US_PER_S for us in points["started_us"]] if view.details else None,
        share_caveats=points.get("share_caveat"),
        dirty=[index for index, dirty in enumerate(points["dirty"]) if dirty],
        excluded=[
            Exclusion(index=index, reason=reason)
            for index, reason in enumerate(points["excluded"])
            if reason is not None
        ],
        source_changes=changes_in(points["source_hash"]),
        environment_changes=environment_changes(session, points["environment_hash"]),
        notes=notes,
    )


def _read_columns(
    session: Session, series: SeriesRow, branch_key: str, view: HistoryView
) -> dict[str, Sequence[Any]]:
    statement = _points(view.measure if view.measure in RECORDED else "value", view.details)
    since, until = -_FURTHEST_S if view.since is None else view.since, view.until
    wanted = {
        "series_id": series.id,
        "branch_key": branch_key,
        "since_us": since * _US_PER_S,
        "until_us": (_FURTHEST_S if until is None else until + 1) * _US_PER_S,
    }
    found = session.connection().execute(statement, wanted)
    names, rows = list(found.keys()), found.all()
    return dict(zip(names, zip(*rows, strict=True) if rows else [()] * len(names), strict=True))


@cache
def _points(number: str, details: bool) -> Select[Any]:
    point, run = _RESULTS.c, table_of(RunRow).c
    return (
        select(point[number].label("number"), *point["id", "run_id", "status", "position"])
        .add_columns(*point["excluded", "source_hash", "dirty"], run.sha, run.environment_hash)
        .add_columns(*((run.subject, point.started_us) if details else ()))
        .add_columns(*((point.share_caveat,) if number == "share" else ()))
        .join_from(ResultRow, RunRow)
        .where(*_ON_BRANCH)
        .where(point.position >= bindparam("since_us"), point.position < bindparam("until_us"))
        .order_by(*HISTORY_ORDER)
    )


def _values(
    series: SeriesRow, measure: MeasureName, points: dict[str, Sequence[Any]]
) -> list[float | None]:
    values = [
        number if status in TRENDED else None
        for number, status in zip(points["number"], points["status"], strict=True)
    ]
    if measure not in RATES:
        return values
    count = giga_count(series, measure)
    return [ratio(count, value) for value in values]


def _notability(points: dict[str, Sequence[Any]], noted: set[int | None]) -> list[int]:
    scores = [int(reason is not None) for reason in points["excluded"]]
    for index in changes_in(points["source_hash"]):
        scores[index] = 2
    for index in changes_in(points["environment_hash"]):
        scores[index] = 3
    for index, (result_id, status) in enumerate(zip(points["id"], points["status"], strict=True)):
        if result_id in noted or status not in TRENDED:
            scores[index] = 5 if result_id in noted else 4
    return scores


def _measures(series: SeriesRow) -> dict[MeasureName, Measure]:
    return {"value": Measure(series.metric, series.unit, series.direction), **RATES, **RECORDED}


def _available(session: Session, series: SeriesRow, branch_key: str) -> list[MeasureChoice]:
    newest = (
        session.connection()
        .execute(_NEWEST, {"series_id": series.id, "branch_key": branch_key})
        .first()
    )
    names = {"value", *(name for name in RATES if giga_count(series, name))}
    names.update(name for name in RECORDED if getattr(newest, name, None) is not None)
    return [
        MeasureChoice(
            name=name, label=measure.label, unit=measure.unit, direction=measure.direction
        )
        for name, measure in _measures(series).items()
        if name in names
    ]
