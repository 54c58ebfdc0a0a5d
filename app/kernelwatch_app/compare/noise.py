"""How noisy each series was around the commits that are compared."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from sqlmodel import Session, col

from kernelwatch.comparison.margins import POINTS_OF_HISTORY, history_margins
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.results import ResultRow, recent_points

Place = tuple[int, int]
"""A series' id, and a position in history."""

_POINTS_AFTER = POINTS_OF_HISTORY // 2
_POSITION = col(ResultRow.position)
_TRENDED = [col(ResultRow.status).in_(TRENDED), ~col(ResultRow.dirty)]


def margins_around(session: Session, places: Collection[Place]) -> dict[Place, float | None]:
    """None where a series has too few points. Places that lie close share one reading."""
    waiting: dict[int, list[int]] = defaultdict(list)
    for series_id, position in sorted(places):
        waiting[series_id].append(position)
    margins: dict[Place, float | None] = {}
    while waiting:
        earliest: dict[int, list[int]] = defaultdict(list)
        for series_id, positions in waiting.items():
            earliest[positions[0]].append(series_id)
        for position, series_ids in earliest.items():
            for series_id, margin, end in _windows(session, series_ids, position):
                for each in waiting.pop(series_id):
                    if end is None or each <= end:
                        margins[series_id, each] = margin
                    else:
                        waiting[series_id].append(each)
    return margins


def _windows(
    session: Session, series_ids: list[int], position: int
) -> Iterator[tuple[int, float | None, int | None]]:
    """Each series, its margin, and the position at which its window ends, if history goes on."""
    before = recent_points(
        session,
        series_ids,
        [ResultRow.value],
        limit=POINTS_OF_HISTORY,
        branch_key=None,
        where=[*_TRENDED, position >= _POSITION],
    )
    after = recent_points(
        session,
        series_ids,
        [ResultRow.value, ResultRow.position],
        limit=_POINTS_AFTER,
        branch_key=None,
        where=[*_TRENDED, position < _POSITION],
        oldest=True,
    )
    margins = history_margins([[*before[each][0], *after[each][0]] for each in series_ids])
    for series_id, margin in zip(series_ids, margins, strict=True):
        positions = after[series_id][1]
        yield series_id, margin, positions[-1] if len(positions) == _POINTS_AFTER else None
