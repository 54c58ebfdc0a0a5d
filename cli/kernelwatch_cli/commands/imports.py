"""`kernelwatch imports`"""

from itertools import islice
from typing import Annotated

import typer

import kernelwatch
from kernelwatch_cli.options import Project, Server, Token, without_none
from kernelwatch_cli.terminal_text import plural, printable

import_commands = typer.Typer(
    no_args_is_help=True, help="List and undo imports, and their mappings."
)

_IMPORTS_SHOWN = 50
_UNDO_TIMEOUT_S = 3600


@import_commands.command("list")
def list_imports(project: Project = None, server: Server = None, token: Token = None) -> None:
    """Show the newest imports."""
    from rich.console import Console
    from rich.table import Table

    table = Table("id", "when (UTC)", "file", "format", "project", "runs", "by", box=None)
    with kernelwatch.Client(server, token) as client:
        for each in islice(
            client.items("/imports", **without_none(project=project)), _IMPORTS_SHOWN
        ):
            when = each["created_at"][:16].replace("T", " ")
            runs = f"{each['run_count']:,}{', unfinished' * (not each['finished'])}"
            cells = (
                each["filename"],
                each["format"],
                each["project"] or "several",
                runs,
                each["author"],
            )
            table.add_row(str(each["id"]), when, *map(printable, cells))
    Console(markup=False, emoji=False, highlight=False).print(table)


@import_commands.command()
def undo(
    import_id: Annotated[int, typer.Argument(metavar="ID", help="As `imports list` shows it.")],
    server: Server = None,
    token: Token = None,
) -> None:
    """Delete the runs that an import added."""
    with kernelwatch.Client(server, token) as client:
        found = client.request("GET", f"/imports/{import_id}").json()
        client.request("DELETE", f"/imports/{import_id}", timeout_s=_UNDO_TIMEOUT_S)
    runs = plural(found["run_count"], "run")
    print(f"Undid the import of {printable(found['filename'])}: {runs} deleted.")


@import_commands.command()
def mappings(project: Project = None, server: Server = None, token: Token = None) -> None:
    """Show the saved mappings."""
    from kernelwatch.wire.mappings import TableMapping
    from kernelwatch_cli.import_report import print_mapping

    with kernelwatch.Client(server, token) as client:
        saved = list(client.items("/import-mappings", **without_none(project=project)))
    for each in saved:
        said = f"project {each['project']}, saved by {each['author']} on {each['saved_at'][:10]}"
        print(f"mapping {each['id']}: {printable(said)}")
        print_mapping(TableMapping.model_validate(each["mapping"]))
    if not saved:
        print("No mapping is saved. `kernelwatch import FILE --save-mapping` saves one.")


@import_commands.command()
def forget(
    mapping_id: Annotated[
        int, typer.Argument(metavar="ID", help="As `imports mappings` shows it.")
    ],
    server: Server = None,
    token: Token = None,
) -> None:
    """Delete a saved mapping. What was imported with it stays."""
    with kernelwatch.Client(server, token) as client:
        client.request("DELETE", f"/import-mappings/{mapping_id}")
    print(f"Forgot mapping {mapping_id}.")
