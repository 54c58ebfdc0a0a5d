"""Joining two series, and parting them again."""

from datetime import datetime

from sqlmodel import Session, col, delete, select, update

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.branches import histories_edited
from kernelwatch_app.results.tables import MergeRow, NoteRow, ResultRow, SeriesKeyRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow


class MergedSeries(WireModel):
    """A series as it was before it was merged into another."""

    id: int
    operation: str | None
    kernel: str
    params: Params
    testbed: str
    merged_at: datetime


def make_alias(session: Session, series: SeriesRow) -> None:
    """Call it before a series loses its name, so that its results remember what they ran as."""
    own = update(ResultRow).filter_by(series_id=series.id, alias=None)
    session.exec(own.values(alias=series.key))
    name = series.model_dump(include={"operation", "kernel", "params"})
    session.exec(update(SeriesKeyRow).filter_by(key=series.key).values(name=name))


def merge_into(session: Session, source: SeriesRow, target: SeriesRow) -> None:
    """The caller holds the project's lock."""
    if source.id == target.id:
        raise InvalidInputError("into", "is the series itself")
    if source.project_id != target.project_id:
        raise InvalidInputError("into", "is a series of another project")
    if source.unit != target.unit:
        raise InvalidInputError("into", f"cannot join {source.unit!r} with {target.unit!r}")
    make_alias(session, source)
    merge = MergeRow(
        id=source.id,
        series_id=target.id,
        series=source.model_dump(),
        keys=list(session.exec(select(SeriesKeyRow.key).filter_by(series_id=source.id))),
        note_ids=list(session.exec(select(NoteRow.id).filter_by(series_id=source.id))),
    )
    for table in (ResultRow, NoteRow, SeriesKeyRow, MergeRow):
        session.exec(update(table).filter_by(series_id=source.id).values(series_id=target.id))
    session.exec(delete(SeriesRow).where(col(SeriesRow.id) == source.id))
    session.add(merge)
    histories_edited(session, [source.id, target.id])


def list_merged(session: Session, series: SeriesRow) -> list[MergedSeries]:
    return [
        MergedSeries(
            **merge.series,
            testbed=session.get_one(TestbedRow, merge.series["testbed_id"]).name,
            merged_at=merge.merged_at,
        )
        for merge in _merges_into(session, series.id)
    ]


def undo_merge(session: Session, target: SeriesRow, source_id: int) -> None:
    """The series is back under its id, with all that has arrived under its names since."""
    merges = {merge.id: merge for merge in _merges_into(session, target.id)}
    if (merge := merges.pop(source_id, None)) is None:
        raise NotFoundError(f"series merged into {target.id} with the id", source_id)
    if target.key in merge.keys:
        raise ConflictError(
            f"series {target.id} now has that one's name, {target.kernel!r}; rename it first"
        )
    session.add(SeriesRow(**merge.series))
    session.delete(merge)
    session.flush()
    for table, its_own in (
        (SeriesKeyRow, among(session, SeriesKeyRow.key, merge.keys)),
        (ResultRow, among(session, ResultRow.alias, merge.keys)),
    ):
        held = update(table).filter_by(series_id=target.id)
        session.exec(held.where(its_own).values(series_id=source_id))
    its_results = select(ResultRow.id).filter_by(series_id=source_id)
    its_notes = among(session, NoteRow.id, merge.note_ids) | col(NoteRow.result_id).in_(its_results)
    notes = update(NoteRow).filter_by(series_id=target.id)
    session.exec(notes.where(its_notes).values(series_id=source_id))
    for earlier in merges.values():
        if earlier.series["key"] in merge.keys:
            earlier.series_id = source_id
    histories_edited(session, [source_id, target.id])


def _merges_into(session: Session, series_id: int) -> list[MergeRow]:
    merges = select(MergeRow).filter_by(series_id=series_id)
    return list(session.exec(merges.order_by(col(MergeRow.merged_at))))
