"""The series that have stopped giving usable results."""

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session, col

from kernelwatch.wire.programs import is_part_of_program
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
            names = columns.raw["method"], columns.raw["kernel"]
            missed &= ~np.array(list(map(is_part_of_program, *names)), dtype=bool)
            missed &= ~np.isin(ids, unexpected_series_ids(session, project_id))
        self.quiet: Mask = missed | np.isin(ids, silent_series_ids(session, project_id))
        """Those that somebody should look into."""


def _usual_pauses_s(session: Session, columns: Columns, places: NDArray[np.intp]) -> Floats:
    """Series that began and stopped together on one testbed share their runs, so one is read."""
    traits = (columns.usable_s, np.nan_to_num(columns["first_s"]), columns["testbed_id"])
    keys = list(zip(*(each[places].tolist() for each in traits), strict=True))
    examples = dict(zip(keys, columns["id"][places].astype(int).tolist(), strict=True))
    chosen = {key: examples[key] for key in sorted(examples)[-_MAX_RHYTHMS:]}
    if not chosen:
        return np.zeros(0)
    points = recent_points(
        session,
        list(chosen.values()),
        [ResultRow.position, ResultRow.started_us],
        limit=_POINTS_FOR_A_RHYTHM,
        where=[col(ResultRow.status) != "skipped", ~col(ResultRow.dirty)],
    )
    pauses_s = {key: _usual_pause_s(*np.array(points[each]) / 1e6) for key, each in chosen.items()}
    return np.array([pauses_s.get(key, 0.0) for key in keys])


def _usual_pause_s(positions_s: Floats, starts_s: Floats) -> float:
    """The longest but one, so that weekends count and one outage does not."""
    # As in the trends, a commit's first run stands at the commit's time and a later one at its own.
    again = np.diff(positions_s, prepend=np.nan) == 0
    pauses_s = np.sort(np.diff(np.sort(np.where(again, starts_s, positions_s))))
    return float(pauses_s[-2:][0]) if len(pauses_s) else 0.0
