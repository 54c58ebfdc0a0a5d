"""`kernelwatch run`: measure on this machine, with no server."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.fitness import first_unfit
from kernelwatch.wire.requests import JobRequest
from kernelwatch_cli.command_target import COMMAND, ProgramOptions
from kernelwatch_cli.device_options import Cpu, Gpu, Python, Testbed, plain_name, python_command
from kernelwatch_cli.exit_status import exit_unless_sound
from kernelwatch_cli.options import (
    AsJson,
    Extras,
    Project,
    Server,
    Token,
    flag_errors,
    without_none,
)
from kernelwatch_cli.targets import Choice, Target, manifest_file, variant_of, variant_of_command

_NEW_HISTORY = (
    "It begins a new history, so there is nothing to hold it against. "
    "With --name, a history goes on when the script's name or its arguments change."
)


def _begins_history(client: "kernelwatch.Client", run_id: int) -> bool:
    first = next(client.items(f"/runs/{run_id}/results", samples=False))
    return client.history(first["series_id"], max_points=10).result_ids == [first["id"]]


def run(
    context: typer.Context,
    target: Target = ".",
    *,
    choice: Choice,
    gpu: Gpu = None,
    cpu: Cpu = False,
    python: Python = None,
    extras: Extras,
    as_json: AsJson = False,
    save: Annotated[bool, typer.Option("--save", help="Also post the run to the server.")] = False,
    project: Project = None,
    testbed: Testbed = None,
    server: Server = None,
    token: Token = None,
    program: ProgramOptions,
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

    if COMMAND in context.meta:
        if target != "." or choice.shape_set or choice.dtype or choice.kernels:
            raise KernelwatchError("a command takes no target, --shape-set, --dtype or --kernel")
        if choice.tags or choice.solutions or choice.tolerance is not None:
            raise KernelwatchError("a command takes no --tag, --solution or --tolerance")
        variant, folder = variant_of_command(context.meta[COMMAND], choice, program), Path()
    elif program != ProgramOptions():
        raise KernelwatchError(
            "--name, --results, --range, --repeats and --timeout need a command after --; "
            "in a manifest they are keys of its [[program]]"
        )
    else:
        variant = variant_of(target, choice, in_place=True)
        folder = Path() if problem_file(target) else (manifest_file(target) or Path()).parent
    with flag_errors():
        request = JobRequest.model_validate(
            dict(variant) | without_none(project=project) | extras.of_request()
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
            run_id = client.post_run(outcome.run)
            print(f"Saved as run {run_id}.", file=sys.stderr)
            if COMMAND in context.meta and _begins_history(client, run_id):
                print(_NEW_HISTORY, file=sys.stderr)
    if outcome.error:
        raise KernelwatchError(outcome.error)
    exit_unless_sound(outcome.run.results)
    if reason := first_unfit(outcome.run.results):
        raise KernelwatchError(reason)
