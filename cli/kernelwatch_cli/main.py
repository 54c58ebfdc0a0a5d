"""The list of commands, and the one place where an error becomes an exit status."""

import io
import sys
import traceback
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.command_target import TakesCommand
from kernelwatch_cli.commands.backfill import backfill
from kernelwatch_cli.commands.bisect import bisect
from kernelwatch_cli.commands.cancel import cancel
from kernelwatch_cli.commands.catalogue import catalogue
from kernelwatch_cli.commands.check import check
from kernelwatch_cli.commands.compare import compare
from kernelwatch_cli.commands.demo import demo
from kernelwatch_cli.commands.diff import diff
from kernelwatch_cli.commands.doctor import doctor
from kernelwatch_cli.commands.export import export
from kernelwatch_cli.commands.follow import follow, unfollow
from kernelwatch_cli.commands.import_files import import_files
from kernelwatch_cli.commands.imports import import_commands
from kernelwatch_cli.commands.init import init
from kernelwatch_cli.commands.prune import prune
from kernelwatch_cli.commands.rename import rename
from kernelwatch_cli.commands.report import report
from kernelwatch_cli.commands.restore import restore
from kernelwatch_cli.commands.run import run
from kernelwatch_cli.commands.serve import serve
from kernelwatch_cli.commands.submit import submit
from kernelwatch_cli.commands.token import token_commands
from kernelwatch_cli.commands.worker import worker
from kernelwatch_cli.option_groups import with_groups_spread

_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Start": [serve, demo, doctor],
    "Measure": [run, submit, cancel, init, check, catalogue],
    "Compare": [compare, diff, bisect],
    "History": [follow, unfollow, report, backfill, import_files, rename],
    "Operate": [worker, export, restore, prune],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for panel, commands in _COMMANDS.items():
    for command in commands:
        name = command.__name__.removesuffix("_files")
        parser = TakesCommand if command is run else None
        app.command(name, cls=parser, rich_help_panel=panel)(with_groups_spread(command))
app.add_typer(import_commands, name="imports", rich_help_panel="History")
app.add_typer(token_commands, name="token", rich_help_panel="Operate")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"kernelwatch {version('kernelwatch')}")
        raise typer.Exit


@app.callback()
def _kernelwatch(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Check, time and track GPU kernels beside cuBLAS."""


def main() -> None:
    # Status 1 means a regression or a wrong kernel, so nothing else may end in it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except KernelwatchError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        sys.exit(2)
