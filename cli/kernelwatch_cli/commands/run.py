"""`kernelwatch run`: measure on this machine, with no server."""

import sys
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.requests import JobRequest
from kernelwatch_cli.device_options import Cpu, Gpu, Python, Testbed, plain_name, python_command
from kernelwatch_cli.options import (
    AsJson,
    Diagnose,
    Project,
    Server,
    Token,
    flag_errors,
    without_none,
)
from kernelwatch_cli.targets import (
    Dtype,
    Kernels,
    Shapes,
    ShapeSet,
    Target,
    variant_of,
)


def run(
    target: Target = ".",
    shapes: Shapes = None,
    shape_set: ShapeSet = None,
    dtype: Dtype = None,
    kernels: Kernels = None,
    gpu: Gpu = None,
    cpu: Cpu = False,
    python: Python = None,
    diagnose: Diagnose = False,
    as_json: AsJson = False,
    save: Annotated[bool, typer.Option("--save", help="Also post the run to the server.")] = False,
    project: Project = None,
    testbed: Testbed = None,
    server: Server = None,
    token: Token = None,
) -> None:
    """Check and time kernels on this machine, with no server.

    Exits 1 if a kernel is wrong or fails, and 2 if nothing could be measured.
    """
    from kernelwatch_cli.local_run import measure_here
    from kernelwatch_cli.result_table import print_run
    from kernelwatch_worker.devices.discovery import choose_device

    variant = variant_of(target, shapes=shapes, shape_set=shape_set, dtype=dtype, kernels=kernels)
    with flag_errors():
        request = JobRequest.model_validate(
            dict(variant) | without_none(project=project, diagnose=diagnose)
        )
    if save:
        # Fails now if there is no server to find, and not after minutes of measuring.
        kernelwatch.Client(server, token).close()
    outcome = measure_here(
        request,
        choose_device(gpu, cpu),
        None if testbed is None else plain_name("--testbed", testbed),
        [] if python is None else python_command(python),
    )
    if as_json:
        print(outcome.run.model_dump_json(indent=2))
    elif outcome.run.results:
        print_run(outcome.run)
    if save and outcome.run.results:
        with kernelwatch.Client(server, token) as client:
            print(f"Saved as run {client.post_run(outcome.run)}.", file=sys.stderr)
    if outcome.error:
        raise KernelwatchError(outcome.error)
    if any(result.status in ("incorrect", "error") for result in outcome.run.results):
        raise typer.Exit(1)
