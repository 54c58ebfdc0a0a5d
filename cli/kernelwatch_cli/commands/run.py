"""`kernelwatch run`: measure on this machine, with no server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.fitness import first_unfit
from kernelwatch.wire.requests import JobRequest
from kernelwatch_cli.command_target import (
    COMMAND,
    ProgramName,
    Range,
    Repeats,
    ResultsFile,
    Timeout,
)
from kernelwatch_cli.device_options import Cpu, Gpu, Python, Testbed, plain_name, python_command
from kernelwatch_cli.options import (
    AsJson,
    Diagnose,
    DiagnoseBudget,
    Metrics,
    NoSanitizer,
    Project,
    Server,
    Token,
    diagnosing,
    flag_errors,
    without_none,
)
from kernelwatch_cli.targets import (
    Dtype,
    Kernels,
    Shapes,
    ShapeSet,
    Solutions,
    Tags,
    Target,
    Tolerance,
    manifest_file,
    variant_of,
    variant_of_command,
)


def run(
    context: typer.Context,
    target: Target = ".",
    shapes: Shapes = None,
    shape_set: ShapeSet = None,
    dtype: Dtype = None,
    kernels: Kernels = None,
    tags: Tags = None,
    solutions: Solutions = None,
    tolerance: Tolerance = None,
    gpu: Gpu = None,
    cpu: Cpu = False,
    python: Python = None,
    metrics: Metrics = None,
    diagnose: Diagnose = False,
    no_sanitizer: NoSanitizer = False,
    diagnose_budget: DiagnoseBudget = None,
    as_json: AsJson = False,
    save: Annotated[bool, typer.Option("--save", help="Also post the run to the server.")] = False,
    project: Project = None,
    testbed: Testbed = None,
    server: Server = None,
    token: Token = None,
    name: ProgramName = None,
    results: ResultsFile = None,
    range_name: Range = None,
    repeats: Repeats = None,
    timeout: Timeout = None,
) -> None:
    """Check and time kernels on this machine, with no server.

    `run -- COMMAND` measures any program, and on a GPU each kernel that it launches.
    Exits 1 if a kernel or program is wrong or fails, and 2 if nothing could be measured or the GPU
    was unfit to measure on.
    """
    from kernelwatch_cli.local_run import measure_here
    from kernelwatch_cli.problem_target import problem_file
    from kernelwatch_cli.result_table import print_run
    from kernelwatch_worker.devices.discovery import choose_device

    keys = without_none(results=results, range=range_name, repeats=repeats, timeout_s=timeout)
    if COMMAND in context.meta:
        if target != "." or shape_set or dtype or kernels:
            raise KernelwatchError("a command takes no target, --shape-set, --dtype or --kernel")
        if tags or solutions or tolerance is not None:
            raise KernelwatchError("a command takes no --tag, --solution or --tolerance")
        variant, folder = variant_of_command(context.meta[COMMAND], name, shapes, **keys), Path()
    elif keys or name is not None:
        raise KernelwatchError(
            "--name, --results, --range, --repeats and --timeout need a command after --; "
            "in a manifest they are keys of its [[program]]"
        )
    else:
        variant = variant_of(
            target,
            shapes=shapes,
            shape_set=shape_set,
            dtype=dtype,
            kernels=kernels,
            in_place=True,
            tags=tags,
            solutions=solutions,
            tolerance=tolerance,
        )
        folder = Path() if problem_file(target) else (manifest_file(target) or Path()).parent
    with flag_errors():
        request = JobRequest.model_validate(
            dict(variant)
            | without_none(project=project, metrics=metrics)
            | diagnosing(diagnose, no_sanitizer, diagnose_budget)
        )
    if save:
        # Fails now if there is no server to find, and not after minutes of measuring.
        kernelwatch.Client(server, token).close()
    outcome = measure_here(
        request,
        choose_device(gpu, cpu),
        None if testbed is None else plain_name("--testbed", testbed),
        [] if python is None else python_command(python),
        folder.absolute(),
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
    if reason := first_unfit(outcome.run.results):
        raise KernelwatchError(reason)
