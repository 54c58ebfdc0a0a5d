"""A program's own figures, read from the file that it writes."""

import contextlib
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.mapping.saved import read_mapping_file, require_used
from kernelwatch.formats.reading import read_runs
from kernelwatch.formats.text import quoted
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.params import params_key
from kernelwatch.wire.programs import GPU_ENERGY, PEAK_MEMORY
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch_kernels.manifest.program_cases import ProgramCase
from kernelwatch_worker.programs.process import ProgramError

MAX_FIGURES = 5000


@contextlib.contextmanager
def earlier_file_aside(path: Path | None) -> Iterator[None]:
    """So that it is not taken for a new one, nor added to. It comes back if none is written."""
    if path is None:
        yield
        return
    aside = path.with_name(f".{path.name}.earlier")
    if path.is_file():
        path.replace(aside)
    try:
        yield
    finally:
        if path.exists():
            aside.unlink(missing_ok=True)
        elif aside.exists():
            aside.replace(path)


def read_figures(
    case: ProgramCase, folder: Path, path: Path, output: str
) -> tuple[list[Result], list[str]]:
    """With the reader's warnings. `output` is what the program printed."""
    if not path.is_file():
        raise ProgramError("unwritten", f"the command did not write {case.results}", output)
    options = ImportOptions(filename=path.name[-200:], testbed="program", **case.table.read)
    try:
        named = [read_mapping_file(folder / case.table.mapping)] if case.table.mapping else []
        with path.open("rb") as file:
            reading = read_runs(
                file, options, mappings=named, title=case.table.name, unattended=True
            )
        require_used(named, reading, options.filename)
    except InvalidInputError as error:
        raise ProgramError("exception", str(error), output) from None
    figures = [_named(each, case) for run in reading.runs for each in run.results]
    if len(figures) > MAX_FIGURES:
        raise ProgramError("exception", f"{case.results} has over {MAX_FIGURES:,} figures")
    if len(set(map(_series, figures))) < len(figures):
        reason = f"{case.results} holds several runs, and a program's file must hold one"
        raise ProgramError("exception", reason)
    warnings = reading.warnings + [
        f"values were left out ({each.reason}): {', '.join(map(quoted, each.examples))}"
        for each in reading.left_out
    ]
    return figures, [f"In {case.results}, {warning}" for warning in warnings]


def pooled_figures(processes: Sequence[list[Result]]) -> list[Result]:
    """A sample is one process's figure. A figure that failed in any process has failed."""
    by_series: dict[object, list[Result]] = {}
    for figures in processes:
        for figure in figures:
            by_series.setdefault(_series(figure), []).append(figure)
    return [_pooled(alike, len(processes)) for alike in by_series.values()]


def _pooled(alike: list[Result], processes: int) -> Result:
    if failed := [each for each in alike if each.status not in TRENDED]:
        return failed[0]
    pooled = alike[-1].model_copy()
    if len(alike) > 1:
        pooled.samples = [each.value or 0.0 for each in alike]
        pooled.value = statistics.median(pooled.samples)
    # No failure, since a profiler's table has the kernels that only a first process tries out.
    if len(alike) < processes and pooled.kernel not in (GPU_ENERGY, PEAK_MEMORY):
        missing = Finding(
            kind="results_file",
            message=f"Only {len(alike)} of {processes} processes wrote this row.",
            next_step="Find out why the others left it out: its value says nothing of them.",
        )
        pooled.findings = [*pooled.findings, missing]
    return pooled


def _series(figure: Result) -> object:
    return figure.kernel, figure.metric, params_key(figure.params)


def _named(figure: Result, case: ProgramCase) -> Result:
    """The operation becomes the program's name, so the file's own goes before the kernel's."""
    group = figure.operation if figure.operation != case.table.name else None
    params = dict(case.params)
    for name, value in figure.params.items():
        params[name if params.get(name, value) == value else f"results.{name}"] = value
    prefix = f"{group}/" if group else ""
    update = {"params": params, "kernel": prefix + figure.kernel, "builtin": False}
    return figure.model_copy(
        update=update | {"baseline": figure.baseline and prefix + figure.baseline}
    )
