"""A problem of KernelBench, SOL-ExecBench or FlashInfer-Bench as a target, with its solutions."""

import os
from collections.abc import Sequence
from pathlib import Path

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MANIFEST_NAME
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.manifest.problems.definitions import read_definition
from kernelwatch_kernels.manifest.project import decode_source
from kernelwatch_kernels.manifest.writing import toml_value

# No commit has a file of this name, so a past one is measured with today's problem and solutions.
_NO_SUCH_MANIFEST = "(problem).toml"


def problem_file(target: str) -> Path | None:
    path = Path(target)
    if path.is_dir() and not (path / MANIFEST_NAME).exists():
        path /= "definition.json"
    return path if path.suffix in (".py", ".json") and path.is_file() else None


def manifest_path(problem: Path, solutions: Sequence[Path]) -> Path:
    """Where a manifest would lie: above all the files, and above a definition's blobs."""
    problem, here = Path(os.path.abspath(problem)), Path.cwd()  # noqa: PTH100
    folders = [problem.parent, *(Path(os.path.abspath(each)).parent for each in solutions)]  # noqa: PTH100
    folders += [folder.parent for folder in problem.parents if folder.name == "definitions"][:1]
    folders += [here] * problem.is_relative_to(here)
    return Path(os.path.commonpath(folders), _NO_SUCH_MANIFEST)


def manifest_text(
    problem: Path, solutions: Sequence[Path], dtype: str | None, tolerance: float | None
) -> str:
    top = manifest_path(problem, solutions).parent
    text, name = decode_source(problem.name, problem.read_bytes()), problem.stem
    if problem.suffix == ".json":
        name, dtype = read_definition(problem.name, text).name, None
    elif "get_inputs" not in text:
        reason = f"{problem} is no KernelBench problem, so it needs a manifest"
        raise InvalidInputError("", f"{reason}: run `kernelwatch init {problem}`")
    keys: dict[str, object] = {"problem": os.path.relpath(problem, top)}
    keys |= {"dtype": dtype, "tolerance": tolerance}
    for solution in solutions:
        is_clear = [each.stem for each in solutions].count(solution.stem) == 1
        kernel = solution.stem if is_clear else os.path.relpath(solution, top)
        kernel = "solution" if kernel == "reference" else kernel
        keys[f"kernels.{toml_value(kernel)}"] = os.path.relpath(solution, top)
    lines = (f"{key} = {toml_value(value)}\n" for key, value in keys.items() if value is not None)
    return f"[operations.{toml_value(name + '_problem' * (name in OPERATIONS))}]\n{''.join(lines)}"
