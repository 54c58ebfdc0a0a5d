"""The list of commands, and the one place where an error becomes an exit status."""

import io
import sys
import traceback

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.commands.backfill import backfill
from kernelwatch_cli.commands.bisect import bisect
from kernelwatch_cli.commands.catalogue import catalogue
from kernelwatch_cli.commands.check import check
from kernelwatch_cli.commands.compare import compare
from kernelwatch_cli.commands.demo import demo
from kernelwatch_cli.commands.diff import diff
from kernelwatch_cli.commands.doctor import doctor
from kernelwatch_cli.commands.export import export
from kernelwatch_cli.commands.import_files import import_files
from kernelwatch_cli.commands.init import init
from kernelwatch_cli.commands.prune import prune
from kernelwatch_cli.commands.rename import rename
from kernelwatch_cli.commands.restore import restore
from kernelwatch_cli.commands.run import run
from kernelwatch_cli.commands.serve import serve
from kernelwatch_cli.commands.submit import submit
from kernelwatch_cli.commands.token import token_commands
from kernelwatch_cli.commands.worker import worker

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _kernelwatch() -> None:
    """Check, time and track GPU kernels beside cuBLAS."""


app.command()(compare)
app.command()(diff)
app.command()(backfill)
app.command()(bisect)
app.command("import")(import_files)
app.command()(serve)
app.command()(worker)
app.command()(run)
app.command()(submit)
app.command()(init)
app.command()(check)
app.command()(catalogue)
app.command()(doctor)
app.command()(demo)
app.command()(rename)
app.command()(export)
app.command()(restore)
app.command()(prune)
app.add_typer(token_commands, name="token")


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
