"""Calls a user's Python, and formats its exceptions."""

import inspect
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.imports import (
    ROOT_NAME,
    defined_in,
    imports_of,
    module_of,
    without_folders,
)

# The arrays of these libraries hold their values. A class of the user's may compute when read.
_ARRAY_LIBRARIES = ("numpy", "cupy", "jax", "jaxlib", "numba")


def load_function(function: PythonFunction) -> Callable[..., Any]:
    """The libraries are then as they were installed, until a kernel applies its own patches."""
    with imports_of(function.sources).loading(function.sources.path):
        return _function_in_its_file(function)


def _function_in_its_file(function: PythonFunction) -> Callable[..., Any]:
    if function.adapter:
        from kernelwatch_worker.pytorch.problems import adapted

        return adapted(function)
    found = defined_in(module_of(function.sources), function.name, function.sources.path)
    if not callable(found):
        raise KernelError("compile", f"`{function.name}` is not a function")
    return found  # type: ignore[no-any-return]


def named_arguments(function: Callable[..., Any], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `offered` that the function's parameters name."""
    parameters = inspect.signature(getattr(function, "forward", function)).parameters.values()
    if any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters):
        return dict(offered)
    for each in parameters:
        if (
            each.name not in offered
            and each.default is each.empty
            and each.kind != each.VAR_POSITIONAL
        ):
            raise KernelError(
                "arguments",
                f"`{getattr(function, '__name__', function)}` takes `{each.name}`, and there is no "
                f"such input or param. There are: {', '.join(offered)}",
            )
    return {each.name: offered[each.name] for each in parameters if each.name in offered}


def call_for_dict(
    function: Callable[..., Any], given: Mapping[str, Any], key: str
) -> dict[str, Any]:
    made = function(**given)
    if not isinstance(made, dict) or not all(isinstance(name, str) for name in made):
        reason = f"`{key}` must return a dict of values by name, not {type(made).__name__}"
        raise KernelError("exception", reason)
    return dict(made)


def require_plain(value: object) -> None:
    """Refuses a result that could do its work when it is read, after the timer has stopped."""
    kind, torch = type(value), sys.modules.get("torch")
    if kind in (tuple, list, dict, float, int, bool) or value is None:
        return
    if torch and kind in (torch.Tensor, torch.nn.Parameter):
        return
    is_theirs = getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
    if is_theirs and kind.__module__.partition(".")[0] in _ARRAY_LIBRARIES:
        if str(getattr(value, "dtype", "")) != "object":
            return
        raise KernelError("wrong_answer", "returned an array of objects. Return one of numbers")
    raise KernelError(
        "wrong_answer",
        f"returned a `{kind.__name__}`, which may compute when it is read, after the timer has "
        "stopped. Return a plain array or tensor",
    )


def plain_container(value: Any) -> Any:
    """A named tuple or another subclass as its base type, read without running its own code."""
    if isinstance(value, dict):
        return dict(dict.items(value))
    for base in (tuple, list):
        if isinstance(value, base):
            return base(base.__iter__(value))  # type: ignore[arg-type]
    return value


def name_outputs(returned: Any, outputs: Sequence[str]) -> dict[str, Any]:
    """Several outputs come as a tuple in their declared order, or as a dict."""
    if not isinstance(returned, dict):
        values = returned if isinstance(returned, tuple) else [returned]
        returned = dict(zip(outputs, values, strict=True)) if len(values) == len(outputs) else {}
    if set(returned) != set(outputs) or any(value is None for value in returned.values()):
        raise KernelError("exception", f"must return an array for each of: {', '.join(outputs)}")
    return dict(returned)


def require_shape(name: str, shape: Sequence[int], wanted: Sequence[int]) -> None:
    if [size for size in shape if size != 1] != [size for size in wanted if size != 1]:
        reason = f"returned shape {tuple(shape)} for `{name}`, whose shape is {tuple(wanted)}"
        raise KernelError("wrong_answer", reason)


def explain_exception(error: BaseException) -> str:
    """The traceback from the user's first frame on, with paths relative to their project."""
    frames = traceback.extract_tb(error.__traceback__)
    first = next((i for i, frame in enumerate(frames) if ROOT_NAME in frame.filename), len(frames))
    lines = traceback.format_list(frames[first:]) + traceback.format_exception_only(error)
    text = "".join(["Traceback (most recent call last):\n"] * (first < len(frames)) + lines)
    if isinstance(error, ModuleNotFoundError):
        text += (
            f"Install it for {sys.executable}, or choose another interpreter with --python. "
            "If it is part of this project, list the folder that holds it under `[python] path`."
        )
    return without_folders(text).strip()
