from typing import Annotated

from fastapi import Depends, Query, Request

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.reading import read_file
from kernelwatch.wire.imports import ImportOptions, ImportReport
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.access.roles import Submitter
from kernelwatch_app.foundation.bodies import body_chunks
from kernelwatch_app.foundation.routing import AppSettings, Db, feature_router
from kernelwatch_app.imports.storing import store_runs

router = feature_router("imports")

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_NO_BRANCH = "the commit has no branch, so it is kept for comparing only: give --branch"


class Upload(ImportOptions):
    dry_run: bool = False
    """Say what would be stored, and store nothing."""


async def _file(request: Request, _caller: Submitter, settings: AppSettings) -> bytes:
    """Takes the caller, so that nothing is read from one who may not upload."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        reason = "must be the file itself and not a form, as `curl --data-binary @FILE` sends it"
        raise InvalidInputError("body", reason)

    chunks = body_chunks(request, settings.max_import_mb, "KERNELWATCH_MAX_IMPORT_MB (256 at most)")
    return b"".join([chunk async for chunk in chunks])


@router.post("/imports", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
def import_file(
    caller: Submitter,
    db: Db,
    upload: Annotated[Upload, Query()],
    file: Annotated[bytes, Depends(_file)],
) -> ImportReport:
    """Store the results in a file: all of them or none, and none twice. The body is the file."""
    try:
        reading = read_file(file, upload)
    except InvalidInputError as error:
        raise InvalidInputError("file", str(error)) from None
    for run in reading.runs:
        if run.project == DEFAULT_PROJECT and upload.project is None:
            run.project = caller.project or DEFAULT_PROJECT
        caller.require_project(run.project)
    if any(run.commit and not (run.commit.branch or run.backfill) for run in reading.runs):
        reading.warnings.append(_NO_BRANCH)
    report = ImportReport(
        **vars(reading),
        dry_run=upload.dry_run,
        testbeds=sorted({run.testbed for run in reading.runs}),
        run_count=len(reading.runs),
        result_count=sum(len(run.results) for run in reading.runs),
    )
    if upload.dry_run:
        return report
    caller.require_tracking()
    if reading.needs_testbed:
        raise InvalidInputError("testbed", "is needed, as the file names no GPU")
    with db.writing() as session:
        report.run_ids = store_runs(session, reading.runs)
    report.already_stored, report.runs = report.run_count - len(report.run_ids), []
    return report
