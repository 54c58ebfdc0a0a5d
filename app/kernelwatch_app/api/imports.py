import tempfile
from collections.abc import AsyncIterator
from typing import IO, Annotated

from fastapi import Depends, Query, Request

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.fields import Name
from kernelwatch.wire.imports import ImportPreview, ImportReport, StoredSeries
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app import imports
from kernelwatch_app.api.plumbing.bodies import body_chunks
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db, Paging
from kernelwatch_app.api.plumbing.roles import Editor, Reader, Submitter
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.imports import Import, SavedMapping, SaveMapping, Upload

router = Router("imports")

_BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TAKES_A_FILE = {"requestBody": {"required": True, "content": _BINARY}}


async def _file(
    request: Request, _caller: Submitter, settings: AppSettings
) -> AsyncIterator[IO[bytes]]:
    """Takes the caller, so that nothing is read from one who may not upload."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        reason = "must be the file itself and not a form, as `curl --data-binary @FILE` sends it"
        raise InvalidInputError("body", reason)

    chunks = body_chunks(request, settings.max_import_mb, "KERNELWATCH_MAX_IMPORT_MB (256 at most)")
    # It has no name, so that nothing is left behind if the server is killed.
    with tempfile.TemporaryFile() as file:
        async for chunk in chunks:
            file.write(chunk)
        yield file


File = Annotated[IO[bytes], Depends(_file)]


@router.post("/imports", openapi_extra=_TAKES_A_FILE)
def import_file(
    caller: Submitter, db: Db, upload: Annotated[Upload, Query()], file: File
) -> ImportReport:
    """Store the results in a file: all of them or none, and none twice. The body is the file."""
    return imports.store_upload(db, caller, upload, file)


@router.post("/imports/preview", openapi_extra=_TAKES_A_FILE)
def preview_import(
    caller: Submitter, db: Db, upload: Annotated[Upload, Query()], file: File
) -> ImportPreview:
    """A dry run that also answers for a file that is refused, with how its columns were read."""
    return imports.preview_upload(db, caller, upload, file)


@router.get("/imports")
def list_imports(
    caller: Reader, db: Db, paging: Paging, project: Name | None = None
) -> Page[Import]:
    """The newest first."""
    with db.reading() as session:
        return imports.list_imports(session, caller.project_filter(project), paging)


@router.get("/imports/{import_id}")
def get_import(caller: Reader, db: Db, import_id: PathId) -> Import:
    with db.reading() as session:
        return imports.get_import(session, caller, import_id)


@router.delete("/imports/{import_id}", status_code=204)
def undo_import(caller: Editor, db: Db, import_id: PathId) -> None:
    """Delete the runs that an import added. For an admin, or the token that imported it."""
    imports.undo_import(db, caller, import_id)


@router.get("/import-series")
def list_import_series(caller: Reader, db: Db, project: Name | None = None) -> list[StoredSeries]:
    """For a client that reads a table itself: some of the series that the table may continue."""
    with db.reading() as session:
        return imports.stored_series(session, caller.project_filter(project) or DEFAULT_PROJECT)


@router.get("/import-mappings")
def list_import_mappings(
    caller: Reader,
    db: Db,
    paging: Paging,
    project: Name | None = None,
    for_upload: Annotated[
        bool, Query(description="With no project: only those of the one that an upload goes to.")
    ] = False,
) -> Page[SavedMapping]:
    project = caller.project_filter(project) or (DEFAULT_PROJECT if for_upload else None)
    with db.reading() as session:
        return imports.list_mappings(session, project, paging)


@router.put("/import-mappings")
def save_import_mapping(caller: Editor, db: Db, request: SaveMapping) -> SavedMapping:
    """Read the project's files that have this header with this mapping from now on."""
    with db.writing() as session:
        return imports.save_mapping(session, caller, request)


@router.delete("/import-mappings/{mapping_id}", status_code=204)
def forget_import_mapping(caller: Editor, db: Db, mapping_id: PathId) -> None:
    with db.writing() as session:
        imports.forget_mapping(session, caller, mapping_id)
