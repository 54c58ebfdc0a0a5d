"""The Python functions that a manifest names, or that a problem's files stand for."""

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.manifest.expressions import ExpressionError
from kernelwatch_kernels.manifest.problems.functions import format_of, solution_name
from kernelwatch_kernels.manifest.project import Project, SourceSet
from kernelwatch_kernels.manifest.schema import (
    COMPILED,
    REFERENCE,
    KernelTable,
    OperationTable,
    python_function,
)


def kernel_functions(
    project: Project, table: KernelTable, sources: SourceSet
) -> tuple[PythonFunction, PythonFunction | None]:
    """What is timed, and its `setup`."""
    owner, name = (
        project.manifest.operations.get(table.operation),
        (table.entry or "").partition(":")[2],
    )
    if not (owner and owner.problem):
        if not name:
            raise ExpressionError('must name a Python function, as "file.py:name"')
        return PythonFunction(sources, name), _named(project, table.setup)
    kind = format_of(owner.problem)
    if table.entry == owner.problem and (
        kind == "definition" or table.name in (REFERENCE, COMPILED)
    ):
        return PythonFunction(sources, "", f"{kind}.reference"), None
    if kind == "kernelbench" and not sources.path.endswith(".py"):
        raise ExpressionError("a KernelBench solution is a .py file with a class `ModelNew`")
    name = name or solution_name(owner.problem, sources.texts[sources.path])
    setup = PythonFunction(sources, name, f"{kind}.setup") if kind == "kernelbench" else None
    return PythonFunction(sources, name, f"{kind}.solution"), setup


def operation_functions(
    project: Project, table: OperationTable
) -> tuple[PythonFunction | None, PythonFunction | str | None]:
    """Its `inputs` and its reference, which may be a kernel's name."""
    if not table.problem:
        reference = _named(project, table.reference) if table.python_reference else table.reference
        return _named(project, table.inputs), reference
    kind, files = format_of(table.problem), project.problem_files(table.problem)
    sources, name = project.source_set(*files), files[1] if kind == "definition" else "get_inputs"
    inputs = PythonFunction(sources, name, f"{kind}.inputs")
    return inputs, PythonFunction(sources, "", f"{kind}.reference")


def _named(project: Project, entry: str | None) -> PythonFunction | None:
    if entry is None:
        return None
    path, name = python_function(entry)
    return PythonFunction(project.source_set(path), name)
