"""Each series' margin of noise, for comparisons. Detection notes it, having the points at hand."""

from collections.abc import Collection

from sqlmodel import Session, col, delete, select

from kernelwatch.comparison.margins import POINTS_OF_HISTORY, history_margin
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.regressions.judging.windows import Window
from kernelwatch_app.regressions.tables import NoiseRow
from kernelwatch_app.results import DetectionQueueRow, ResultRow, recent_points

Margins = dict[int, float | None]

_TRENDED = [col(ResultRow.status).in_(TRENDED), ~col(ResultRow.dirty)]


def margins_in(windows: list[Window]) -> Margins:
    """None where a window has too little of the history to tell."""
    margins: Margins = {}
    for window in windows:
        values = [each.value for each in window.points[-2 * POINTS_OF_HISTORY :] if not each.failed]
        enough = len(values) >= POINTS_OF_HISTORY or len(window.points) <= 2 * POINTS_OF_HISTORY
        margins[window.series.id] = history_margin(values) if enough else None
    return margins


def store_margins(session: Session, margins: Margins) -> None:
    session.exec(delete(NoiseRow).where(among(session, NoiseRow.series_id, margins)))
    known = [(series_id, margin) for series_id, margin in margins.items() if margin is not None]
    insert_rows(session, NoiseRow, [{"series_id": each, "margin": to} for each, to in known])


def read_margins(session: Session, series_ids: Collection[int]) -> Margins:
    """Never stale: where detection is behind, or has noted none, the points themselves are read."""
    behind = set[int]().union(*session.exec(select(DetectionQueueRow.series_ids)))
    noted = select(NoiseRow.series_id, NoiseRow.margin).where(
        among(session, NoiseRow.series_id, set(series_ids) - behind)
    )
    margins: Margins = dict(session.connection().execute(noted).all())
    if others := set(series_ids) - margins.keys():
        recent = recent_points(
            session,
            others,
            [ResultRow.value],
            limit=POINTS_OF_HISTORY,
            branch_key=None,
            where=_TRENDED,
        )
        margins |= {series_id: history_margin(values) for series_id, (values,) in recent.items()}
    return margins
