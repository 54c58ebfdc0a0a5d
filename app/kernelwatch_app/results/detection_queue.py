"""How detection learns that a main line has changed."""

from collections.abc import Collection

from sqlmodel import Session

from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.results.tables import DetectionQueueRow

DETECTION_TOPIC = "marks"


def queue_for_detection(
    session: Session, series_ids: Collection[int], run_id: int | None = None
) -> None:
    if series_ids:
        mark = {"series_ids": sorted(set(series_ids)), "run_id": run_id}
        insert_rows(session, DetectionQueueRow, [mark])
        # This process will look. Should it die first, the others find the mark within seconds.
        signal_after_commit(session, DETECTION_TOPIC, everywhere=False)
