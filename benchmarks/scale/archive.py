"""`kernelwatch export` and `restore`, with the most memory that each holds."""

import os
import subprocess
import time
from pathlib import Path

from benchmarks.scale import report
from tests.support.commands import KERNELWATCH
from tests.support.programs import peak_mb_of


def export(folder: Path, database_url: str, label: str) -> Path:
    folder.mkdir(exist_ok=True)
    file = folder / "export.jsonl.gz"
    _run(f"{label}: export", folder, "export", file, KERNELWATCH_DATABASE_URL=database_url)
    report.figure(f"{label}: the file", f"{file.stat().st_size / 1e6:.0f} MB")
    return file


def restore(file: Path, folder: Path, label: str) -> None:
    _run(f"{label}: restore into SQLite", folder, "restore", file)


def _run(name: str, folder: Path, *arguments: object, **settings: str) -> None:
    started = time.perf_counter()
    command = [*KERNELWATCH, *map(str, arguments), "--data", folder / "data"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | settings, **quiet) as process:
        peak_mb = 0.0
        while process.poll() is None:
            peak_mb = max(peak_mb, peak_mb_of(process.pid))
            time.sleep(0.1)
        assert process.returncode == 0, process.stderr.read()
    report.memory(f"{name} ({time.perf_counter() - started:.0f} s)", peak_mb)
