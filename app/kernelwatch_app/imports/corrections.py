"""Whether a file can be a correction of the import that it would replace, and so delete."""

from collections.abc import Iterable

from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.imports import UNNAMED_FILE
from kernelwatch.wire.runs import Run
from kernelwatch_app.imports.tables import ImportedRunRow, ImportRow
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow

_MAX_RESULTS = 5000


def require_correction(
    session: Session, replaced_id: int, record: ImportRow, runs: Iterable[Run]
) -> None:
    """A correction moves the same values elsewhere, or changes what stands in the same place."""
    replaced = session.get(ImportRow, replaced_id)
    sample = session.exec(
        select(ProjectRow.name, RunRow.sha, SeriesRow.kernel, ResultRow.value)
        .select_from(ImportedRunRow)
        .join(RunRow)
        .join(ProjectRow, col(ProjectRow.id) == RunRow.project_id)
        .join(ResultRow, col(ResultRow.run_id) == RunRow.id)
        .join(SeriesRow, col(SeriesRow.id) == ResultRow.series_id)
        .where(ImportedRunRow.import_id == replaced_id)
        .limit(_MAX_RESULTS)
    ).all()
    if replaced is None or not sample:
        return  # Nothing would be lost.
    projects, shas, kernels, values = map(set, zip(*sample, strict=True))
    values.discard(None)
    own_projects, own_shas, shared_values = set(), set(), set()
    is_alike = replaced.filename == record.filename != UNNAMED_FILE
    is_alike |= record.header is not None and replaced.header == record.header
    for run in runs:
        own_projects.add(run.project)
        own_shas.add(run.commit.sha if run.commit else None)
        shared_values |= values.intersection(result.value for result in run.results)
        is_alike = is_alike or any(result.kernel in kernels for result in run.results)
    same_values = 2 * len(shared_values) > len(values)
    if projects.isdisjoint(own_projects) and not (same_values and is_alike):
        differs = f"holds other results, of the project {min(projects)!r}"
    elif not (same_values or is_alike):
        differs = "shares no name, header, kernel or values with this file"
    elif not same_values and shas.isdisjoint(own_shas) and None not in shas | own_shas:
        differs = "holds other values, of another commit"
    else:
        return
    raise InvalidInputError(
        "replace",
        f"import {replaced_id} ({replaced.filename!r}) {differs}, so nothing was changed. "
        f"Check the id; if it is right, run `kernelwatch imports undo {replaced_id}` and import "
        "without --replace",
    )
