"""`kernelwatch rename`"""

from typing import Annotated

import typer

from kernelwatch_cli.connection import Server, Token, connect


def rename(
    kernel: Annotated[str, typer.Argument(help="The name that its results have had.")],
    to: Annotated[str, typer.Argument(help="Its new name.")],
    operation: Annotated[str | None, typer.Option(help="Only in this operation.")] = None,
    project: Annotated[str, typer.Option(help="The project that has it.")] = "default",
    server: Server = None,
    token: Token = None,
) -> None:
    """Keep a renamed kernel's history, and join it with any begun under the new name."""
    body = {"project": project, "operation": operation, "kernel": kernel, "to": to}
    with connect(server, token) as client:
        renamed = client.request("POST", "/kernels/rename", body).json()["series_ids"]
    print(f"Renamed {len(renamed):,} series.")
