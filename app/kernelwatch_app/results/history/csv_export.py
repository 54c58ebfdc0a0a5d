"""A whole history as CSV, under headings that `kernelwatch import` reads back."""

import csv
import io
import json
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlmodel import Session, col

from kernelwatch.findings.rates import ratio
from kernelwatch.formula_guard import guard
from kernelwatch.measures import RATES, RECORDED
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import shown_branch_key
from kernelwatch_app.results.history.rates import giga_count
from kernelwatch_app.results.history.recent import HISTORY_ORDER
from kernelwatch_app.results.tables import ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_POINT: list[Any] = [
    ResultRow.status,
    ResultRow.value,
    RunRow.started_at,
    col(RunRow.sha).label("commit"),
    RunRow.branch,
    RunRow.commit_time,
    RunRow.subject,
    RunRow.dirty,
    ResultRow.excluded,
    *(table_of(ResultRow).c[name] for name in RECORDED),
]


def history_csv(session: Session, series: SeriesRow, branch: str | None) -> str:
    project = session.get_one(ProjectRow, series.project_id)
    identity = {
        "project": project.name,
        "testbed": session.get_one(TestbedRow, series.testbed_id).name,
        "operation": series.operation,
        "kernel": series.kernel,
        "params": json.dumps(series.params, ensure_ascii=False),
        **{
            name: getattr(series, name)
            for name in ("builtin", "method", "metric", "unit", "direction")
        },
    }
    points = session.connection().execute(
        select(*_POINT)
        .join_from(ResultRow, RunRow)
        .where(col(ResultRow.series_id) == series.id)
        .where(col(ResultRow.branch_key) == shown_branch_key(series, project, branch))
        .order_by(*HISTORY_ORDER)
    )
    text = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons would find new cells in it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*identity, *points.keys(), *RATES])
    for point in points:
        value = point.value if point.status in TRENDED else None
        rates = [ratio(giga_count(series, name), value) for name in RATES]
        writer.writerow(map(_cell, [*identity.values(), *point, *rates]))
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime):
        return value.isoformat()
    return guard(value) if isinstance(value, str) else value
