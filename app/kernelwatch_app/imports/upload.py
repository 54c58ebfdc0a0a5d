"""An uploaded file's way: read it, check it, hold it against earlier imports, and store it."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated

from pydantic import Field, StringConstraints

from kernelwatch.comparison.value_columns import value_columns
from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.reader_process import ReadRequest
from kernelwatch.wire.fields import Name, Storable
from kernelwatch.wire.imports import ImportOptions, ImportPreview, ImportReport
from kernelwatch.wire.results import Direction
from kernelwatch.wire.runs import DEFAULT_PROJECT, Run
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.ids import BodyId
from kernelwatch_app.imports.corrections import require_correction
from kernelwatch_app.imports.directions import (
    Disputes,
    direction_warnings,
    disputed_series,
    held_by_others,
    turn_series,
)
from kernelwatch_app.imports.earlier_imports import (
    column_warnings,
    continuity_warning,
    correction_warning,
    restart_warning,
)
from kernelwatch_app.imports.gpu_models import GpuModels
from kernelwatch_app.imports.mappings import SaveMapping, mappings_of, save_mapping
from kernelwatch_app.imports.reading import in_batches, read_upload, runs_in
from kernelwatch_app.imports.records import require_may_undo
from kernelwatch_app.imports.stored_series import stored_series
from kernelwatch_app.imports.storing import store_import
from kernelwatch_app.imports.tables import ImportRow

MAX_PREVIEW_BYTES = 2 * 2**20

_MAX_TESTBEDS_LISTED = 20
_NO_BRANCH = "the commit has no branch, so it is kept for comparing only: give --branch"
_NO_COMMIT = "--branch has no effect on results with no commit: give --commit"


class Upload(ImportOptions):
    dry_run: bool = False
    """Say what would be stored, and store nothing."""
    save_mapping: bool = False
    """Use this file's mapping again for the project's next file with the same header."""
    replace: BodyId | None = None
    """An import that this file corrects. It is undone once this one is stored."""
    read_format: Name | None = None
    """For a client that read a file itself and sends its runs: the name of that file's format."""
    read_header: Name | None = None
    """And the key of its header."""
    read_value: list[Annotated[str, StringConstraints(max_length=600), Storable]] = Field(
        default=[], max_length=64
    )
    """And its columns of values, each as `heading=unit`."""


class _ReadFile:
    def __init__(
        self, database: Database, caller: Caller, upload: Upload, file: IO[bytes], lines: IO[bytes]
    ) -> None:
        self._database, self._caller, self._upload = database, caller, upload
        self._project = caller.project_filter(upload.project) or DEFAULT_PROJECT
        with database.reading() as session:
            mappings = mappings_of(session, self._project)
            # What a client has read itself needs no precedent.
            stored = [] if upload.read_format else stored_series(session, self._project)
        options = ImportOptions(**upload.model_dump(include=set(ImportOptions.model_fields)))
        request = ReadRequest(options=options, mappings=mappings, stored=stored)
        self.preview, self._lines = read_upload(file, request, lines), lines
        self._gpus = GpuModels(database)
        self.projects: set[str] = set()
        self._directions: set[tuple[str, str, Direction]] = set()

    def _placed(self, run: Run) -> Run:
        if run.project == DEFAULT_PROJECT:
            run.project = self._project
        self._caller.require_project(run.project)
        self._gpus.keep_apart(run)
        return run

    def runs(self) -> Iterator[Run]:
        return map(self._placed, runs_in(self._lines))

    def check(self, report: ImportReport) -> ImportRow:
        """Completes the report, and makes the record under which the file would be stored."""
        testbeds, warnings, last = set(), dict[str, None](), None
        for number, run in enumerate(self.runs(), 1):
            last = run if number == report.run_count else None
            self.projects.add(run.project)
            testbeds.add(run.testbed)
            self._directions |= {
                (run.project, r.unit, r.direction) for r in run.results if r.direction
            }
            if run.commit and not (run.commit.branch or run.backfill):
                warnings[_NO_BRANCH] = None
            if self._upload.branch and not run.commit:
                warnings[_NO_COMMIT] = None
            del run
        report.testbeds = sorted(testbeds)
        report.warnings += [*warnings, *list(self._gpus.renamed.values())[:_MAX_TESTBEDS_LISTED]]
        record = ImportRow(
            filename=self._upload.filename,
            format=self._upload.read_format or report.format,
            header=report.mapping.header if report.mapping else self._upload.read_header,
            value_columns=value_columns(report.mapping)
            or dict(each.rpartition("=")[::2] for each in self._upload.read_value),
            testbeds=report.testbeds[:_MAX_TESTBEDS_LISTED],
            author=self._caller.name,
        )
        if last and not (report.needs_testbed or self._upload.replace):
            with self._database.reading() as session:
                restart = restart_warning(session, record, last)
                del last
                warning = continuity_warning(session, record, self.runs()) or restart
            report.warnings += filter(None, [warning])
        with self._database.reading() as session:
            report.warnings += column_warnings(
                session, record, self.projects, self.runs(), self._upload.replace
            )
        if self._upload.replace is not None:
            require_may_undo(self._database, self._caller, self._upload.replace)
            with self._database.reading() as session:
                require_correction(session, self._upload.replace, record, self.runs())
        return record

    def disputes(self) -> Disputes:
        with self._database.reading() as session:
            return disputed_series(session, self._directions, self.runs())


