"""`kernelwatch doctor`"""

from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.device_options import Cpu
from kernelwatch_cli.options import Server, Token

_COLOURS = {"ok": "green", "absent": "yellow", "BROKEN": "bold red"}


def doctor(
    cpu: Cpu = False,
    server: Server = None,
    token: Token = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write a file to attach to a bug report."),
    ] = None,
) -> None:
    """Test this machine, and say how to mend what is missing. Exits 1 if something is broken."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from kernelwatch_cli.doctor.machine import check_machine
    from kernelwatch_cli.doctor.report import report_text
    from kernelwatch_cli.doctor.services import check_services

    checks = [*check_machine(cpu), *check_services(server, token)]
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for check in checks:
        verdict = Text(check.verdict, _COLOURS[check.verdict])
        table.add_row(verdict, Text(check.subject), Text(check.detail))
    Console().print(table)
    if report:
        try:
            report.write_text(report_text(checks), "utf-8")
        except OSError as error:
            raise KernelwatchError(f"cannot write {report}: {error.strerror}") from None
        print(f"Wrote {report}. It has paths and server addresses, but no token or password.")
    raise typer.Exit(any(check.verdict == "BROKEN" for check in checks))
