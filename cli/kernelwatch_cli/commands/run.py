"""`kernelwatch run`: measure on this machine, with no server."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_cli.connection import Server, Token, connect
from kernelwatch_cli.targets import (
    Dtype,
    Kernels,
    Shapes,
    ShapeSet,
    Target,
    manifest_file,
    variant_of,
)


def run(
    target: Target,
    shapes: Shapes = None,
    shape_set: ShapeSet = None,
    dtype: Dtype = None,
    kernels: Kernels = None,
    gpu: Annotated[
        int | None, typer.Option(help="The GPU's number. By default, the first.")
    ] = None,
    cpu: Annotated[bool, typer.Option("--cpu", help="Use the CPU, even beside a GPU.")] = False,
    python: Annotated[
        str | None,
        typer.Option(help="The interpreter for Python kernels, such as your own venv's."),
    ] = None,
    diagnose: Annotated[
        bool, typer.Option("--diagnose", help="Add a pass under Nsight Compute and the sanitizer.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON.")] = False,
    save: Annotated[bool, typer.Option("--save", help="Also post the run to the server.")] = False,
    project: Annotated[str, typer.Option(help="The project to save it in.")] = DEFAULT_PROJECT,
    testbed: Annotated[str | None, typer.Option(help="The testbed to save it under.")] = None,
    server: Server = None,
    token: Token = None,
) -> None:
    """Check and time kernels here, with no server. Exits 1 if one is wrong or fails."""
    from kernelwatch.git import current_commit
    from kernelwatch_cli.local_run import measure_here
    from kernelwatch_cli.tables import print_run
    from kernelwatch_worker.devices.discovery import choose_device

    variant = variant_of(target, shapes=shapes, shape_set=shape_set, dtype=dtype, kernels=kernels)
    if manifest := manifest_file(target):
        variant.commit = current_commit(Path(manifest).parent)
    request = JobRequest(**dict(variant), project=project, diagnose=diagnose)
    outcome = measure_here(request, choose_device(gpu, cpu), testbed, shlex.split(python or ""))
    if as_json:
        print(outcome.run.model_dump_json(indent=2))
    elif outcome.run.results:
        print_run(outcome.run)
    if save and outcome.run.results:
        with connect(server, token) as client:
            print(f"Saved as run {client.post_run(outcome.run)}.", file=sys.stderr)
    if outcome.error:
        raise KernelwatchError(outcome.error)
    if any(result.status in ("incorrect", "error") for result in outcome.run.results):
        raise typer.Exit(1)
