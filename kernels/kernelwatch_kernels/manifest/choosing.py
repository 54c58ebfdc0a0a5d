"""Which params a `[[kernel]]` table takes, and which table of a name serves a case."""

import itertools
from collections.abc import Iterator, Sequence

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Contender, Skip
from kernelwatch_kernels.manifest.binding import Declaration
from kernelwatch_kernels.operation import Operation
from kernelwatch_kernels.params import layout_param
from kernelwatch_kernels.problem import Problem
from kernelwatch_kernels.spelling import require_known


def modes(declaration: Declaration, operation: Operation) -> Iterator[dict[str, ParamValue]]:
    """Each combination of dtype, math and layout that the table declares."""
    table = declaration.table
    require_known(f"{declaration.key}.layout", "matrix", table.layout, operation.matrices)
    for dtype in table.dtype:
        if dtype not in operation.dtypes:
            takes = ", ".join(operation.dtypes) or 'none, since no buffer has dtype = "type"'
            raise InvalidInputError(f"{declaration.key}.dtype", f"{operation.name} takes {takes}")
    own = declaration.operation_table
    dtypes = table.dtype or operation.dtypes[: None if own and own.dtype else 1]
    for dtype, math in itertools.product(dtypes or [""], table.math or ["ieee"]):
        mode: dict[str, ParamValue] = {"dtype": dtype} if dtype else {}
        # A user's operation has the param only under TF32, which leaves its other series alone.
        is_own_tf32 = own and math == "tf32" and dtype in ("f32", "")
        if is_own_tf32 or (operation.has_math and dtype == "f32"):
            mode["math"] = math
        if operation.matrices:
            mode["layout"] = layout_param(operation.in_dtype(dtype), table.layout)
        yield from [{**mode, "pass": each} for each in operation.passes] or [mode]


def choose(tables: Sequence[Declaration], problem: Problem, hardware: Hardware) -> list[Contender]:
    """The first table that takes the case and whose requirements hold, or else why none does."""
    offered = [(table, mode) for table in tables for mode in modes(table, problem.operation)]
    for name in ("dtype", "math", "layout"):
        fitting = [pair for pair in offered if pair[1].get(name) == problem.params.get(name)]
        if not fitting:
            takes = " or ".join(dict.fromkeys(str(mode.get(name, "ieee")) for _, mode in offered))
            return [Contender(tables[0].table.name, problem, Skip(f"takes {name} {takes}"))]
        offered = fitting
    for table, _ in offered:
        contenders = list(table.contenders(problem, hardware))
        if not all(isinstance(contender.invocation, Skip) for contender in contenders):
            break
    return contenders
