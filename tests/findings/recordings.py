"""Runs from an H100, cut down to their evidence. tests/gpu/test_findings.py can write them anew.

`spilling` is two commits of benchmarks/demo/kernel/sgemm.cu. `sanitizer/` has the start of the
tool's logs on the twins.
"""

from pathlib import Path

from kernelwatch.findings.answers.suites import answer_suite
from kernelwatch.findings.explain import explain
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run
from kernelwatch_kernels.suites import SUITES

RECORDED = Path(__file__).with_name("recorded")
_NOT_EVIDENCE = {"samples", "build", "rates", "findings", "metric", "direction"}


def record(run, name, folder):
    """The run on the first line, and then a result on each."""
    environment = {key: run.environment[key] for key in ("device", "driver", "cublas", "sm_count")}
    head = Run(testbed="h100", method=run.method, environment=environment, ceilings=run.ceilings)
    lines = [head.model_dump_json(exclude_defaults=True)]
    lines += [r.model_dump_json(exclude=_NOT_EVIDENCE, exclude_defaults=True) for r in run.results]
    Path(folder, f"{name}.jsonl").write_text("\n".join(lines) + "\n")


def evidence(name):
    head, *results = (RECORDED / f"{name}.jsonl").read_text().splitlines()
    run = Run.model_validate_json(head)
    run.results = list(map(Result.model_validate_json, results))
    return run


def explained(name):
    run = evidence(name)
    explain(run)
    if name in SUITES:
        answer_suite(name, SUITES[name].question, run.results)
    return run
