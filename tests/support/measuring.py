"""`kernelwatch run`, and the results that it prints."""

import json
from pathlib import Path

from kernelwatch.wire.runs import Run
from tests.support.commands import run_command

ROOT = Path(__file__).parents[2]
USER_KERNELS = ROOT / "tests" / "user_kernels"
EXAMPLES = ROOT / "examples"


def measured(*arguments, **options):
    done = run_command("run", "--json", *map(str, arguments), **options)
    assert done.returncode in (0, 1) or "every case was skipped" in done.stderr, done.stderr
    return Run.model_validate(json.loads(done.stdout))


def by_kernel(run):
    return {result.kernel: result for result in run.results}


def shape_flags(dimensions, sizes, **params):
    rest = [f"{name}={value}" for name, value in params.items()]
    shapes = ([f"{d}={n}" for d, n in zip(dimensions, size, strict=True)] for size in sizes)
    return [part for shape in shapes for part in ("--shape", ",".join([*shape, *rest]))]


def failures(run):
    return [
        (result.kernel, result.params, result.message)
        for result in run.results
        if result.status not in ("ok", "skipped")
    ]
