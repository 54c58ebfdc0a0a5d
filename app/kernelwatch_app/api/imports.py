import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Query, Request

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.imports import ImportOptions, ImportReport
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.api.plumbing.bodies import body_chunks
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db
from kernelwatch_app.api.plumbing.roles import Submitter
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.imports import read_upload, store_batches

router = Router("imports")

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Upload(ImportOptions):
    dry_run: bool = False
    """Say what would be stored, and store nothing."""


async def _file(request: Request, _caller: Submitter, settings: AppSettings) -> AsyncIterator[Path]:
    """Takes the caller, so that nothing is read from one who may not upload."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        reason = "must be the file itself and not a form, as `curl --data-binary @FILE` sends it"
        raise InvalidInputError("body", reason)

    chunks = body_chunks(request, settings.max_import_mb, "KERNELWATCH_MAX_IMPORT_MB (256 at most)")
    with tempfile.TemporaryDirectory(prefix="kernelwatch-import-") as folder:
        with Path(folder, "upload").open("wb") as file:
            async for chunk in chunks:
                file.write(chunk)
        yield Path(file.name)


@router.post("/imports", openapi_extra={"requestBody": {"required": True, "content": _FILE}})
def import_file(
    caller: Submitter,
    db: Db,
    upload: Annotated[Upload, Query()],
    file: Annotated[Path, Depends(_file)],
) -> ImportReport:
    """Store the results in a file: all of them or none, and none twice. The body is the file."""
    contents = read_upload(file, upload, caller.project or DEFAULT_PROJECT)
    for project in sorted(contents.projects):
        caller.require_project(project)
    report = contents.report
    if upload.dry_run:
        report.runs = [run for batch in contents.batches() for run in batch]
        return report
    caller.require_tracking()
    if report.needs_testbed:
        raise InvalidInputError("testbed", "is needed, as the file names no GPU")
    report.dry_run, report.run_ids = False, store_batches(db, contents.batches())
    report.already_stored = report.run_count - len(report.run_ids)
    return report
