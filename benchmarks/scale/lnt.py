"""LNT as its own container runs it: on Postgres, under Gunicorn with eight workers."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.scale.connection import Connection
from tests.support.programs import free_port, wait_until

# Its `server` extra, with the driver ready built.
PACKAGES = ("llvm-lnt==0.4.21", "gunicorn", "psycopg2-binary")
WORKERS = 8
API = "/api/db_default/v4/kernels"
PAGES = "/db_default/v4/kernels"
_TOKEN = "the-token-of-the-benchmark"
# The default suite has nine metrics, and would look for changes in several that stay empty.
_SUITE = """
format_version: "2"
name: kernels
metrics:
  - {name: time, type: Real, bigger_is_better: false}
run_fields:
  - {name: llvm_project_revision, order: true}
"""


def install(environment: Path) -> Path:
    """The folder of its programs."""
    programs = environment / "bin"
    if not (programs / "lnt").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([programs / "pip", "install", "--quiet", *PACKAGES], check=True)
    return programs


@contextmanager
def serving(programs: Path, folder: Path, database_url: str) -> Iterator[Connection]:
    postgres, _, database = database_url.rpartition("/")
    create = [programs / "lnt", "create", folder, "--wsgi", "lnt_wsgi.py", "--db-dir", postgres]
    create += ["--default-db", database, "--api-auth-token", _TOKEN]
    subprocess.run(create, check=True, capture_output=True)
    (folder / "schemas" / "kernels.yaml").write_text(_SUITE)
    # Once alone, or the workers would race to make the suite's tables.
    subprocess.run([programs / "python", "lnt_wsgi.py"], cwd=folder, check=True)
    address = f"127.0.0.1:{free_port()}"
    serve = [programs / "gunicorn", "lnt_wsgi:application", "--bind", address, "--timeout", "300"]
    serve += ["--workers", str(WORKERS)]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(serve, cwd=folder, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(lambda: _answers(address) and _is_idle(process.pid), "LNT")
            yield Connection(f"http://{address}", {"AuthToken": _TOKEN})
        finally:
            process.terminate()


def _answers(address: str) -> bool:
    with suppress(OSError):
        return bool(Connection(f"http://{address}", {}).send(f"{API}/machines"))
    return False


def _is_idle(pid: int) -> bool:
    """Its workers have all started: none of them uses any processor time."""

    def ticks() -> list[list[str]]:
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        stats = (Path(f"/proc/{worker}/stat").read_text() for worker in workers)
        return [stat.rpartition(")")[2].split()[11:13] for stat in stats]

    before = ticks()
    time.sleep(0.3)
    return len(before) == WORKERS and ticks() == before
