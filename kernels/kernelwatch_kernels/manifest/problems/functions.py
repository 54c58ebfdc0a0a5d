"""The functions and files behind an operation that names a `problem`."""

import re
from collections.abc import Callable

from kernelwatch_kernels.manifest.problems.definitions import read_definition, read_workloads
from kernelwatch_kernels.manifest.problems.files import BLOB_SUFFIX, blob_candidates, workloads_of
from kernelwatch_kernels.manifest.problems.solutions import read_solution

TextOf = Callable[[str], str | None]


def format_of(problem: str) -> str:
    return "definition" if problem.endswith(".json") else "kernelbench"


def problem_files(problem: str, text_of: TextOf) -> list[str]:
    """The problem, then for a definition its workloads and those of their blobs that are there."""
    if format_of(problem) == "kernelbench":
        return [problem]
    definition = read_definition(problem, text_of(problem) or "")
    path = workloads_of(problem, lambda each: text_of(each) is not None)
    workloads = read_workloads(path, text_of(path) or "", definition)
    named = {given.path for each in workloads for given in each.inputs.values()}
    blobs = (
        next((each for each in blob_candidates(name, problem) if text_of(each) is not None), None)
        for name in sorted(named)
        if name.endswith(BLOB_SUFFIX)
    )
    return [problem, path, *filter(None, blobs)]


def solution_files(solution: str, text_of: TextOf) -> list[str]:
    files = {solution: None}

    def noting(path: str) -> str | None:
        if (text := text_of(path)) is not None:
            files[path] = None
        return text

    if solution.endswith(".json"):
        read_solution(solution, noting)
    return list(files)


def solution_name(problem: str, text: str) -> str:
    """What a solution's file must define. A KernelBench problem is also its own solution."""
    if format_of(problem) == "definition":
        return "run"
    return "ModelNew" if re.search(r"\bModelNew\b", text) or "get_inputs" not in text else "Model"
