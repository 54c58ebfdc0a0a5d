"""`kernelwatch import`"""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kernelwatch
from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.options import (
    Project,
    Server,
    Token,
)
from kernelwatch_cli.result_files import (
    DateOrder,
    Decimal,
    Direction,
    ParamColumns,
    Unit,
    filename_of,
    import_options,
    read_result_file,
)

if TYPE_CHECKING:
    from kernelwatch.client import Client
    from kernelwatch.wire.imports import ImportReport, Reading
    from kernelwatch.wire.runs import Commit, Run

_UPLOAD_TIMEOUT_S = 3600


def _commit(revision: str) -> "Commit":
    """With all that git knows of it. A hash of some other repository is taken as it is."""
    from kernelwatch.git import commit_at, current_commit
    from kernelwatch.git_history import with_branch
    from kernelwatch.wire.runs import Commit

    here = Path.cwd()
    if revision == "HEAD" and (current := current_commit(here)):
        return current
    if commit := commit_at(here, revision):
        return with_branch(here, commit, revision)
    if not re.fullmatch(r"[0-9a-fA-F]{4,64}", revision):
        raise InvalidInputError("--commit", f"{revision!r} is neither a hash nor known to git here")
    return Commit(sha=revision.lower())


def _as_json(runs: "list[Run]", *, brief: bool) -> bytes:
    from pydantic import TypeAdapter

    from kernelwatch.wire.runs import Run

    return TypeAdapter(list[Run]).dump_json(runs, exclude_defaults=brief)


def _store(client: "Client", path: Path, reading: "Reading") -> "ImportReport":
    from kernelwatch.replies import read_reply
    from kernelwatch.wire.imports import ImportReport

    # The runs travel in place of the file: they are smaller, and name no authors.
    reply = client.request(
        "POST",
        "/imports",
        _as_json(reading.runs, brief=True),
        params={"filename": filename_of(path)},
        repeatable=True,
        timeout_s=_UPLOAD_TIMEOUT_S,
    )
    told = {"format": reading.format, "left_out": reading.left_out}
    report = read_reply(ImportReport, reply).model_copy(update=told)
    report.warnings += reading.warnings
    return report


def import_files(
    files: Annotated[list[Path], typer.Argument(help="Result files, or - for standard input.")],
    unit: Unit = None,
    direction: Direction = None,
    testbed: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Where they were measured. By default, the GPU a file names."
        ),
    ] = None,
    project: Project = None,
    commit: Annotated[
        str | None,
        typer.Option(metavar="REV", help="The commit measured, as HEAD, if a file names none."),
    ] = None,
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="The branch of the commits.")
    ] = None,
    date: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="When they were measured, if a file does not say."),
    ] = None,
    operation: Annotated[
        str | None, typer.Option(metavar="NAME", help="The operation of every result.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="A param to add to every result. Repeatable."),
    ] = None,
    param_columns: ParamColumns = None,
    decimal: Decimal = None,
    date_order: DateOrder = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be stored. Needs no server.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON: with --dry-run, the array of runs.")
    ] = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Bring in the results that other tools wrote. The format is recognised by content."""
    from kernelwatch.formats.dates import read_date
    from kernelwatch_cli.import_report import print_contents, print_values, remarks
    from kernelwatch_cli.terminal_text import plural

    measured = _commit(commit) if commit else None
    options = import_options(
        unit=unit,
        direction=direction,
        testbed=testbed,
        project=project,
        commit=measured and measured.sha,
        branch=branch,
        operation=operation,
        param=param,
        param_column=param_columns,
        decimal=decimal,
        date_order=date_order,
    )
    options.date = read_date(date, "--date", options.date_order) if date else None
    # Every file is read before any is stored.
    readings = [(path, read_result_file(path, options)) for path in files]
    runs = [run for _, reading in readings for run in reading.runs]
    for run in runs:
        if measured and run.commit and run.commit.sha == measured.sha:
            known = {
                "branch": branch or measured.branch or run.commit.branch,
                "dirty": measured.dirty or run.commit.dirty,
            }
            run.commit = measured.model_copy(update=known)
    notes = sys.stderr if as_json else sys.stdout
    if dry_run:
        for path, reading in readings:
            if not as_json:
                print_contents(str(path), reading)
                print_values(reading)
            for remark in remarks(reading):
                print(remark, file=notes)
        if as_json:
            sys.stdout.buffer.write(_as_json(runs, brief=False) + b"\n")
        return
    for path, reading in readings:
        if reading.needs_testbed:
            raise InvalidInputError(str(path), "the file names no GPU: give --testbed NAME")
    reports = []
    with kernelwatch.Client(server, token) as client:
        for path, reading in readings:
            if not as_json:
                print_contents(str(path), reading)
            report = _store(client, path, reading)
            reports.append(report.model_dump_json())
            seen = f"; {report.already_stored:,} stored before" if report.already_stored else ""
            stored = f"stored {plural(len(report.run_ids), 'run')}{seen}"
            print(*remarks(report), stored, sep="\n", file=notes)
    if as_json:
        sys.stdout.buffer.write(f"[{','.join(reports)}]\n".encode())
