"""Ten thousand jobs through killed and frozen workers, apps, Postgres, PgBouncer and Redis.

From the repository's root: python -m benchmarks.faults [--seed N] [--jobs N]
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

from tests.faults.scenario import COMMITS, run_scenario

_JOBS_IN_A_ROUND = 160
_GAP_S = 4.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=10_000)
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="kernelwatch-faults-"))
    print(
        f"Seed {options.seed}. If a check fails, the logs and the database stay in {folder}.",
        flush=True,
    )
    started = time.monotonic()
    figures = run_scenario(
        folder,
        seed=options.seed,
        projects=max(options.jobs // COMMITS, 1),
        rounds=max(round(options.jobs / _JOBS_IN_A_ROUND), 1),
        gap_s=_GAP_S,
    )
    shutil.rmtree(folder)
    for name, count in figures.items():
        print(f"{count:>6,}  {name}")
    print(f"Every check held, in {(time.monotonic() - started) / 60:.0f} minutes.")


if __name__ == "__main__":
    main()
