"""Renaming and merging. Each leaves an alias, by which results under the old name still arrive."""

from sqlmodel import Session, col, delete, select, update

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.results.branches import histories_edited
from kernelwatch_app.results.detection_queue import queue_for_detection
from kernelwatch_app.results.edits.requests import SeriesEdit
from kernelwatch_app.results.identity import SeriesIdentity, case_of
from kernelwatch_app.results.tables import NoteRow, ResultRow, SeriesKeyRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow


def edit_series(session: Session, series: SeriesRow, edit: SeriesEdit) -> None:
    """The caller holds the project's lock."""
    given = edit.model_fields_set
    operation = edit.operation if "operation" in given else series.operation
    case = case_of(operation, series.params if edit.params is None else edit.params)
    kernel = edit.kernel or series.kernel
    identity = SeriesIdentity.of(series)._replace(operation=operation, kernel=kernel, case=case)
    _rename(session, series, identity, merge=False)
    if "direction" in given:
        series.direction = edit.direction
        queue_for_detection(session, [series.id])


def _rename(
    session: Session, series: SeriesRow, identity: SeriesIdentity, *, merge: bool
) -> SeriesRow:
    """With `merge`, it takes in a series that has that identity."""
    alias = session.get(SeriesKeyRow, identity.key())
    if alias is None:
        session.add(SeriesKeyRow(key=identity.key(), series_id=series.id))
    elif alias.series_id != series.id:
        other = session.get_one(SeriesRow, alias.series_id)
        if other.default_branch_key is not None and not merge:
            raise ConflictError(
                f"series {other.id} has that name, or once had; merge this series into it instead"
            )
        # The older history keeps its id, and with it its links and its regressions.
        merge_into(session, other, series)
    series.sqlmodel_update(identity.columns(session.get_one(TestbedRow, series.testbed_id).name))
    session.flush()
    return series


def rename_kernel(
    session: Session, project_id: int, operation: str | None, kernel: str, to: str
) -> list[int]:
    """Every series of a user's kernel, joined with any that has begun under the new name."""
    named = select(SeriesRow).filter_by(
        project_id=project_id, kernel=kernel, builtin=False, deleted=False
    )
    if operation is not None:
        named = named.filter_by(operation=operation)
    found = session.exec(named.order_by(col(SeriesRow.id))).all()
    if not found:
        reason = f"this project has no kernel named {kernel!r}; built-in ones cannot be renamed"
        raise InvalidInputError("kernel", reason)
    return [
        _rename(session, series, SeriesIdentity.of(series)._replace(kernel=to), merge=True).id
        for series in found
        if series in session  # It may have been merged into an earlier one.
    ]


def merge_into(session: Session, source: SeriesRow, target: SeriesRow) -> None:
    """The caller holds the project's lock."""
    if source.id == target.id:
        raise InvalidInputError("into", "is the series itself")
    if source.project_id != target.project_id:
        raise InvalidInputError("into", "is a series of another project")
    if source.unit != target.unit:
        raise InvalidInputError("into", f"cannot join {source.unit!r} with {target.unit!r}")
    for table in (ResultRow, NoteRow, SeriesKeyRow):
        session.exec(update(table).filter_by(series_id=source.id).values(series_id=target.id))
    session.exec(delete(SeriesRow).where(col(SeriesRow.id) == source.id))
    histories_edited(session, [source.id, target.id])
