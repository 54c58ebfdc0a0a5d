"""python -m benchmarks.scale [PART...]"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from benchmarks import scale
from benchmarks.scale.bench import Bench
from benchmarks.scale.floor import floor
from benchmarks.scale.growth import growth, large
from benchmarks.scale.history import history
from benchmarks.scale.ingest import live, narrow, wide
from tests.support.postgres import Postgres

PARTS = {part.__name__: part for part in (narrow, wide, live, history, floor, growth, large)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=scale.__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none"
    )
    parser.add_argument("--lnt", type=Path, metavar="FOLDER", help="keep LNT's environment here")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)!r}")
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, Postgres(durable=True) as postgres:
        bench = Bench(Path(scratch), postgres, (asked.lnt or Path(scratch, "lnt")).absolute())
        for name in asked.parts or PARTS:
            PARTS[name](bench)
    print(f"\nIt took {(time.monotonic() - started) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
