"""How detection and the trends learn that a main branch has changed."""

from collections.abc import Collection

from sqlmodel import Session

from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.results.tables import DetectionQueueRow
from kernelwatch_app.results.trends.tables import TrendQueueRow

DETECTION_TOPIC = "detection"


def queue_for_detection(
    session: Session, series_ids: Collection[int], run_id: int | None = None
) -> None:
    if series_ids:
        queued = {"series_ids": sorted(set(series_ids)), "run_id": run_id}
        insert_rows(session, DetectionQueueRow, [queued])
        # This process will look. Should it die first, the others find the row within seconds.
        signal_after_commit(session, DETECTION_TOPIC, everywhere=False)


def history_changed(
    session: Session, series_ids: Collection[int], run_id: int | None = None
) -> None:
    """Points have arrived with that run or, with none, have been moved or edited."""
    queue_for_detection(session, series_ids, run_id)
    if series_ids:
        edited = [] if run_id else [{"series_id": each} for each in sorted(set(series_ids))]
        insert_rows(session, TrendQueueRow, edited or [{"run_id": run_id}])
