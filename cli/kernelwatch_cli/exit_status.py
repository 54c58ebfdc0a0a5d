"""What a command's exit status says of the results that it measured."""

from collections.abc import Sequence

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.results import FAILED, Result


def exit_unless_sound(results: Sequence[Result]) -> None:
    if any(result.status in FAILED for result in results):
        raise typer.Exit(1)
    # A baseline that ran says nothing of the user's own kernels.
    wanted = [result for result in results if not result.builtin] or results
    if wanted and all(result.status == "skipped" for result in wanted):
        why = f": {wanted[0].message}" if wanted[0].message else ""
        raise KernelwatchError(f"nothing was measured, since every case was skipped{why}")
