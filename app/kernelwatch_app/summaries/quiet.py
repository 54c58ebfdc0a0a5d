"""The series that have stopped reporting."""

import numpy as np
from sqlmodel import Session

from kernelwatch_app.regressions import silent_series_ids, with_a_rhythm
from kernelwatch_app.summaries.movement import DAY_S, Columns, Mask, Period

_MIN_GAP_S = 3 * DAY_S


def quiet_series(session: Session, project_id: int, columns: Columns, period: Period) -> Mask:
    """Those that are overdue. An imported history is never due, so it goes by the other series."""
    ids, last_s = columns["id"].astype(int), columns["time_s"]
    left_behind = (
        (last_s > period.since_s)
        & (last_s < last_s.max(initial=0) - _MIN_GAP_S)
        & (last_s > columns["first_s"] + _MIN_GAP_S)
    )
    left_behind &= ~np.isin(ids, with_a_rhythm(session, ids[left_behind].tolist()))
    quiet: Mask = left_behind | np.isin(ids, silent_series_ids(session, project_id))
    return quiet
