"""Warnings that come of holding a file against the imports before it."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from pathlib import PureWindowsPath

from sqlalchemy import func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, or_, select

from kernelwatch.comparison.value_columns import switched_columns
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.imports.stored_series import OWN_METHODS
from kernelwatch_app.imports.tables import ImportedRunRow, ImportRow
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, series_ids_of
from kernelwatch_app.testbeds import TestbedRow

_MAX_IMPORTS_BACK = 30
_MAX_IMPORTS_SEARCHED = 500
_MAX_WARNINGS = 5
_MAX_KERNELS = 500
_ADVICE = {
    "testbed": "If it is the same machine, give the same --testbed",
    "operation": "If it is the same operation, give the same --operation",
    "kernel": "If it is the same kernel, give it the same name, or rename the stored series",
    "params": "A column that changes from run to run is no param: give --column HEADING=fact",
    "metric": "The columns of values name the metric: choose the same ones with --value-column",
    "method": "Each tool's results form their own series: if it is the same, give --format",
}
_NAMED_BY_FILE = "The file's name stands in for the {}: keep one name for the file"
# A file with no commit and no date that comes again this soon was more likely mended than rerun.
_SOON = timedelta(hours=1)

_SERIES_OF_IMPORTS = (
    select(SeriesRow)
    .join_from(ImportedRunRow, ResultRow, col(ResultRow.run_id) == ImportedRunRow.run_id)
    .join(SeriesRow)
    .where(~col(SeriesRow.deleted))
    .limit(1)
)


def _alike(session: Session, record: ImportRow, run: Run) -> dict[int, SeriesRow]:
    """Imports of this format with this header or these kernels, newest first, and a series each."""
    has_runs = select(ImportedRunRow).where(ImportedRunRow.import_id == ImportRow.id).exists()
    recent = (
        select(ImportRow)
        .join(ProjectRow)
        .where(ProjectRow.name == run.project, ImportRow.format == record.format, has_runs)
        .order_by(col(ImportRow.id).desc())
        .limit(_MAX_IMPORTS_BACK)
    )
    same_kernel = among(session, SeriesRow.kernel, {r.kernel for r in run.results[:_MAX_KERNELS]})
    found = {}
    for earlier in session.exec(recent).all():
        own = _SERIES_OF_IMPORTS.where(ImportedRunRow.import_id == earlier.id)
        series = session.exec(own.where(same_kernel)).first()
        if series is None and record.header and earlier.header == record.header:
            series = session.exec(own).first()
        if series:
            found[earlier.id] = series
    return found


def _difference(session: Session, record: ImportRow, series: SeriesRow, run: Run) -> str:
    """Between a stored series and the result that is most like it, and what would mend it."""
    result = max(
        run.results,
        key=lambda each: (
            each.kernel == series.kernel,
            each.metric == series.metric,
            len(each.params.items() & series.params.items()),
        ),
    )
    shared = dict(result.params.items() & series.params.items())
    own, stored = (
        describe_params({name: value for name, value in params.items() if name not in shared})
        for params in (result.params, series.params)
    )
    pairs = {
        "testbed": (run.testbed, session.get_one(TestbedRow, series.testbed_id).name),
        "operation": (result.operation, series.operation),
        "kernel": (result.kernel, series.kernel),
        "params": (own, stored),
        "metric": (result.metric, series.metric),
        "method": (run.method, series.method),
    }
    said, advice = [], []
    for name, (new, old) in pairs.items():
        if new != old:
            said.append(f"{name} {(new or 'none')[:200]!r} here, {(old or 'none')[:200]!r} there")
            by_file = name in ("kernel", "operation") and new == _title(record)
            advice.append(_NAMED_BY_FILE.format(name) if by_file else _ADVICE[name])
    return ". ".join([f"({'; '.join(said)})", *advice])


def _title(record: ImportRow) -> str:
    return PureWindowsPath(record.filename.removesuffix(".gz")).stem


def continuity_warning(session: Session, record: ImportRow, runs: Iterable[Run]) -> str | None:
    """A fact of the run that is read as a param shows in this: every series is new."""
    alike: dict[int, SeriesRow] = {}
    difference = ""
    for run in runs:
        if not alike:
            if not (alike := _alike(session, record, run)):
                return None
            difference = _difference(session, record, next(iter(alike.values())), run)
        stored = set(filter(None, series_ids_of(session, run)))
        continued = _SERIES_OF_IMPORTS.where(
            among(session, ImportedRunRow.import_id, list(alike)),
            among(session, SeriesRow.id, stored),
        )
        if stored and session.exec(continued).first():
            return None
    return (
        f"this file continues none of the series that import {next(iter(alike))} made, so nothing "
        f"is compared with them {difference}"
    )


def restart_warning(session: Session, record: ImportRow, run: Run) -> str | None:
    """For a file that continues some series, and ends others where it begins ones like them."""
    series_ids = series_ids_of(session, run)
    new = [each for each, id_ in zip(run.results, series_ids, strict=True) if id_ is None]
    if not new:
        return None
    if alike := _alike(session, record, run):
        earlier = _SERIES_OF_IMPORTS.where(ImportedRunRow.import_id == next(iter(alike)))
    else:  # Release 0.1.0 kept no record of its imports.
        earlier = select(SeriesRow).where(col(SeriesRow.method).in_([run.method, *OWN_METHODS]))
    ended = session.exec(
        earlier.join_from(SeriesRow, ProjectRow)
        .join_from(SeriesRow, TestbedRow)
        .where(ProjectRow.name == run.project, TestbedRow.name == run.testbed)
        .where(among(session, SeriesRow.kernel, {each.kernel for each in new}))
        .where(~among(session, SeriesRow.id, set(filter(None, series_ids))))
        .where(col(SeriesRow.default_branch_key).is_not(None))
        .order_by(col(SeriesRow.id).desc())
        .limit(1)
    ).first()
    if ended is None:
        return None
    difference = _difference(session, record, ended, run.model_copy(update={"results": new}))
    return (
        f"a series of {ended.kernel[:200]!r} is not continued, and a new one begins that is "
        f"compared with nothing {difference}"
    )


def column_warnings(
    session: Session,
    record: ImportRow,
    projects: Collection[str],
    runs: Iterable[Run],
    replaced_id: int | None,
) -> list[str]:
    """For a file that continues the series of an earlier one from a column with another heading."""
    if not record.value_columns:
        return []
    has_runs = select(ImportedRunRow).where(ImportedRunRow.import_id == ImportRow.id).exists()
    of_projects = select(ProjectRow.id).where(among(session, ProjectRow.name, projects))
    recent = session.exec(
        select(ImportRow.id, ImportRow.value_columns)
        .where(or_(col(ImportRow.project_id).in_(of_projects), col(ImportRow.project_id).is_(None)))
        .where(ImportRow.format == record.format, ImportRow.id != replaced_id, has_runs)
        .order_by(col(ImportRow.id).desc())
        .limit(_MAX_IMPORTS_SEARCHED)
    )
    switches = {id_: switched_columns(then or {}, record.value_columns) for id_, then in recent}
    for run in runs if any(switches.values()) else ():
        stored = set(filter(None, series_ids_of(session, run)))
        continued = session.exec(
            select(func.max(ImportedRunRow.import_id))
            .join(ResultRow, col(ResultRow.run_id) == ImportedRunRow.run_id)
            .where(among(session, ImportedRunRow.import_id, switches))
            .where(among(session, ResultRow.series_id, stored))
            .group_by(col(ResultRow.series_id))
            .distinct()
        )
        if import_ids := sorted(continued, reverse=True):
            return [
                f"{switch.described(f'import {id_}', 'this file')}, and they join the same series. "
                "If they measure different things, give --value-column HEADING or another "
                "--operation, and --replace if the file is stored already"
                for id_ in import_ids
                for switch in switches[id_]
            ][:_MAX_WARNINGS]
    return []


def correction_warning(session: Session, record: ImportRow, run_ids: list[int]) -> str | None:
    """For a file that has new values of the same series, commit and date as an earlier one."""
    for run_id in dict.fromkeys(run_ids[:1] + run_ids[-1:]):
        if (run := session.get(RunRow, run_id)) is None:
            continue
        own = aliased(ResultRow)
        earlier = (
            select(ImportRow.id)
            .join_from(ImportedRunRow, ImportRow)
            .join_from(ImportedRunRow, RunRow)
            .join(ResultRow)
            .where(ImportRow.id < record.id, ImportRow.project_id == run.project_id)
            .where(RunRow.sha == run.sha)
            # The same run on the same branch is one that lost a series, and has it back.
            .where(or_(RunRow.fingerprint != run.fingerprint, RunRow.branch_key != run.branch_key))
            .where(col(ResultRow.series_id).in_(select(own.series_id).where(own.run_id == run.id)))
            .order_by(col(ImportRow.id).desc())
        )
        if abs(run.received_at - run.started_at) > timedelta(seconds=1):  # The file has a date.
            earlier = earlier.where(RunRow.started_at == run.started_at)
        elif run.sha is None:
            earlier = earlier.where(ImportRow.filename == record.filename)
            earlier = earlier.where(ImportRow.created_at > now() - _SOON)
        if import_id := session.exec(earlier.limit(1)).first():
            return (
                f"import {import_id} has results of the same series and occasion, and both are "
                f"kept. If this file corrects it, import it again with --replace {import_id}"
            )
    return None
