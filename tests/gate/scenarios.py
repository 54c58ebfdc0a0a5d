"""Stories told once, for a Python kernel on the CPU and for a CUDA kernel on a GPU."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from tests.support.python_kernels import MANIFEST, gemv_sources


@dataclass
class Kernel:
    """`files(slow, remark)` is the project; a remark changes its text and not its work."""

    files: Callable[[bool, str], dict[str, str]]
    broken: dict[str, str]
    flags: tuple[str, ...] = ()


def _python_files(slow, remark):
    # Sleeping takes as long on a busy machine as on an idle one, give or take a time slice.
    first = f"time.sleep({0.1 if slow else 0.01})  # {remark}"
    return {"kernelwatch.toml": MANIFEST, **gemv_sources(first)}


PYTHON = Kernel(_python_files, {"k.py": "def gemv(:\n"}, ("--threshold", "150%"))


def gate(repository, kernel, *flags):
    """The exit status, and the row of the project's own kernel."""
    command = ("submit", ".", "--against", "main", "--wait", "--json", *kernel.flags, *flags)
    done = repository.kernelwatch(*command)
    assert done.stdout, done.stderr
    (row,) = [row for row in json.loads(done.stdout)["rows"] if not row["is_baseline"]]
    return done.returncode, row


def history(repository, kernel, count, guilty, broken=()):
    """A good commit, then `count` more that each edit the kernel. Returns all their hashes."""
    return [
        repository.commit(
            f"Edit {number}",
            kernel.broken if number in broken else kernel.files(number >= guilty, f"edit {number}"),
        )
        for number in range(count + 1)
    ]


def bisect(repository, kernel, start):
    """The exit status, the suspects' hashes and the steps that were jobs."""
    done = repository.kernelwatch("bisect", start, "--json", *kernel.flags)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    jobs = [step for step in report["steps"] if step["job_id"]]
    return done.returncode, [commit["sha"] for commit in report["suspects"]], jobs
