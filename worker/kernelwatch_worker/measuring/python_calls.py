"""One Python kernel's function, bound to its arguments."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from kernelwatch_kernels.invocations import (
    Contender,
    NullArgument,
    NumberArgument,
    PythonFunction,
    PythonInvocation,
)
from kernelwatch_kernels.operation import Array
from kernelwatch_kernels.spelling import unknown
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Runner
from kernelwatch_worker.measuring.imports import imports_of
from kernelwatch_worker.measuring.patches import LIBRARIES
from kernelwatch_worker.measuring.user_code import (
    call_for_dict,
    load_function,
    name_outputs,
    named_arguments,
    plain_container,
    require_plain,
    require_shape,
)


class BoundFunction:
    _compiled_for: object = None

    def __init__(self, contender: Contender) -> None:
        invocation, problem = contender.invocation, contender.problem
        assert isinstance(invocation, PythonInvocation)
        self._invocation, self._by_name = invocation, problem.operation.makes_tensors
        self._plain = self._function = load_function(invocation.function)
        self._imports = imports_of(invocation.function.sources)
        self._setup = invocation.setup and load_function(invocation.setup)
        entry, runs_unpatched = invocation.function, _runs_unpatched(contender)
        functions = () if runs_unpatched else filter(None, (entry, invocation.setup))
        self._patches = self._imports.patches_of(
            (entry.sources.path, entry.name, runs_unpatched),
            {path for function in functions for path in function.sources.texts},
        )
        self._given: Mapping[str, Any] = {}
        self.setup_takes: set[str] = set()
        if invocation.compile:
            import torch

            # Or the shapes of earlier cases would use up its limit on compiling one function.
            if problem.params != BoundFunction._compiled_for:
                torch.compiler.reset()
                BoundFunction._compiled_for = problem.params
            self._function = torch.compile(self._plain, dynamic=False)

    def prepare(self) -> None:
        """Before every call, outside the timing."""
        LIBRARIES.hand_to(self._patches)
        if self._invocation.function.adapter and hasattr(self._plain, "prepare"):
            self._plain.prepare(**self._given)
        else:
            self._imports.activate()

    def bind(self, offered: Mapping[str, Any]) -> "partial[Any]":
        """Runs `setup`, and returns the call that is timed."""
        invocation, values = self._invocation, dict(offered)
        if invocation.setup and self._setup:
            imports_of(invocation.setup.sources).activate()
            LIBRARIES.hand_to(self._patches)
            given = named_arguments(self._setup, values)
            self.setup_takes.update(() if invocation.setup.adapter else given)
            values |= call_for_dict(self._setup, given, "setup")
        self._given = values
        self.prepare()
        if self._by_name and not invocation.arguments:
            return partial(self._function, **named_arguments(self._plain, values))
        arguments: list[Any] = []
        for argument in invocation.arguments:
            if isinstance(argument, NumberArgument | NullArgument):
                arguments.append(getattr(argument, "value", None))
            elif argument.text in values:
                arguments.append(values[argument.text])
            else:
                raise KernelError("arguments", f"args: {unknown('input', argument.text, values)}")
        return partial(self._function, *arguments)


def python_runner(
    contender: Contender, arrays: Mapping[str, Array], store: Callable[[Array, Any], None]
) -> Runner:
    """`store` copies an array that the function returned into one of `arrays`."""
    invocation, problem = contender.invocation, contender.problem
    assert isinstance(invocation, PythonInvocation)
    function = BoundFunction(contender)
    bound: Callable[[], Any] = list
    returned = None

    def stage() -> None:
        nonlocal bound
        is_first = bound is list
        bound = function.bind({**problem.named_values, **arrays})
        if invocation.cuda_graph:
            from kernelwatch_worker.pytorch.graphs import as_graphs

            (bound,) = as_graphs(bound, warm_up=is_first)

    def call() -> None:
        nonlocal returned
        # Dropped first, so that a caching allocator hands out the same memory again.
        returned = None
        returned = bound()

    def results() -> dict[str, Any]:
        found = plain_container(returned)
        if not hasattr(found, "shape") and not isinstance(found, tuple | list | dict):
            return {}
        named = name_outputs(found, problem.outputs)
        for name, value in named.items():
            require_plain(value)
            require_shape(name, getattr(value, "shape", ()), arrays[name].shape)
        return named

    def collect() -> None:
        for name, value in results().items():
            store(arrays[name], value.reshape(tuple(arrays[name].shape)))

    def spoil() -> None:
        ours = list(arrays.values())
        for name, value in results().items():
            is_alike = type(value) is type(arrays[name]) and value.dtype == arrays[name].dtype
            if is_alike and _is_writable(value) and not _is_inside(value, ours):
                store(value, arrays[name].reshape(tuple(value.shape)))

    def views() -> list[int]:
        return list(filter(None, map(_address, results().values())))

    return Runner(call, stage, collect, function.prepare, spoil, views, function.setup_takes)


def _runs_unpatched(contender: Contender) -> bool:
    """The reference, or a baseline in its file: both stand for the libraries as they are."""
    reference, invocation = contender.reference, contender.invocation
    if isinstance(reference, PythonFunction) and isinstance(invocation, PythonInvocation):
        shares_its_file = reference.sources.path == invocation.function.sources.path
        return shares_its_file and contender.kernel == contender.baseline
    return contender.kernel == reference


def _address(array: Any) -> int | None:
    if hasattr(array, "data_ptr"):
        return int(array.data_ptr())
    interface = getattr(array, "__cuda_array_interface__", None)
    interface = interface or getattr(array, "__array_interface__", None)
    return int(interface["data"][0]) if interface else None


def _is_inside(value: Any, arrays: Sequence[Array]) -> bool:
    return any(0 <= (_address(value) or 0) - (_address(a) or 0) < a.nbytes for a in arrays)


def _is_writable(array: Any) -> bool:
    if hasattr(array, "stride"):
        return 0 not in array.stride() and not array.requires_grad and not array.is_inference()
    return bool(getattr(array.flags, "writeable", True))
