"""How detection learns that a main line has changed."""

from collections.abc import Collection

from sqlmodel import Session

from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.results.tables import MarkRow

MARKS_TOPIC = "marks"


def mark_changed(session: Session, series_ids: Collection[int], run_id: int | None = None) -> None:
    if series_ids:
        mark = {"series_ids": sorted(set(series_ids)), "run_id": run_id}
        insert_rows(session, MarkRow, [mark])
        # This process will look. Should it die first, the others find the mark within seconds.
        signal_after_commit(session, MARKS_TOPIC, everywhere=False)
