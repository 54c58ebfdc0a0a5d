"""The list of commands, and the one place where an error becomes an exit status."""

import sys

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.commands.compare import compare
from kernelwatch_cli.commands.doctor import doctor
from kernelwatch_cli.commands.import_files import import_files
from kernelwatch_cli.commands.serve import serve
from kernelwatch_cli.commands.worker import worker

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _kernelwatch() -> None:
    """Check, time and track GPU kernels beside cuBLAS."""


app.command()(compare)
app.command("import")(import_files)
app.command()(serve)
app.command()(worker)
app.command()(doctor)


def main() -> None:
    try:
        app()
    except KernelwatchError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
