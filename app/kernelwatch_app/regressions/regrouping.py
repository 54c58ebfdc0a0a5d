"""Let a person split a regression that holds two causes, or merge two that share one."""

from pydantic import Field
from sqlmodel import Session, col, select, update

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.fields import KernelName, RequestModel
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.ids import BodyId
from kernelwatch_app.regressions.announcing import refresh
from kernelwatch_app.regressions.families import family_name
from kernelwatch_app.regressions.replies import ACTIVE
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow, TriageRow
from kernelwatch_app.results import SeriesRow

_STATE = ("state", "closed_at", "closed_itself", "claimed_at_run_id", "standing")


class Split(RequestModel):
    """What moves to a new regression: whole families, single changes, or both."""

    families: list[KernelName] = Field(default=[], max_length=1000)
    change_ids: list[BodyId] = Field(default=[], max_length=10_000)


class RegressionMerge(RequestModel):
    into: BodyId


def split_regression(session: Session, caller: Caller, row: RegressionRow, split: Split) -> int:
    """Returns the new regression's id. It starts in the state of the old."""
    members = session.exec(
        select(ChangeRow, SeriesRow.operation, SeriesRow.kernel)
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .where(ChangeRow.regression_id == row.id, ~col(SeriesRow.deleted))
    ).all()
    names = {change.id: family_name(operation, kernel) for change, operation, kernel in members}
    change_ids, families = set(split.change_ids), set(split.families)
    if strangers := change_ids - names.keys():
        raise InvalidInputError("change_ids", f"{min(strangers)} is not in this regression")
    if unknown := families - set(names.values()):
        raise InvalidInputError("families", f"{min(unknown)!r} is not in this regression")
    moving = [each for each, *_ in members if each.id in change_ids or names[each.id] in families]
    if not 0 < len(moving) < len(members):
        raise InvalidInputError("change_ids", "choose some of its changes, and leave some")

    new = RegressionRow(
        project_id=row.project_id,
        heard_as=[row.id, *(row.heard_as or ())],
        **{name: getattr(row, name) for name in _STATE},
    )
    session.add(new)
    session.flush()
    for change in moving:
        change.regression_id = new.id
    _note(session, caller, new, f"Split from regression {row.id}.")
    _note(session, caller, row, f"Split off regression {new.id}.")
    refresh(session, row)
    refresh(session, new)
    return new.id


def merge_regression(
    session: Session, caller: Caller, row: RegressionRow, into: RegressionRow
) -> None:
    """Its id leads to `into` from then on. If either is open, so is the whole."""
    if row.id == into.id:
        raise InvalidInputError("into", "is this same regression")
    if row.project_id != into.project_id:
        raise InvalidInputError("into", "belongs to another project")
    for table in (ChangeRow, TriageRow):
        moved = update(table).where(col(table.regression_id) == row.id)
        session.exec(moved.values(regression_id=into.id))
    forwarded = update(RegressionRow).where(col(RegressionRow.merged_into) == row.id)
    session.exec(forwarded.values(merged_into=into.id))
    if into.state not in ACTIVE and (row.state in ACTIVE or (row.standing and not into.standing)):
        into.sqlmodel_update({name: getattr(row, name) for name in _STATE})
    into.heard_as = sorted({row.id, *(row.heard_as or ()), *(into.heard_as or ())})
    # A channel that has heard either one close must hear the whole close too.
    into.follow_ups += 1
    into.opened_at = min(into.opened_at, row.opened_at)
    # With no cause it is not listed, and closed it is not counted.
    row.merged_into, row.cause, row.state, row.standing = into.id, None, "noise", False
    _note(session, caller, into, f"Merged with regression {row.id}.")
    refresh(session, into)


def _note(session: Session, caller: Caller, row: RegressionRow, note: str) -> None:
    session.add(TriageRow(regression_id=row.id, state=row.state, note=note, author=caller.name))
