"""Reads one file for a server, in a process that gives its memory back when it ends."""

import sys
from typing import IO

from pydantic import BaseModel

from kernelwatch.formats.reading import UnreadFileError, read_runs
from kernelwatch.formats.spool import Spool
from kernelwatch.wire.imports import ImportOptions, ImportPreview, StoredSeries
from kernelwatch.wire.mappings import TableMapping


class ReadRequest(BaseModel):
    options: ImportOptions
    mappings: list[TableMapping]
    stored: list[StoredSeries]


def answer(request: ReadRequest, file: IO[bytes], out: IO[bytes]) -> None:
    """Writes a line that is an `ImportPreview`, and then a line for each run."""
    with Spool() as spool:
        try:
            reading = read_runs(
                file, request.options, spool.add, mappings=request.mappings, stored=request.stored
            )
        except UnreadFileError as error:
            preview = ImportPreview(refusal=str(error), mapping=error.mapping)
        else:
            preview = ImportPreview(report=spool.report_of(reading), mapping=reading.mapping)
        out.write(preview.model_dump_json().encode() + b"\n")
        out.writelines(spool.lines_to_store() if preview.report else ())


if __name__ == "__main__":
    with open(int(sys.argv[1]), "rb") as upload:  # noqa: PTH123
        answer(ReadRequest.model_validate_json(sys.stdin.buffer.read()), upload, sys.stdout.buffer)
