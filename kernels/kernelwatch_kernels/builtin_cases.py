"""The cases of a built-in operation or suite."""

from collections.abc import Iterator

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import Variant
from kernelwatch_kernels.builtin import (
    OPERATIONS,
    builtin_contenders,
    check_kernel_names,
    kernel_names,
)
from kernelwatch_kernels.hardware import TYPICAL, Hardware
from kernelwatch_kernels.invocations import Case
from kernelwatch_kernels.manifest.shapes import DEFAULT_SHAPE_SET
from kernelwatch_kernels.problem import Problem, make_problem
from kernelwatch_kernels.spelling import require_known
from kernelwatch_kernels.suites import SUITES, Suite, needs_small_cases

_Asked = list[tuple[Problem, list[str]]]


def builtin_cases(variant: Variant, hardware: Hardware) -> Iterator[Case]:
    for field in ("sources", "shape_set"):
        if getattr(variant, field):
            raise InvalidInputError(field, "goes only with a manifest")
    if variant.suite is None:
        asked = _of_operation(variant)
    else:
        require_known("suite", "suite", [variant.suite], SUITES)
        asked = _of_suite(SUITES[variant.suite], variant, hardware)
    for problem, names in asked:
        here = kernel_names(problem.operation, hardware.backend)
        chosen = [name for name in names if name in here and name in (variant.kernels or names)]
        if chosen:
            yield Case(problem, builtin_contenders(problem, chosen, hardware))


def _of_operation(variant: Variant) -> _Asked:
    require_known("operation", "operation", [variant.operation or ""], OPERATIONS)
    operation = OPERATIONS[variant.operation or ""]
    if variant.dtype not in (None, *operation.dtypes):
        raise InvalidInputError("dtype", f"{operation.name} takes {', '.join(operation.dtypes)}")
    names = [name for backend in TYPICAL for name in kernel_names(operation, backend)]
    check_kernel_names(variant.kernels, names)
    dtype = {"dtype": variant.dtype} if variant.dtype else {}
    return [
        (make_problem(operation, {**dtype, **shape}, f"shapes.{number}"), names)
        for number, shape in enumerate(variant.shapes or operation.shapes[DEFAULT_SHAPE_SET])
    ]


def _of_suite(suite: Suite, variant: Variant, hardware: Hardware) -> _Asked:
    if variant.shapes:
        raise InvalidInputError("shapes", "a suite has its own; name an operation to choose them")
    check_kernel_names(variant.kernels, [name for case in suite.cases for name in case.kernels])
    asked = []
    small = needs_small_cases(hardware)
    for case in suite.cases if hardware.backend in suite.backends else ():
        changed = case.on_small_boards if small else {}
        if changed is not None:
            problem = make_problem(OPERATIONS[case.operation], {**case.params, **changed}, "suite")
            if variant.dtype in (None, problem.dtype.name):
                asked.append((problem, list(case.kernels)))
    return asked
