"""Describes the built-in operations and suites to the server and the CLI."""

from collections.abc import Collection, Mapping

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.catalogue import Catalogue, KernelEntry, OperationEntry, SuiteEntry
from kernelwatch.wire.devices import Backend
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import ParamValue, canonical
from kernelwatch_kernels.builtin import OPERATIONS, PLANNED, builtin_sources, declarations
from kernelwatch_kernels.library import BASELINES
from kernelwatch_kernels.manifest.shapes import DEFAULT_SHAPE_SET
from kernelwatch_kernels.operation import Operation
from kernelwatch_kernels.params import complete_params, default_params
from kernelwatch_kernels.problem import make_problem
from kernelwatch_kernels.suites import SUITES

__all__ = ["builtin_sources", "counts_of", "describe", "fill_defaults"]


def describe() -> Catalogue:
    suites = [
        SuiteEntry(
            name=suite.name,
            question=suite.question,
            operations=list(dict.fromkeys(case.operation for case in suite.cases)),
            cases=len(suite.cases),
            backends=list(suite.backends),
        )
        for suite in SUITES.values()
    ]
    return Catalogue(operations=list(map(_describe, OPERATIONS.values())), suites=suites)


def fill_defaults(operation: str | None, params: Mapping[str, ParamValue]) -> dict[str, ParamValue]:
    """Adds a built-in operation's default params. Any other params are returned unchanged."""
    if operation not in OPERATIONS:
        return dict(params)
    try:
        return canonical(complete_params(OPERATIONS[operation], params, "params"))
    except InvalidInputError:
        return dict(params)


def counts_of(operation: str | None, params: Mapping[str, ParamValue]) -> Counts | None:
    if operation not in OPERATIONS:
        return None
    try:
        return make_problem(OPERATIONS[operation], params, "params").counts
    except InvalidInputError:
        return None


def _describe(operation: Operation) -> OperationEntry:
    def entry(name: str, summary: str, backend: Backend, dtypes: Collection[str]) -> KernelEntry:
        return KernelEntry(
            name=name,
            summary=summary,
            backend=backend,
            dtypes=[dtype for dtype in operation.dtypes if dtype in dtypes],
            baseline=name == BASELINES[backend],
        )

    kernels = []
    for name, group in declarations(operation.name).items():
        summary = " ".join(dict.fromkeys(each.table.summary for each in group))
        dtypes = {dtype for each in group for dtype in each.table.dtype or operation.dtypes[:1]}
        kernels.append(entry(name, summary, "cuda", dtypes))
    planned = PLANNED.get(operation.name, {}).values()
    kernels += [entry(k.name, k.summary, "cuda", operation.dtypes) for k in planned]
    kernels += [entry(k.name, k.summary, k.backend, k.dtypes) for k in operation.library]
    return OperationEntry(
        name=operation.name,
        summary=operation.summary,
        dimensions=list(operation.dimensions),
        dtypes=list(operation.dtypes),
        defaults=default_params(operation),
        shapes=operation.shapes[DEFAULT_SHAPE_SET],
        kernels=kernels,
    )
