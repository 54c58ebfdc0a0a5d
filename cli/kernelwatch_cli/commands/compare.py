"""`kernelwatch compare`"""

from pathlib import Path
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.git import commit_at
from kernelwatch.git_history import branch_named
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.imports import ImportOptions
from kernelwatch_cli.gate import GateOptions, fetch_comparison, report_and_exit
from kernelwatch_cli.options import AsJson, Project, Server, Token
from kernelwatch_cli.result_files import (
    ColumnOptions,
    LocaleOptions,
    MappingFile,
    ValueOptions,
    import_options,
    load_mapping,
    read_pair,
)

_FILE_ENDINGS = (".json", ".csv", ".txt", ".log")
_SAME_COLUMN = "name one that both have with --value-column, or give both one heading"


def _is_file(name: str) -> bool:
    """A branch may share its name with a folder; a pipe from `<(...)` is a file."""
    path = Path(name)
    return name.lower().endswith(_FILE_ENDINGS) or (path.exists() and not path.is_dir())


def _compare_files(
    base: Path, head: Path, gate: Gate, options: ImportOptions, mapping: Path | None
) -> Comparison:
    from kernelwatch.comparison.gate import compare
    from kernelwatch.comparison.sides import side_of_runs
    from kernelwatch.comparison.unread_rows import doubts_about_unread
    from kernelwatch.comparison.value_columns import switched_columns, value_columns

    readings = read_pair(base, head, options, load_mapping(mapping))
    files = list(zip((base, head), readings, strict=True))
    before, after = (side_of_runs(str(path), reading.runs) for path, reading in files)
    unread = doubts_about_unread(before, after, readings[1].left_out, gate)
    switches = switched_columns(*(value_columns(reading.mapping) for reading in readings))
    said = {switch: switch.described(str(base), str(head)) for switch in switches}
    unlike = [f"{said[each]}: {_SAME_COLUMN}" for each in switches if not each.is_rewording]
    comparison = compare(before, after, gate, across_testbeds=True, known_doubts=[*unread, *unlike])
    # A comparison that fails lists no doubts.
    comparison.warnings += [
        said[each] for each in switches if each.is_rewording or not comparison.doubts
    ]
    comparison.warnings += [f"{path}: {text}" for path, file in files for text in file.warnings]
    return comparison


def _for_server(reference: str) -> str:
    """The server has no git, so `HEAD~1` and tags become hashes here."""
    if ":" in reference or reference.isdecimal():
        return reference
    here = Path.cwd()
    if reference != "HEAD" and (branch := branch_named(here, reference)):
        return f"branch:{branch}"
    commit = commit_at(here, reference)
    return f"commit:{commit.sha}" if commit else reference


def compare(
    base: Annotated[
        str, typer.Argument(help="A commit, branch, run id, testbed:NAME, job:ID or result file.")
    ],
    head: Annotated[str, typer.Argument(help="What is held against it, named the same way.")],
    project: Project = None,
    testbed: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this testbed's results.")
    ] = None,
    *,
    gating: GateOptions,
    as_json: AsJson = False,
    values: ValueOptions,
    columns: ColumnOptions,
    mapping: MappingFile = None,
    locale: LocaleOptions,
    server: Server = None,
    token: Token = None,
) -> None:
    """Compare two commits, branches, runs, testbeds or files.

    Exits 1 if HEAD is slower than BASE or newly broken, and 2 if it could not tell.
    """
    gate = gating.gate()
    if _is_file(base) and _is_file(head):
        options = import_options(values, columns, locale)
        comparison = _compare_files(Path(base), Path(head), gate, options, mapping)
    elif _is_file(base) or _is_file(head):
        file, other = (base, head) if _is_file(base) else (head, base)
        raise KernelwatchError(
            f"{file!r} is a file and {other!r} is not: give two files, or store the file with "
            f"`kernelwatch import` first (for a branch of that name, write branch:{file})"
        )
    else:
        with kernelwatch.Client(server, token) as client:
            comparison = fetch_comparison(
                client, _for_server(base), _for_server(head), gate, project=project, testbed=testbed
            )
    # Only a file tells comments apart: a commit is another at each push.
    report_and_exit(comparison, gating, as_json, project, testbed, _is_file(head) and head)
