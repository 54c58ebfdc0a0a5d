"""`kernelwatch rename`"""

from typing import Annotated

import typer

import kernelwatch
from kernelwatch_cli.options import (
    Project,
    Server,
    Token,
    without_none,
)


def rename(
    kernel: Annotated[str, typer.Argument(help="The name that its results have had.")],
    to: Annotated[str, typer.Argument(help="Its new name.")],
    operation: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only in this operation.")
    ] = None,
    project: Project = None,
    server: Server = None,
    token: Token = None,
) -> None:
    """Carry a kernel's history over to its new name."""
    body = without_none(project=project, operation=operation, kernel=kernel, to=to)
    with kernelwatch.Client(server, token) as client:
        renamed = client.request("POST", "/kernels/rename", body).json()["series_ids"]
    print(f"Renamed {len(renamed):,} series.")
