"""The steps of `kernelwatch import`: read each file, then show it or send it."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from kernelwatch.client import Client
from kernelwatch.comparison.value_columns import value_columns
from kernelwatch.errors import InvalidInputError, RefusedError, UnreachableError
from kernelwatch.formats.reading import UnreadFileError
from kernelwatch.formats.spool import Spool
from kernelwatch.local_server import local_address
from kernelwatch.replies import read_reply
from kernelwatch.wire.imports import ImportOptions, ImportReport, StoredSeries
from kernelwatch.wire.mappings import TableMapping
from kernelwatch.wire.runs import Run
from kernelwatch_cli.import_report import print_contents, print_mapping, print_values, remarks
from kernelwatch_cli.options import without_none
from kernelwatch_cli.result_files import filename_of, read_result_file
from kernelwatch_cli.terminal_text import plural, printable

_UPLOAD_TIMEOUT_S = 3600


class ReadFile(Spool):
    report: ImportReport

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path

    def read(
        self,
        options: ImportOptions,
        mappings: Sequence[TableMapping],
        stored: Sequence[StoredSeries],
        complete: Callable[[Run], Run],
        *,
        as_json: bool,
    ) -> None:
        try:
            reading = read_result_file(
                self.path, options, lambda run: self.add(complete(run)), mappings, stored=stored
            )
        except UnreadFileError as error:
            if error.mapping and not as_json:
                print(f"{printable(str(self.path))}: understood so far")
                print_mapping(error.mapping)
                sys.stdout.flush()
            raise
        self.report = self.report_of(reading)
        if options.branch and not self.has_commits:
            self.report.warnings.append("--branch has no effect without a commit: give --commit")

    def require_mapping(self) -> TableMapping:
        if self.report.mapping is None:
            reason = f"the columns of {self.report.format} have fixed roles, so it has no mapping"
            raise InvalidInputError(str(self.path), reason)
        return self.report.mapping


def mappings_and_series(
    server: str | None, token: str | None, project: str | None, *, needed: bool
) -> tuple[list[TableMapping], list[StoredSeries]]:
    """A dry run needs no server, but asks one that is there, so as to show what would be stored."""
    if not (server or os.environ.get("KERNELWATCH_SERVER") or local_address()):
        return [], []
    try:
        with Client(server, token, retry_s=30 if needed else 0) as client:
            found = list(
                client.items("/import-mappings", **without_none(project=project, for_upload=True))
            )
            stored = client.request("GET", "/import-series", params=without_none(project=project))
    except (UnreachableError, RefusedError) as error:
        if needed:
            raise
        print(f"warning: saved mappings and series were not looked up: {error}", file=sys.stderr)
        return [], []
    mappings = [TableMapping.model_validate(each["mapping"]) for each in found]
    return mappings, list(map(StoredSeries.model_validate, stored.json()))


def _print_json_of(run: Run) -> None:
    """A result at a time, since a run in full is ten times the size of its file."""
    out, results = sys.stdout.buffer, run.results
    out.write(run.model_dump_json(exclude={"results"}).encode()[:-1] + b',"results":[')
    for index, result in enumerate(results):
        out.write(b"," * (index > 0) + result.model_dump_json().encode())
    out.write(b"]}")


def print_dry_run(files: list[ReadFile], *, as_json: bool) -> None:
    for file in files:
        if not as_json:
            print_contents(str(file.path), file.report)
            print_values(file)
        for remark in remarks(file.report):
            print(remark, file=sys.stderr if as_json else sys.stdout)
    if as_json:
        places = ((file, index) for file in files for index in range(len(file)))
        for number, (file, index) in enumerate(places):
            sys.stdout.buffer.write(b"," if number else b"[")
            _print_json_of(file.run(index))
        sys.stdout.buffer.write(b"]\n")


def _store(client: Client, file: ReadFile, replace: int | None) -> ImportReport:
    own = file.report
    params = without_none(
        filename=filename_of(file.path),
        format="kernelwatch",
        read_format=own.format,
        read_header=own.mapping and own.mapping.header,
        read_value=[f"{name}={unit}" for name, unit in value_columns(own.mapping).items()],
        replace=replace,
    )
    # The runs travel in place of the file, since they name no authors.
    reply = client.request(
        "POST",
        "/imports",
        file.content(),
        params=params,
        repeatable=True,
        timeout_s=_UPLOAD_TIMEOUT_S,
    )
    told = {
        name: getattr(own, name) for name in ("format", "left_out", "mapping", "used_saved_mapping")
    }
    report = read_reply(ImportReport, reply).model_copy(update=told)
    report.warnings += own.warnings
    return report


def store_all(client: Client, files: list[ReadFile], replace: int | None, *, as_json: bool) -> None:
    reports = []
    for file in files:
        if not as_json:
            print_contents(str(file.path), file.report)
        report = _store(client, file, replace)
        reports.append(report.model_dump_json())
        said = f"stored {plural(len(report.run_ids), 'run')}"
        said += f"; {report.already_stored:,} stored before" * (report.already_stored > 0)
        said += f"; replaced import {replace}" * (replace is not None)
        said += f"; to undo: kernelwatch imports undo {report.id}" * bool(report.run_ids)
        print(*remarks(report), said, sep="\n", file=sys.stderr if as_json else sys.stdout)
    if as_json:
        sys.stdout.buffer.write(f"[{','.join(reports)}]\n".encode())


def save_mapping(client: Client, project: str | None, file: ReadFile, *, as_json: bool) -> None:
    body = {"project": project, "mapping": file.require_mapping().model_dump()}
    saved = client.request("PUT", "/import-mappings", body).json()
    said = f"saved the mapping for this header in the project {printable(saved['project'])}"
    print(said, file=sys.stderr if as_json else sys.stdout)
