"""Other projects' problem formats, as the functions that an operation with `inputs` has."""

from collections.abc import Callable
from typing import Any

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_worker.pytorch.problems import definitions, kernelbench, solutions

_ADAPTERS: dict[str, Callable[[PythonFunction], Callable[..., Any]]] = {
    "kernelbench.inputs": kernelbench.inputs,
    "kernelbench.reference": kernelbench.reference,
    "kernelbench.setup": kernelbench.setup,
    "kernelbench.solution": kernelbench.solution,
    "definition.inputs": definitions.inputs,
    "definition.reference": definitions.reference,
    "definition.solution": solutions.solution,
}


def adapted(function: PythonFunction) -> Callable[..., Any]:
    return _ADAPTERS[function.adapter or ""](function)
