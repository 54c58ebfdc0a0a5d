"""The options of every command that talks to a server."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kernelwatch.client import Client

Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        envvar="KERNELWATCH_SERVER",
        metavar="URL",
        help="The server's address. By default, the one that you run on this machine.",
    ),
]
Token = Annotated[
    str | None,
    typer.Option(
        "--token",
        envvar="KERNELWATCH_TOKEN",
        metavar="TOKEN",
        help="An access token. Your own server on this machine needs none.",
    ),
]


def connect(server: str | None, token: str | None) -> "Client":
    """Imports the client only now, so that `--help` does not wait for an HTTP library."""
    from kernelwatch.client import Client

    return Client(server, token)
