"""Reads an uploaded file into runs on disk, so that the server holds one batch at a time."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from typing import IO

from kernelwatch.formats import reader_process
from kernelwatch.wire.imports import ImportPreview
from kernelwatch.wire.runs import Run

_MAX_BYTES_IN_PROCESS = 2**19
_ONE_LARGE_FILE = threading.Lock()
# A batch is one transaction, for which other writers wait. This many take about a second.
_BATCH_RUNS, _BATCH_RESULTS = 200, 5000
_KILLED = "the file's reader was killed, perhaps for want of memory: split the file"


def runs_in(lines: IO[bytes]) -> Iterator[Run]:
    """Of a file that `read_upload` has filled."""
    lines.seek(0)
    lines.readline()
    return map(Run.model_validate_json, lines)


def in_batches(runs: Iterator[Run]) -> Iterator[list[Run]]:
    batch, results = list[Run](), 0
    for run in runs:
        batch.append(run)
        results += len(run.results)
        del run
        if len(batch) == _BATCH_RUNS or results >= _BATCH_RESULTS:
            yield batch
            batch.clear()
            results = 0
    if batch:
        yield batch


def read_upload(
    file: IO[bytes], request: reader_process.ReadRequest, lines: IO[bytes]
) -> ImportPreview:
    """`lines` is an empty file, which takes the runs. The preview has none of them."""
    file.flush()
    # A small gzip file may unpack to a large one.
    is_packed = os.pread(file.fileno(), 2, 0) == b"\x1f\x8b"
    is_small = file.tell() <= _MAX_BYTES_IN_PROCESS and not is_packed
    file.seek(0)
    if is_small:
        reader_process.answer(request, file, lines)
    else:
        os.lseek(file.fileno(), 0, os.SEEK_SET)  # A buffered seek may not reach the descriptor.
        with _ONE_LARGE_FILE:
            ended = subprocess.run(
                [sys.executable, "-P", "-m", reader_process.__name__, str(file.fileno())],
                input=request.model_dump_json().encode(),
                stdout=lines,
                pass_fds=[file.fileno()],
            )
        if ended.returncode < 0:
            return ImportPreview(refusal=_KILLED)
        ended.check_returncode()
    lines.seek(0)
    return ImportPreview.model_validate_json(lines.readline())
