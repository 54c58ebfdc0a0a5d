"""`kernelwatch doctor`"""

import typer

from kernelwatch_cli.device_options import Cpu
from kernelwatch_cli.options import Server, Token

_COLOURS = {"ok": "green", "absent": "yellow", "BROKEN": "bold red"}


def doctor(
    cpu: Cpu = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Test this machine, and say how to mend what is missing. Exits 1 if something is broken."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from kernelwatch_cli.doctor.machine import check_machine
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
    raise typer.Exit(any(check.verdict == "BROKEN" for check in checks))
