"""Kernelwatch's own JSON: a run as `run --json` prints it, or an array of runs."""

from typing import Any

from kernelwatch.formats.param_text import Spellings
from kernelwatch.formats.pooling import given_params
from kernelwatch.formats.runs import UNNAMED_TESTBED
from kernelwatch.wire.imports import ImportOptions, Reading
from kernelwatch.wire.params import Params
from kernelwatch.wire.runs import Commit, Run


def _run(content: dict[str, Any], options: ImportOptions, given: Params) -> Run:
    run = Run.model_validate({"testbed": UNNAMED_TESTBED, **content})
    run.testbed = options.testbed or run.testbed
    run.project = options.project or run.project
    run.started_at = run.started_at or options.date
    if run.commit is None and options.commit:
        run.commit = Commit(sha=options.commit)
    if run.commit and options.branch:
        run.commit.branch = options.branch
    for result in run.results:
        result.operation = options.operation or result.operation
        result.params = result.params | given
    return run


def read(documents: list[Any], options: ImportOptions) -> Reading | None:
    spellings = Spellings()
    given = spellings.resolve(None, given_params(options))
    runs = []
    for content in documents:
        listed = content if isinstance(content, list) else [content]
        if all(isinstance(run, dict) and run.get("results") for run in listed):
            runs += [_run(run, options, given) for run in listed]
    if not runs:
        return None
    return Reading(format="Kernelwatch JSON", runs=runs, warnings=spellings.warnings)
