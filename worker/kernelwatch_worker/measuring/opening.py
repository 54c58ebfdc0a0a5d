"""Chooses between the two kinds of case: declared buffers, and tensors that a function makes."""

from collections.abc import Callable

from kernelwatch_kernels.invocations import Contender
from kernelwatch_worker.measuring.backend import Backend
from kernelwatch_worker.measuring.loaded import Loaded
from kernelwatch_worker.measuring.workspace import Workspace


def open_workspace(
    contender: Contender, backend: Backend, *, guarded: bool = True
) -> tuple[Workspace, Callable[[Contender], Loaded]]:
    """The inputs of a contender's case, and a function that loads a contender beside them."""
    if not contender.problem.operation.makes_tensors:
        workspace = Workspace(contender.problem, backend.memory, contender.inputs, guarded=guarded)
        return workspace, lambda each: Loaded(each, workspace, backend)
    from kernelwatch_worker.pytorch.loaded import LoadedFunction
    from kernelwatch_worker.pytorch.workspace import TensorWorkspace

    tensors = TensorWorkspace(contender.problem, backend.memory, contender.inputs, guarded=guarded)
    return tensors, lambda each: LoadedFunction(each, tensors, backend)
