"""How detection learns that a main branch has changed."""

from collections.abc import Collection

from sqlmodel import Session

from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.results.tables import DetectionQueueRow

DETECTION_TOPIC = "detection"


def queue_for_detection(
    session: Session, series_ids: Collection[int], run_id: int | None = None
) -> None:
    if series_ids:
        queued = {"series_ids": sorted(set(series_ids)), "run_id": run_id}
        insert_rows(session, DetectionQueueRow, [queued])
        # This process will look. Should it die first, the others find the row within seconds.
        signal_after_commit(session, DETECTION_TOPIC, everywhere=False)
