"""The memory and time of `kernelwatch import --dry-run` on large files, beside Python's own parser.

python -m benchmarks.imports
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_PEERS = {
    ".csv": "import csv, sys; list(csv.DictReader(open(sys.argv[1])))",
    ".json": "import json, sys; json.load(open(sys.argv[1]))",
}


def _history(cases: int) -> Iterator[str]:
    yield "kernel,m,n,dtype,time_us,max_error,commit,date\n"
    for commit in count():
        origin = f"{random.getrandbits(160):040x},{1_600_000_000 + commit * 600}"
        for case in range(cases):
            value = f"{random.uniform(10, 11):.4f},{random.random():.3e}"
            name = f"attention_forward_split_{case % 50}"
            yield f"{name},{case // 50 * 64},4096,bfloat16,{value},{origin}\n"


def _repetitions() -> Iterator[str]:
    yield "kernel,n,run,time_us\n"
    for row in count():
        yield f"scan_{row % 20},{2 ** (row % 7 + 10)},{row // 140},{random.uniform(10, 11):.4f}\n"


def _trace() -> Iterator[str]:
    yield '{"deviceProperties": [{"id": 0, "name": "GPU"}], "traceEvents": [{}'
    for launch in count():
        times = {"ts": launch * 20, "dur": round(random.uniform(10, 11), 3)}
        event = {"ph": "X", "cat": "kernel", "name": f"kernel_{launch % 80}", **times}
        yield ",\n" + json.dumps(event | {"args": {"device": 0, "grid": [64, 1, 1]}})


_FILES = {
    "history.csv": (lambda: _history(200), ""),
    "large-runs.csv": (lambda: _history(50_000), ""),
    "small-runs.csv": (lambda: _history(1), ""),
    "repetitions.csv": (_repetitions, ""),
    "trace.json": (_trace, "]}"),
}


def _write(path: Path, size: int) -> None:
    pieces, ending = _FILES[path.name]
    with path.open("w") as file:
        for piece in pieces():
            if (size := size - file.write(piece)) < 0:
                break
        file.write(ending)


def _cost(*command: object) -> tuple[int, float]:
    """The peak of resident bytes, and seconds of CPU."""
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mb", type=float, default=50)
    parser.add_argument("files", nargs="*", default=list(_FILES))
    arguments = parser.parse_args()
    size = int(arguments.mb * 1e6)
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.files:
            _write(path := Path(folder, name), size)
            peak, cpu_s = _cost(
                Path(sys.executable).with_name("kernelwatch"), "import", path, "--dry-run"
            )
            peer_peak, peer_s = _cost(sys.executable, "-c", _PEERS[path.suffix], path)
            print(
                f"{name}: {peak / size:.1f} times the file in memory "
                f"(parser alone {peer_peak / size:.1f}), "
                f"{cpu_s / peer_s:.0f} times the parser's CPU time",
                flush=True,
            )


if __name__ == "__main__":
    main()
