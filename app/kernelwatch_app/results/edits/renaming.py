"""Renaming. It leaves an alias, by which results under the old name still arrive."""

from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.edits.merging import make_alias, merge_into
from kernelwatch_app.results.edits.requests import KernelRename, SeriesEdit
from kernelwatch_app.results.identity import SeriesIdentity, case_of
from kernelwatch_app.results.tables import SeriesKeyRow, SeriesRow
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


def _rename(
    session: Session, series: SeriesRow, identity: SeriesIdentity, *, merge: bool
) -> SeriesRow:
    """With `merge`, it takes in a series that has that identity."""
    if identity.key() != series.key:
        make_alias(session, series)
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
    history_changed(session, [series.id])
    return series


def rename_kernel(session: Session, project_id: int, asked: KernelRename) -> list[int]:
    """Every series of a user's kernel, joined with any that has begun under the new name."""
    kernel, to = asked.kernel, asked.to
    named = select(SeriesRow).filter_by(
        project_id=project_id, kernel=kernel, builtin=False, deleted=False
    )
    if asked.without_operation and asked.operation is not None:
        raise InvalidInputError("without_operation", "cannot be given with an operation")
    if asked.without_operation or asked.operation is not None:
        named = named.filter_by(operation=asked.operation)
    found = session.exec(named.order_by(col(SeriesRow.id))).all()
    if not found:
        reason = f"this project has no kernel named {kernel!r}; built-in ones cannot be renamed"
        raise InvalidInputError("kernel", reason)
    return [
        _rename(session, series, SeriesIdentity.of(series)._replace(kernel=to), merge=True).id
        for series in found
        if series in session  # It may have been merged into an earlier one.
    ]
