"""What people write on a history."""

from sqlalchemy import bindparam
from sqlmodel import Session

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.series import Note
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.results.lookup import get_series
from kernelwatch_app.results.tables import NoteRow, ResultRow, SeriesRow

_MAX_NOTES = 1000
_OF_SERIES = table_of(NoteRow).select().filter_by(series_id=bindparam("series_id")).order_by("id")


def notes_of(session: Session, series_id: int) -> list[Note]:
    rows = session.connection().execute(_OF_SERIES, {"series_id": series_id})
    return [Note(**row._asdict()) for row in rows]


def add_note(
    session: Session, series: SeriesRow, result_id: int | None, text: str, author: str
) -> Note:
    if result_id is not None:
        result = session.get(ResultRow, result_id)
        if result is None or result.series_id != series.id:
            raise InvalidInputError("result_id", f"is not a result of series {series.id}")
    if len(notes_of(session, series.id)) >= _MAX_NOTES:
        raise ConflictError(f"this series has {_MAX_NOTES} notes; delete some first")
    row = NoteRow(series_id=series.id, result_id=result_id, text=text, author=author)
    session.add(row)
    session.flush()
    return Note(**row.model_dump())


def delete_note(session: Session, caller: Caller, note_id: int) -> None:
    row = session.get(NoteRow, note_id)
    if row is None:
        raise NotFoundError("note", note_id)
    get_series(session, caller, row.series_id)
    session.delete(row)
