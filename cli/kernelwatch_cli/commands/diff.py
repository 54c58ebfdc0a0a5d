"""`kernelwatch diff`: two results side by side."""

from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.options import (
    AsJson,
    Server,
    Token,
)


def diff(
    before: Annotated[
        str,
        typer.Argument(
            help="A result's id on the server, or FILE[:[OPERATION/]KERNEL[:NAME=VALUE,...]] for a "
            "file that `run --json` wrote."
        ),
    ],
    after: Annotated[str, typer.Argument(help="The other result, named the same way.")],
    sass: Annotated[
        bool, typer.Option("--sass", help="Add the instruction mix, and how the SASS differs.")
    ] = False,
    as_json: AsJson = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Set two results side by side: time, counters, resources, source and environment."""
    from kernelwatch.replies import read_reply
    from kernelwatch.wire.comparisons import SideBySide
    from kernelwatch_cli.side_by_side import from_files, print_side_by_side

    if before.isdecimal() != after.isdecimal():
        raise KernelwatchError("give two ids of results, or two files; `run --save` stores a run")
    if before.isdecimal():
        with kernelwatch.Client(server, token) as client:
            reply = client.request("GET", f"/results/{after}/beside/{before}")
        sides = read_reply(SideBySide, reply)
    else:
        sides = from_files(before, after)
    if as_json:
        print(sides.model_dump_json(indent=2))
    else:
        print_side_by_side(sides, sass)
