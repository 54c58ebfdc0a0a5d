"""`kernelwatch token`"""

import sys
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import local_address, local_admin_token
from kernelwatch.wire.tokens import Role
from kernelwatch_cli.options import Server, Token
from kernelwatch_cli.terminal_text import printable

token_commands = typer.Typer(no_args_is_help=True, help="Make, list and revoke access tokens.")

Name = Annotated[str, typer.Argument(help="Who or what holds the token, as ci or jetson-2.")]


@token_commands.command()
def create(
    name: Name,
    role: Annotated[Role, typer.Option(help="What it may do.")],
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="Limit it to this project.")
    ] = None,
    compare_only: Annotated[
        bool, typer.Option("--compare-only", help="It can write no history: for pull requests.")
    ] = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Make a token, and print it on standard output."""
    body = {"name": name, "role": role, "project": project, "compare_only": compare_only}
    with kernelwatch.Client(server, token) as client:
        print(client.request("POST", "/tokens", body).json()["token"])
    print("Keep it now: the server stores only its hash.", file=sys.stderr)


@token_commands.command("list")
def list_tokens(server: Server = None, token: Token = None) -> None:
    """Show each token's role, limits and last use."""
    from rich.console import Console
    from rich.table import Table

    table = Table("name", "role", "project", "created", "last used", "revoked", box=None)
    with kernelwatch.Client(server, token) as client:
        for each in client.items("/tokens"):
            role = each["role"] + ", compare only" * each["compare_only"]
            days = [(each[key] or "")[:10] for key in ("created_at", "last_used_at", "revoked_at")]
            table.add_row(printable(each["name"]), role, printable(each["project"] or "all"), *days)
    Console(markup=False, emoji=False, highlight=False).print(table)


@token_commands.command()
def revoke(name: Name, server: Server = None, token: Token = None) -> None:
    """Stop a token from working, at once and for good."""
    with kernelwatch.Client(server, token) as client:
        live = {
            each["name"]: each["id"] for each in client.items("/tokens") if not each["revoked_at"]
        }
        if name not in live:
            raise KernelwatchError(
                f"no working token is called {name!r}; see `kernelwatch token list`"
            )
        client.request("DELETE", f"/tokens/{live[name]}")
    print(f"Revoked {printable(name)}.")


@token_commands.command()
def show() -> None:
    """Print the admin token of the server on this machine."""
    print(_admin_token())


@token_commands.command()
def link(server: Server = None) -> None:
    """Print a link that signs a browser in as the admin. It works for an hour."""
    from kernelwatch_app.access import sign_in_link
    from kernelwatch_app.foundation.settings import load_settings

    address = server or load_settings().public_url or local_address()
    if address is None:
        raise KernelwatchError("no server is running here; give its address with --server")
    print(sign_in_link(_admin_token(), address.rstrip("/")))


def _admin_token() -> str:
    if token := local_admin_token():
        return token
    raise KernelwatchError(
        "there is no admin token here: run this on the server's machine, with its KERNELWATCH_DATA"
    )
