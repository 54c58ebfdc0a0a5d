"""Kernelwatch's own JSON: a run as `run --json` prints it, or several, in an array or by lines."""

from collections.abc import Iterable, Iterator
from typing import Any

from kernelwatch.formats.param_text import Spellings
from kernelwatch.formats.pooling import given_params
from kernelwatch.formats.runs import UNNAMED_TESTBED, checked_sha
from kernelwatch.formats.source import Source
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.params import Params
from kernelwatch.wire.runs import Commit, Run


def _run(content: dict[str, Any], options: ImportOptions, given: Params) -> Run:
    run = Run.model_validate({"testbed": UNNAMED_TESTBED, **content})
    run.testbed = options.testbed or run.testbed
    run.project = options.project or run.project
    run.started_at = run.started_at or options.date
    if run.commit is None and options.commit:
        run.commit = Commit(sha=options.commit)
    if run.commit:
        checked_sha(run.commit.sha, "commit.sha")
        run.commit.branch = options.branch or run.commit.branch
    for result in run.results:
        result.operation = options.operation or result.operation
        result.params = result.params | given
    return run


def _are_ours(results: list[Any]) -> bool:
    return any(isinstance(each, dict) and {"kernel", "value"} & each.keys() for each in results)


def runs_in(content: Any) -> list[dict[str, Any]]:
    """None, if it is another format's document."""
    listed = content if isinstance(content, list) else [content]
    are_runs = all(
        isinstance(run, dict) and isinstance(run.get("results"), list) and _are_ours(run["results"])
        for run in listed
    )
    return listed if are_runs else []


def read(documents: Iterable[Any], source: Source) -> Iterator[Run]:
    spellings, options = Spellings(), source.options
    given = spellings.resolve(None, given_params(options))
    source.notes.warnings += spellings.warnings
    first_gpu = None
    for content in documents:
        for listed in runs_in(content):
            run = _run(listed, options, given)
            gpu = run.environment.get("gpu")
            first_gpu = first_gpu or gpu
            if options.testbed and gpu and gpu != first_gpu:
                run.testbed = f"{options.testbed} {gpu}"[:200]
            yield run
