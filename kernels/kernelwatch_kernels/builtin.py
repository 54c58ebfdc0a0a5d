"""The operations and kernels that ship with Kernelwatch."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from kernelwatch.dtypes import PRECISIONS
from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.devices import Backend
from kernelwatch_kernels.gemm.operation import GEMM
from kernelwatch_kernels.gemm.plans.choosing import TUNED as TUNED_GEMM
from kernelwatch_kernels.gemv.operation import GEMV
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Contender, Skip
from kernelwatch_kernels.library import BASELINES, LibraryKernel
from kernelwatch_kernels.manifest.binding import Declaration
from kernelwatch_kernels.manifest.choosing import choose
from kernelwatch_kernels.manifest.project import Project, SourceSet
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.manifest.schema import StepTable
from kernelwatch_kernels.operation import Operation
from kernelwatch_kernels.params import layout_param
from kernelwatch_kernels.pivot_update.operation import PIVOT_UPDATE
from kernelwatch_kernels.planned import Launches, PlannedKernel
from kernelwatch_kernels.problem import Problem
from kernelwatch_kernels.spelling import unknown
from kernelwatch_kernels.transpose.operation import TRANSPOSE

OPERATIONS = {operation.name: operation for operation in (GEMV, GEMM, PIVOT_UPDATE, TRANSPOSE)}
PLANNED: dict[str, dict[str, PlannedKernel]] = {GEMM.name: {TUNED_GEMM.name: TUNED_GEMM}}

_PACKAGE = Path(__file__).parent
_LARGEST_CUBLAS_SIZE = 2**31 - 1


@cache
def builtin_sources() -> dict[str, str]:
    files = sorted([*_PACKAGE.rglob("*.cu"), *_PACKAGE.rglob("*.cuh")])
    return {file.relative_to(_PACKAGE).as_posix(): file.read_text("utf-8") for file in files}


def builtin_source_set(path: str) -> SourceSet:
    return _project(path.partition("/")[0]).source_set(path)


@cache
def declarations(operation: str) -> dict[str, list[Declaration]]:
    project = _project(operation)
    by_name: dict[str, list[Declaration]] = {}
    for table in project.manifest.kernel:
        by_name.setdefault(table.name, []).append(Declaration(project, table, table.name))
    return by_name


def written_kernels(operation: str) -> list[str]:
    """Those in CUDA C++, as against calls into a library."""
    return [*declarations(operation), *PLANNED.get(operation, {})]


def kernel_names(operation: Operation, backend: Backend) -> list[str]:
    written = written_kernels(operation.name) if backend == "cuda" else []
    return [*written, *(kernel.name for kernel in operation.library if kernel.backend == backend)]


def check_kernel_names(asked: Sequence[str], known: Sequence[str]) -> None:
    for number, name in enumerate(asked):
        if name not in known and name not in BASELINES.values():
            raise InvalidInputError(f"kernels.{number}", unknown("kernel", name, known))


def builtin_contenders(
    problem: Problem, names: Iterable[str], hardware: Hardware
) -> list[Contender]:
    """The named kernels, and their baseline."""
    baseline = BASELINES[hardware.backend]
    return [
        replace(contender, builtin=True, baseline=baseline)
        for name in dict.fromkeys([*(name for name in names if name != baseline), baseline])
        for contender in _bind(name, problem, hardware)
    ]


def _bind(name: str, problem: Problem, hardware: Hardware) -> Sequence[Contender]:
    for kernel in problem.operation.library:
        if (kernel.name, kernel.backend) == (name, hardware.backend):
            invocation = _obstacle(kernel, problem, hardware) or kernel
            buffers = frozenset(kernel.buffers)
            return [Contender(name, problem, invocation, buffers=buffers, takes_beta=True)]
    if unsupported := _unsupported(problem, hardware):
        return [Contender(name, problem, unsupported)]
    try:
        if planned := PLANNED.get(problem.operation.name, {}).get(name):
            return [planned_contender(name, planned.launches(problem, hardware), problem, hardware)]
        return choose(declarations(problem.operation.name)[name], problem, hardware)
    except InvalidInputError as error:
        # A shape too large for this kernel's grid is no mistake of the person who asked.
        return [Contender(name, problem, Skip(f"cannot launch at this shape: {error}"))]


def planned_contender(
    name: str, launches: Launches | Skip, problem: Problem, hardware: Hardware
) -> Contender:
    if isinstance(launches, Skip):
        return Contender(name, problem, launches)
    operation = problem.operation.name
    declaration = Declaration(_project(operation), launches.table(name, operation), name)
    return next(declaration.contenders(problem, hardware))


def _unsupported(problem: Problem, hardware: Hardware) -> Skip | None:
    least = PRECISIONS[problem.precision].min_sm
    return Skip(f"requires sm >= {least} for {problem.precision}") if hardware.sm < least else None


def _obstacle(kernel: LibraryKernel, problem: Problem, hardware: Hardware) -> Skip | None:
    if problem.dtype.name not in kernel.dtypes:
        return Skip(f"takes dtype {' or '.join(kernel.dtypes)}")
    if not kernel.any_layout and problem.params["layout"] != layout_param(problem.operation, {}):
        return Skip(f"takes layout {layout_param(problem.operation, {})}")
    if hardware.backend == "cuda" and max(problem.integers.values()) > _LARGEST_CUBLAS_SIZE:
        return Skip("cuBLAS takes dimensions below 2^31")
    return _unsupported(problem, hardware)


@cache
def _project(operation: str) -> Project:
    """Paths are taken from the package's root, so that operations can share headers."""

    def from_root(step: StepTable) -> dict[str, str | None]:
        return {"source": step.source and f"{operation}/{step.source}"}

    manifest = read_manifest((_PACKAGE / operation / "kernels.toml").read_text("utf-8"))
    kernels = [
        kernel.model_copy(
            update={
                **from_root(kernel),
                "steps": [step.model_copy(update=from_root(step)) for step in kernel.steps],
            }
        )
        for kernel in manifest.kernel
    ]
    return Project(manifest.model_copy(update={"kernel": kernels}), builtin_sources())
