"""`kernelwatch submit`: queue a job on the server, and perhaps wait for its results."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_cli.connection import Server, Token, connect
from kernelwatch_cli.gating import (
    Allow,
    FailOn,
    Markdown,
    Threshold,
    compare_variants,
    conclude,
    gate_of,
)
from kernelwatch_cli.targets import (
    Dtype,
    Kernels,
    Shapes,
    ShapeSet,
    Target,
    manifest_file,
    variant_of,
)
from kernelwatch_cli.terminal_text import printable

if TYPE_CHECKING:
    from kernelwatch.client import Client
    from kernelwatch.wire.jobs import Job

_INTERRUPTED = 130


def submit(
    target: Target,
    shapes: Shapes = None,
    shape_set: ShapeSet = None,
    dtype: Dtype = None,
    kernels: Kernels = None,
    testbeds: Annotated[
        list[str] | None,
        typer.Option("--testbed", help="A name, or a label such as arch=sm_87. Repeat for more."),
    ] = None,
    each: Annotated[
        bool, typer.Option("--each", help="Run on every matching testbed, not on any one.")
    ] = False,
    priority: Annotated[str, typer.Option(metavar="low|normal|high")] = "normal",
    project: Annotated[str, typer.Option(help="The project to keep it in.")] = DEFAULT_PROJECT,
    diagnose: Annotated[
        bool, typer.Option("--diagnose", help="Add a pass under Nsight Compute and the sanitizer.")
    ] = False,
    wait: Annotated[
        bool, typer.Option("--wait", help="Follow the job, and print its results.")
    ] = False,
    timeout: Annotated[
        float | None,
        typer.Option(min=0, metavar="SECONDS", help="Wait at most this long. The job goes on."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="REF",
            help="Time the merge base with this branch too, in turns on one GPU, and gate on that.",
            rich_help_panel="Gate",
        ),
    ] = None,
    threshold: Threshold = None,
    allow: Allow = None,
    fail_on: FailOn = None,
    markdown: Markdown = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the job, or a gate's comparison, as JSON.")
    ] = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Queue a job. With --wait, exits 1 if a kernel is wrong or fails, and 2 if the job does.

    With --against too, exits 1 if a kernel is slower or newly broken.
    """
    from kernelwatch.git import current_commit
    from kernelwatch_cli.job_progress import require_success
    from kernelwatch_cli.past_variants import merge_base_variant

    waits = wait or timeout is not None
    if (threshold or allow or fail_on or markdown) and not (against and waits):
        raise KernelwatchError("the gate's options need both --against and --wait")
    gate = gate_of(threshold, allow, fail_on)
    variant = variant_of(target, shapes=shapes, shape_set=shape_set, dtype=dtype, kernels=kernels)
    if manifest := manifest_file(target):
        variant.commit = current_commit(manifest.parent)
    base = merge_base_variant(target, against, variant) if against else None
    request = dict(variant) | {
        "project": project,
        "testbeds": testbeds or [],
        "placement": "each" if each else "any",
        "priority": priority,
        "diagnose": diagnose,
        "against": base,
    }
    with connect(server, token) as client:
        job = client.submit(request)
        print(f"Job {job.id}: {client.server}/jobs/{job.id}", file=sys.stderr)
        if waits and base and base.commit:
            require_success(_finished(client, job, timeout))
            comparison = compare_variants(client, job.id, gate)
            comparison.head = f"the working tree (job {job.id})"
            comparison.base = f"{base.commit.sha[:10]}, the merge base with {against}"
            conclude(comparison, as_json=as_json, markdown=markdown)
        elif waits:
            _conclude(client, _finished(client, job, timeout), as_json)
        elif as_json:
            print(job.model_dump_json(indent=2))
        else:
            print(printable(f"It is queued: {job.waiting_reason}."), file=sys.stderr)
            print(job.id)


def _finished(client: "Client", job: "Job", timeout_s: float | None) -> "Job":
    from kernelwatch_cli.job_progress import watch

    try:
        return watch(client, job.id, timeout_s)
    except KeyboardInterrupt:
        print(f"Job {job.id} goes on; its page can cancel it.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None


def _conclude(client: "Client", job: "Job", as_json: bool) -> None:
    from kernelwatch_cli.job_progress import require_success
    from kernelwatch_cli.tables import print_results

    results = client.results(job.id)
    if as_json:
        listed = [result.model_dump(mode="json") for result in results]
        print(json.dumps(job.model_dump(mode="json") | {"results": listed}, indent=2))
    else:
        for task in job.tasks:
            if own := [result for result in results if result.run_id == task.run_id]:
                print(printable(f"On {task.testbed}"), end="\n\n", flush=True)
                print_results(own)
    require_success(job)
    if any(result.status in ("incorrect", "error") for result in results):
        raise typer.Exit(1)
