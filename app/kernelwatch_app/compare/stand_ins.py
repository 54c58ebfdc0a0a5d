"""Earlier points, for the series in which the base has no value of its own."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from sqlmodel import Session, col

from kernelwatch.wire.results import TRENDED
from kernelwatch_app.results import MAIN_KEY, ResultRow, RunRow, recent_points

_STATUS = col(ResultRow.status)


def find_stand_ins(
    session: Session, runs: Sequence[RunRow], base: Sequence[Any], head: Sequence[Any]
) -> set[int]:
    """Result ids. `runs` are the base's, and `base` and `head` are rows of results.

    A series gets its nearest earlier result. If that failed, and the head works, it also gets
    the nearest that worked, so that a repair is held to the time before the fault.
    """
    tracked = [run for run in runs if run.branch_key is not None]
    if not tracked:
        return set()
    statuses: dict[int, set[str]] = defaultdict(set)
    for row in base:
        if row.excluded is None and row.status != "skipped":
            statuses[row.series_id].add(row.status)
    measured = [row for row in head if row.excluded is None and row.status != "skipped"]
    unmeasured = {row.series_id for row in measured} - statuses.keys()
    found = _nearest(session, tracked, unmeasured, _STATUS != "skipped")
    for series_id, (_, status) in found.items():
        statuses[series_id].add(status)
    failing = {series_id for series_id, seen in statuses.items() if seen.isdisjoint(TRENDED)}
    repaired = failing & {row.series_id for row in measured}
    repaired -= {row.series_id for row in measured if row.status not in TRENDED}
    working = _nearest(session, tracked, repaired, _STATUS.in_(TRENDED))
    ids = {result_id for result_id, _ in (*found.values(), *working.values())}
    # A head that is older than the base must not be compared with itself.
    return ids - {row.id for row in head}


def _nearest(
    session: Session, runs: list[RunRow], series_ids: Collection[int], condition: Any
) -> dict[int, tuple[int, str]]:
    """By series, a result's id and status: from the base's own branch, or else from main."""
    position = max(run.position for run in runs)
    where = [col(ResultRow.position) <= position, ~col(ResultRow.dirty), condition]
    found: dict[int, tuple[int, str]] = {}
    for branch_key in sorted({MAIN_KEY, *(run.branch_key or MAIN_KEY for run in runs)})[::-1]:
        if wanted := set(series_ids) - found.keys():
            points = recent_points(
                session,
                wanted,
                [ResultRow.id, ResultRow.status],
                limit=1,
                branch_key=branch_key,
                where=where,
            )
            found |= {each: (ids[0], seen[0]) for each, (ids, seen) in points.items() if ids}
    return found
