"""Reads an uploaded file into batches of runs on disk, so that the server holds one at a time."""

import multiprocessing
import pickle
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.reading import read_file
from kernelwatch.wire.imports import ImportOptions, ImportReport
from kernelwatch.wire.runs import DEFAULT_PROJECT, Run

# Reading takes up to a hundred times a file's size. A process of its own gives that back.
_MAX_BYTES_IN_PROCESS = 2**19
_ONE_LARGE_FILE = threading.Lock()
# A batch is one transaction, for which other writers wait. This many take about a second.
_BATCH_RUNS, _BATCH_RESULTS = 200, 5000
_NO_BRANCH = "the commit has no branch, so it is kept for comparing only: give --branch"


@dataclass
class Contents:
    report: ImportReport
    """Of a dry run, but without its runs."""
    projects: set[str]
    files: list[Path]

    def batches(self) -> Iterator[list[Run]]:
        return (pickle.loads(file.read_bytes()) for file in self.files)


def read_upload(file: Path, options: ImportOptions, own_project: str) -> Contents:
    """The batches are written beside `file`. `own_project` takes the runs that name none."""
    if file.stat().st_size <= _MAX_BYTES_IN_PROCESS:
        found = _read(file, options, own_project)
    else:
        with _ONE_LARGE_FILE, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            try:
                found = pool.submit(_read, file, options, own_project).result()
            except BrokenExecutor:
                found = "its reader was killed, perhaps for want of memory: split it"
    if isinstance(found, str):
        raise InvalidInputError("file", found)
    return found


def _read(file: Path, options: ImportOptions, own_project: str) -> Contents | str:
    """Or why the file is refused."""
    try:
        reading = read_file(file.read_bytes(), options)
    except InvalidInputError as error:
        return str(error)
    runs, reading.runs = reading.runs, []
    for run in runs:
        if run.project == DEFAULT_PROJECT and options.project is None:
            run.project = own_project
    if any(run.commit and not (run.commit.branch or run.backfill) for run in runs):
        reading.warnings.append(_NO_BRANCH)
    report = ImportReport(
        **vars(reading),
        dry_run=True,
        testbeds=sorted({run.testbed for run in runs}),
        run_count=len(runs),
        result_count=sum(len(run.results) for run in runs),
    )
    contents = Contents(report, {run.project for run in runs}, [])
    for number, batch in enumerate(_in_batches(runs)):
        contents.files.append(file.with_name(f"batch-{number}"))
        contents.files[-1].write_bytes(pickle.dumps(batch))
    return contents


def _in_batches(runs: list[Run]) -> Iterator[list[Run]]:
    batch, results = list[Run](), 0
    for run in runs:
        if len(batch) == _BATCH_RUNS or results >= _BATCH_RESULTS:
            yield batch
            batch, results = [], 0
        batch.append(run)
        results += len(run.results)
    yield batch
