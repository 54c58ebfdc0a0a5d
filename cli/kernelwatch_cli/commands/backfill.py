"""`kernelwatch backfill`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kernelwatch
from kernelwatch.errors import InvalidInputError, KernelwatchError, RefusedError
from kernelwatch.git_history import commits_between, find_commit, split_range, with_branch
from kernelwatch.wire.requests import Variant
from kernelwatch.wire.results import FAILED
from kernelwatch.wire.runs import Commit
from kernelwatch_cli.options import (
    Each,
    HarnessFrom,
    Project,
    Server,
    Testbeds,
    Token,
    without_none,
)
from kernelwatch_cli.targets import Choice, Manifest
from kernelwatch_cli.terminal_text import describe_commit, plural, printable

if TYPE_CHECKING:
    from kernelwatch_cli.past_variants import PastVariants

_MAX_COMMITS = 1000


def _commits(folder: Path, span: str, every: int) -> list[Commit]:
    older, newer = split_range(span)
    shas = commits_between(folder, find_commit(folder, older), find_commit(folder, newer))
    shas = shas[::-every][::-1]  # The newest is always among them.
    if len(shas) > _MAX_COMMITS:
        raise KernelwatchError(
            f"{span} has {len(shas):,} commits to measure, and the limit is {_MAX_COMMITS:,}: "
            "thin them with --every, or give a shorter range"
        )
    return [with_branch(folder, find_commit(folder, sha), newer) for sha in shas]


def _variants(
    past: "PastVariants", commits: list[Commit], changed_only: bool
) -> Iterator[tuple[str, Variant]]:
    previous = None
    for commit in commits:
        label = printable(describe_commit(commit), 70)
        try:
            variant = past.at(commit)
        except InvalidInputError as error:
            print(f"{label}: left out: {printable(error.reason)}")
            continue
        if changed_only and previous == variant.code():
            continue
        previous = variant.code()
        yield label, variant


def _await(client: "kernelwatch.Client", jobs: dict[int, str]) -> int:
    """The exit status: 1 if a result is wrong or failing, else 2 if a job did not finish."""
    wrong = unfinished = False
    for job_id, label in jobs.items():
        job = client.wait(job_id)
        results = client.results(job_id)
        failing = sorted({r.kernel for r in results if r.status in FAILED})
        words = [f"{job.status}, {plural(len(results), 'result')}", job.error or ""]
        words.append(f"failing: {', '.join(failing)}" if failing else "")
        print(f"{label}: {printable('; '.join(filter(None, words)))}", flush=True)
        wrong, unfinished = wrong or bool(failing), unfinished or job.status != "succeeded"
    return 1 if wrong else 2 if unfinished else 0


def backfill(
    span: Annotated[str, typer.Argument(metavar="A..B", help="The commits after A, up to B.")],
    manifest: Manifest = ".",
    every: Annotated[int, typer.Option(min=1, metavar="N", help="Only every Nth commit.")] = 1,
    changed_only: Annotated[
        bool, typer.Option("--changed-only", help="Only commits that change the kernels' files.")
    ] = False,
    *,
    choice: Choice,
    testbeds: Testbeds = None,
    each: Each = False,
    project: Project = None,
    harness_from: HarnessFrom = None,
    wait: Annotated[bool, typer.Option("--wait", help="Wait until all are measured.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the commits only.")] = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Measure past commits, read from git. The working tree is left alone, and nothing alerts."""
    from kernelwatch_cli.past_variants import PastVariants

    past = PastVariants(manifest, choice, harness_from)
    variants = _variants(past, _commits(past.folder, span, every), changed_only)
    if dry_run:
        for label, _ in variants:
            print(label)
        return
    placed = without_none(project=project, testbeds=testbeds, placement="each" if each else "any")
    shared = {"priority": "low", "backfill": True, **placed}
    jobs: dict[int, str] = {}
    with kernelwatch.Client(server, token) as client:
        for label, variant in variants:
            try:
                job = client.submit({**vars(variant), **shared})
            except RefusedError as error:
                if error.status != 422:
                    raise
                print(f"{label}: left out: {printable(str(error))}")
                continue
            jobs[job.id] = label
            print(f"{label}: job {job.id}", flush=True)
        if not jobs:
            raise KernelwatchError(f"no commit of {span} could be measured")
        print(f"Queued {plural(len(jobs), 'job')}.", flush=True)
        if wait:
            raise typer.Exit(_await(client, jobs))
