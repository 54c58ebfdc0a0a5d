"""`kernelwatch import`"""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kernelwatch
from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.options import Project, Server, Token
from kernelwatch_cli.result_files import (
    ColumnOptions,
    LocaleOptions,
    MappingFile,
    ValueOptions,
    import_options,
    load_mapping,
)

if TYPE_CHECKING:
    from kernelwatch.wire.runs import Commit, Run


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


def _at_commit(run: "Run", measured: "Commit | None", branch: str | None) -> "Run":
    if measured and run.commit and run.commit.sha == measured.sha:
        known = {
            "branch": branch or measured.branch or run.commit.branch,
            "dirty": measured.dirty or run.commit.dirty,
        }
        run.commit = measured.model_copy(update=known)
    return run


def import_files(
    files: Annotated[list[Path], typer.Argument(help="Result files, or - for standard input.")],
    *,
    values: ValueOptions,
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
    columns: ColumnOptions,
    locale: LocaleOptions,
    mapping: MappingFile = None,
    write_mapping: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write how the columns were read, for --mapping."),
    ] = None,
    save_mapping: Annotated[
        bool,
        typer.Option("--save-mapping", help="Read the project's next such file in the same way."),
    ] = False,
    replace: Annotated[
        int | None,
        typer.Option(metavar="ID", help="An earlier import that this file corrects. It is undone."),
    ] = None,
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
    from kernelwatch.formats.mapping.saved import require_used, write_mapping_file
    from kernelwatch_cli import importing

    if len(files) > 1 and (replace or write_mapping):
        raise InvalidInputError("--replace" if replace else "--write-mapping", "takes one file")
    if dry_run and save_mapping:
        raise InvalidInputError("--save-mapping", "stores something, which --dry-run does not")
    measured = _commit(commit) if commit else None
    options = import_options(
        values,
        columns,
        locale,
        testbed=testbed,
        project=project,
        commit=measured and measured.sha,
        branch=branch,
        operation=operation,
        param=param,
    )
    options.date = read_date(date, "--date", options.date_order) if date else None
    named = load_mapping(mapping)
    with ExitStack() as stack:
        saved, stored = (
            (named, [])
            if named
            else importing.mappings_and_series(server, token, project, needed=not dry_run)
        )
        # Every file is read before any is stored.
        read = []
        for path in files:
            file = stack.enter_context(importing.ReadFile(path))
            file.read(
                options,
                saved,
                stored,
                lambda run: _at_commit(run, measured, branch),
                as_json=as_json,
            )
            require_used(named, file.report, str(path))
            if save_mapping or write_mapping:
                file.require_mapping()
            read.append(file)
        if write_mapping:
            write_mapping_file(write_mapping, read[0].require_mapping())
        if dry_run:
            importing.print_dry_run(read, as_json=as_json)
            return
        for file in read:
            if file.report.needs_testbed:
                raise InvalidInputError(
                    str(file.path), "the file names no GPU: give --testbed NAME"
                )
        client = stack.enter_context(kernelwatch.Client(server, token))
        importing.store_all(client, read, replace, as_json=as_json)
        for file in read if save_mapping else ():
            importing.save_mapping(client, project, file, as_json=as_json)
