"""`kernelwatch check`: validate a manifest with no GPU."""

from typing import Annotated

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.targets import Manifest, manifest_file, variant_of


def check(
    manifest: Manifest = ".",
    compile_too: Annotated[
        bool, typer.Option("--compile", help="Also compile, and check `args` against the code.")
    ] = False,
    sm: Annotated[
        int, typer.Option(min=50, metavar="N", help="The compute capability; 90 is an H100's.")
    ] = 90,
) -> None:
    """Validate a manifest for every shape that it declares. Needs no GPU."""
    from kernelwatch_cli.manifest_report import report_on
    from kernelwatch_cli.problem_target import problem_file

    if not problem_file(manifest) and manifest_file(manifest) is None:
        raise InvalidInputError("", f"{manifest} is built in; for a folder, write ./{manifest}")
    if not report_on(variant_of(manifest), sm, compile_too):
        raise typer.Exit(1)
