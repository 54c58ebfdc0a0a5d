"""How noisy each series was around the commits that are compared."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session, col

from kernelwatch.comparison.margins import POINTS_OF_HISTORY, Table, history_margins
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.results import (
    TAIL_POINT,
    TAIL_POINTS,
    ResultRow,
    read_tails,
    recent_points,
)

Integers = NDArray[np.int64]

_POINTS_AFTER = POINTS_OF_HISTORY // 2
# So that the arrays stay in the processor's cache.
_SERIES_AT_ONCE = 300
_OPEN_END = np.iinfo(np.int64).max
_POSITION = col(ResultRow.position)
_TRENDED = [col(ResultRow.status).in_(TRENDED), ~col(ResultRow.dirty)]


def margins_around(session: Session, series_ids: Integers, positions: Integers) -> Table:
    """For each series and position. NaN where it has too few points.

    A window is the newest 50 points up to the 25th after a position. A series' later positions
    share the window of an earlier one for as far as it reaches.
    """
    margins = np.full(len(series_ids), np.nan)
    waiting = np.lexsort((positions, series_ids))
    while len(waiting):
        ids, firsts, owners = np.unique(series_ids[waiting], return_index=True, return_inverse=True)
        found, ends = _windows(session, ids, positions[waiting[firsts]])
        reached = positions[waiting] <= ends[owners]
        margins[waiting[reached]] = found[owners[reached]]
        waiting = waiting[~reached]
    return margins


def _windows(session: Session, series_ids: Integers, positions: Integers) -> tuple[Table, Integers]:
    """Each window's margin and last position: from the series' tail, or else from its results."""
    margins, ends = np.full(len(series_ids), np.nan), np.full(len(series_ids), _OPEN_END)
    unread = np.ones(len(series_ids), dtype=bool)

    def take(places: Integers, points: NDArray[np.void], *, more_before: bool) -> None:
        length = points.shape[1]
        stops = (points["position"] <= positions[places, None]).sum(axis=1) + _POINTS_AFTER
        for stop in np.unique(stops).tolist():
            if stop >= POINTS_OF_HISTORY or not more_before:
                rows = np.flatnonzero(stops == stop)
                window = points["value"][:, :stop][:, -POINTS_OF_HISTORY:]
                margins[places[rows]], unread[places[rows]] = history_margins(window[rows]), False
                if stop <= length:
                    ends[places[rows]] = points["position"][rows, stop - 1]

    tails = read_tails(session, series_ids.tolist())
    for places, points in _by_length(series_ids, tails):
        take(places, points, more_before=points.shape[1] == TAIL_POINTS)
    for position in np.unique(positions[unread]).tolist():
        wanted = series_ids[unread & (positions == position)].tolist()
        for places, points in _by_length(series_ids, _points_around(session, wanted, position)):
            take(places, points, more_before=False)
    return margins, ends


def _by_length(
    series_ids: Integers, packed: dict[int, bytes]
) -> Iterator[tuple[Integers, NDArray[np.void]]]:
    """Places in the sorted `series_ids`, and a row of points for each."""
    alike: dict[int, list[int]] = defaultdict(list)
    for series_id, points in packed.items():
        alike[len(points)].append(series_id)
    for all_ids in alike.values():
        for start in range(0, len(all_ids), _SERIES_AT_ONCE):
            ids = all_ids[start : start + _SERIES_AT_ONCE]
            table = np.frombuffer(b"".join(map(packed.__getitem__, ids)), TAIL_POINT)
            yield np.searchsorted(series_ids, ids), table.reshape(len(ids), -1)


def _points_around(session: Session, series_ids: list[int], position: int) -> dict[int, bytes]:
    """Packed as tails are."""
    before, after = (
        recent_points(
            session,
            series_ids,
            [ResultRow.position, ResultRow.value],
            limit=_POINTS_AFTER if later else POINTS_OF_HISTORY,
            branch_key=None,
            where=[*_TRENDED, position < _POSITION if later else position >= _POSITION],
            oldest=later,
        )
        for later in (False, True)
    )
    return {
        each: np.array(
            [*zip(*before[each], strict=True), *zip(*after[each], strict=True)], TAIL_POINT
        ).tobytes()
        for each in series_ids
    }
