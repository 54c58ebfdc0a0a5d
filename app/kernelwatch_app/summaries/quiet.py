"""The series that have stopped giving usable results."""

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session, col

from kernelwatch_app.regressions import silent_series_ids, unexpected_series_ids
from kernelwatch_app.results import ResultRow, recent_points
from kernelwatch_app.summaries.movement import DAY_S, Columns, Floats, Mask, Period

_MIN_SILENCE_S = 3 * DAY_S
_USUAL_PAUSES = 2.5
# A series that the project has gone on without for this long is taken to be retired.
_RETIRED_AFTER_S = 28 * DAY_S
_POINTS_FOR_A_RHYTHM, _MAX_RHYTHMS = 30, 100


class Silence:
    """Alerts wait only for series that arrive live. This goes by the history, however it came."""

    def __init__(
        self, session: Session, project_id: int, columns: Columns, period: Period, now_s: float
    ) -> None:
        ids, usable_s = columns["id"].astype(int), columns.usable_s
        newest_s = float(np.fmax.reduce(usable_s, initial=-np.inf))
        recent = usable_s > newest_s - _RETIRED_AFTER_S
        paused = np.flatnonzero(recent & (usable_s < now_s - _MIN_SILENCE_S))
        due_s = usable_s + _MIN_SILENCE_S
        due_s[paused] = np.maximum(
            due_s[paused],
            usable_s[paused] + _USUAL_PAUSES * _usual_pauses_s(session, columns, paused),
        )

        self.stale_since_s: float | None = None
        """The time of the newest usable result of all, if another is overdue."""
        if recent.any() and due_s[usable_s == newest_s].max() < now_s:
            self.stale_since_s = newest_s
        self.overdue: Mask = due_s < period.until_s
        """At the end of the period."""
        # A kernel that was tried for an afternoon was never expected to go on.
        missed = self.overdue & recent & (usable_s > columns["first_s"] + _MIN_SILENCE_S)
        if missed.any():
            missed &= ~columns.in_program
            missed &= ~np.isin(ids, unexpected_series_ids(session, project_id))
        self.quiet: Mask = missed | np.isin(ids, silent_series_ids(session, project_id))
        """Those that somebody should look into."""


def _usual_pauses_s(session: Session, columns: Columns, places: NDArray[np.intp]) -> Floats:
    """Series that began and stopped together on one testbed share their runs, so one is read."""
    if not len(places):
        return np.zeros(0)
    traits = np.array([columns["testbed_id"], columns["first_s"], -columns.usable_s])[:, places]
    traits = np.nan_to_num(traits)
    newest_first = np.lexsort(traits)
    begins_group = np.diff(traits[:, newest_first], prepend=np.inf).any(axis=0)
    examples = columns["id"][places[newest_first[begins_group]]].astype(int).tolist()
    points = recent_points(
        session,
        examples[:_MAX_RHYTHMS],
        [ResultRow.position, ResultRow.started_us],
        limit=_POINTS_FOR_A_RHYTHM,
        where=[col(ResultRow.status) != "skipped", ~col(ResultRow.dirty)],
    )
    of_groups = [
        _usual_pause_s(*np.array(points[each]) / 1e6) if each in points else 0.0
        for each in examples
    ]
    pauses_s = np.empty(len(places))
    pauses_s[newest_first] = np.array(of_groups)[begins_group.cumsum() - 1]
    return pauses_s


def _usual_pause_s(positions_s: Floats, starts_s: Floats) -> float:
    """The longest but one, so that weekends count and one outage does not."""
    # As in the trends, a commit's first run stands at the commit's time and a later one at its own.
    again = np.diff(positions_s, prepend=np.nan) == 0
    pauses_s = np.sort(np.diff(np.sort(np.where(again, starts_s, positions_s))))
    return float(pauses_s[-2:][0]) if len(pauses_s) else 0.0
