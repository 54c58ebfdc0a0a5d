"""A series' newest values on the main branch, packed, so that its noise is one row to read."""

import struct
from typing import Any

import numpy as np
from sqlalchemy import Executable, select, union
from sqlmodel import Session, col

from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.tables import ResultRow
from kernelwatch_app.results.trends.tables import TrendQueueRow, TrendRow

TAIL_POINTS = 75
TAIL_POINT = np.dtype([("position", "<i8"), ("value", "<f8")])

_POINT = struct.Struct("<qd")


def extended(tail: bytes, position: int, value: float) -> bytes:
    return tail[(1 - TAIL_POINTS) * _POINT.size :] + _POINT.pack(position, value)


def is_full(tail: bytes) -> bool:
    return len(tail) == TAIL_POINTS * _POINT.size


def read_tails(session: Session, series_ids: list[int]) -> dict[int, bytes]:
    """Those that are up to date. `session` is a snapshot.

    A tail has the points that work, are not excluded and are of a clean tree, oldest first.
    One that is not full is the whole history.
    """
    connection = session.connection()
    stored = select(col(TrendRow.series_id), col(TrendRow.tail)).where(
        among(session, TrendRow.series_id, series_ids), col(TrendRow.tail).is_not(None)
    )
    tails: dict[Any, Any] = dict(connection.execute(stored).all())
    of_queued_runs = col(ResultRow.run_id).in_(select(col(TrendQueueRow.run_id)))
    queued: Executable = union(
        select(col(TrendQueueRow.series_id)), select(col(ResultRow.series_id)).where(of_queued_runs)
    )
    for series_id in connection.scalars(queued):
        tails.pop(series_id, None)
    return tails
