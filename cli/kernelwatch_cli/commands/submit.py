"""`kernelwatch submit`: queue a job on the server, and perhaps wait for its results."""

import json
import sys
from typing import Annotated

import typer

import kernelwatch
from kernelwatch.errors import KernelwatchError
from kernelwatch.git_history import merge_base
from kernelwatch.wire.requests import JobRequest
from kernelwatch_cli.exit_status import exit_unless_sound
from kernelwatch_cli.gate import GateOptions, compare_variants, report_and_exit
from kernelwatch_cli.options import (
    AsJson,
    Each,
    Extras,
    HarnessFrom,
    Project,
    Server,
    Testbeds,
    Token,
    flag_errors,
    without_none,
)
from kernelwatch_cli.targets import Choice, Target, variant_of
from kernelwatch_cli.terminal_text import printable

_INTERRUPTED = 130


def submit(
    target: Target = ".",
    *,
    choice: Choice,
    testbeds: Testbeds = None,
    each: Each = False,
    priority: Annotated[
        str, typer.Option(metavar="low|normal|high", help="Its place in the queue.")
    ] = "normal",
    project: Project = None,
    extras: Extras,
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
            help="Gate against the merge base with this branch, timed in turns on one GPU.",
            rich_help_panel="Gate",
        ),
    ] = None,
    gating: GateOptions,
    harness_from: HarnessFrom = None,
    as_json: AsJson = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Queue a job on the server.

    With --wait, exits 1 if a kernel is wrong or fails, and 2 if the job does.
    With --against, which always waits, exits 1 if a kernel is slower or newly broken.
    """
    from kernelwatch_cli.job_progress import require_success
    from kernelwatch_cli.past_variants import PastVariants

    if (gating.threshold or gating.allow or gating.fail_on or gating.markdown) and not against:
        raise KernelwatchError("--threshold, --allow, --fail-on and --markdown need --against")
    if (gating.comment or harness_from) and not against:
        raise KernelwatchError("--comment and --harness-from need --against")
    if against == "":
        raise KernelwatchError("--against is empty: name a branch or a commit")
    gate = gating.gate()
    if against:
        past = PastVariants(target, choice, harness_from)
        variant, base = past.current, past.at(merge_base(past.folder, against))
    else:
        variant, base = variant_of(target, choice), None
    options = without_none(
        project=project,
        testbeds=testbeds,
        placement="each" if each else "any",
        priority=priority,
        against=base,
    )
    with flag_errors():
        request = JobRequest.model_validate(dict(variant) | options | extras.of_request())
    with kernelwatch.Client(server, token) as client:
        job = client.submit(request)
        print(f"Job {job.id}: {client.server}/jobs/{job.id}", file=sys.stderr)
        if base and base.commit:
            require_success(_finished(client, job, timeout))
            comparison = compare_variants(client, job.id, gate)
            comparison.head = f"the working tree (job {job.id})"
            comparison.base = f"{base.commit.sha[:10]}, the merge base with {against}"
            report_and_exit(comparison, gating, as_json, target, project, testbeds, choice)
        elif wait or timeout is not None:
            _report_and_exit(client, _finished(client, job, timeout), as_json)
        elif as_json:
            print(job.model_dump_json(indent=2))
        else:
            print(printable(f"Queued: {job.waiting_reason}."), file=sys.stderr)
            print(job.id)


def _finished(
    client: "kernelwatch.Client", job: "kernelwatch.Job", timeout_s: float | None
) -> "kernelwatch.Job":
    from kernelwatch_cli.job_progress import watch

    try:
        return watch(client, job.id, timeout_s)
    except KeyboardInterrupt:
        print(f"Job {job.id} goes on; `kernelwatch cancel {job.id}` stops it.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None


def _report_and_exit(client: "kernelwatch.Client", job: "kernelwatch.Job", as_json: bool) -> None:
    from kernelwatch_cli.job_progress import require_success
    from kernelwatch_cli.result_table import print_results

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
    exit_unless_sound(results)
