"""The last good run and the first bad one of each regression."""

from collections import defaultdict
from typing import Any
from urllib.parse import quote

from sqlalchemy import Subquery, case, select
from sqlmodel import Session, col

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions.replies import Range, RangeEnd
from kernelwatch_app.results import ResultRow, RunRow

_RUNS = table_of(RunRow)
_ENDS = select(
    *_RUNS.c["id", "position", "started_at", "sha", "subject", "parent"], col(ProjectRow.commit_url)
).join(ProjectRow)
_BEFORE, _AFTER = table_of(ResultRow).alias(), table_of(ResultRow).alias()


def ranges_of(session: Session, changes: Subquery) -> dict[int, Range]:
    """By regression. `changes` has the columns of ChangeRow, `rank` and `is_current`."""
    change = changes.c
    is_exact = change.confirmed | change.after.is_(None)
    sigmas = case(
        (change.after.is_(None), 0.0),
        (change.noise > 0, change.size / change.noise),
        else_=change.size,
    )
    clearest_first = (change.is_current.desc(), is_exact.desc(), sigmas.desc(), change.rank)
    pairs = (
        select(change.regression_id, _BEFORE.c.run_id, _AFTER.c.run_id)
        .join_from(changes, _BEFORE, _BEFORE.c.id == change.before_result_id)
        .join(_AFTER, _AFTER.c.id == change.after_result_id)
        .order_by(*clearest_first)
    )
    connection = session.connection()
    distinct = dict.fromkeys(map(tuple, connection.execute(pairs).all()))
    run_ids = {run_id for _, *pair in distinct for run_id in pair}
    ends = connection.execute(_ENDS.where(among(session, _RUNS.c.id, run_ids))).all()
    runs = {run.id: run for run in ends}
    candidates: dict[int, list[tuple[Any, Any]]] = defaultdict(list)
    for regression_id, before, after in distinct:
        candidates[regression_id].append((runs[before], runs[after]))
    return {regression_id: _narrowest(each) for regression_id, each in candidates.items()}


def _narrowest(ranges: list[tuple[Any, Any]]) -> Range:
    """The clearest change's range, narrowed by any other that lies inside it."""
    good, bad = ranges[0]
    for start, end in ranges:
        inside = good.position <= start.position < end.position <= bad.position
        if inside and (start.position, end.position) != (good.position, bad.position):
            good, bad = start, end
    return Range(good=_end_at(good), bad=_end_at(bad))


def _end_at(run: Any) -> RangeEnd:
    url = run.sha and run.commit_url and run.commit_url.replace("{sha}", quote(run.sha, safe=""))
    return RangeEnd(run_id=run.id, url=url, **run._asdict())