def _first_runs(runs: Iterator[Run]) -> list[Run]:
    shown, room = [], MAX_PREVIEW_BYTES
    for run in runs:
        results, run.results = run.results, []
        room -= len(run.model_dump_json())
        shown.append(run)
        for result in results:
            run.results.append(result)
            if (room := room - len(result.model_dump_json())) < 0:
                return shown
    return shown


def preview_upload(
    database: Database, caller: Caller, upload: Upload, file: IO[bytes]
) -> ImportPreview:
    with tempfile.TemporaryFile() as lines:
        read = _ReadFile(database, caller, upload, file, lines)
        if report := read.preview.report:
            read.check(report)
            if disputes := read.disputes():
                with database.reading() as session:
                    left = held_by_others(session, disputes, upload.replace)
                    report.warnings += direction_warnings(session, left, is_stored=False)
            report.runs = _first_runs(read.runs())
        return read.preview


def _accepted(preview: ImportPreview) -> ImportReport:
    if preview.report is None:
        raise InvalidInputError("file", preview.refusal or "")
    return preview.report


def store_upload(
    database: Database, caller: Caller, upload: Upload, file: IO[bytes]
) -> ImportReport:
    if upload.dry_run:
        return _accepted(preview_upload(database, caller, upload, file))
    caller.require_tracking()
    with tempfile.TemporaryFile() as lines:
        read = _ReadFile(database, caller, upload, file, lines)
        report = _accepted(read.preview)
        record = read.check(report)
        if report.needs_testbed:
            raise InvalidInputError("testbed", "is needed, as the file names no GPU")
        if upload.save_mapping and report.mapping is None:
            raise InvalidInputError("save_mapping", f"{report.format} has no mapping to save")
        project = min(read.projects) if len(read.projects) == 1 else None
        added = store_import(database, record, project, in_batches(read.runs()), upload.replace)
        if disputes := read.disputes():
            with database.writing() as session:
                left = turn_series(session, disputes, record.id)
                report.warnings += direction_warnings(session, left, is_stored=True)
    report.id, report.dry_run, report.run_ids = record.id, False, added
    report.already_stored = report.run_count - len(added)
    with database.reading() as session:
        report.warnings += filter(None, [correction_warning(session, record, added)])
    if upload.save_mapping and report.mapping:
        with database.writing() as session:
            save_mapping(
                session, caller, SaveMapping(project=upload.project, mapping=report.mapping)
            )
    return report
