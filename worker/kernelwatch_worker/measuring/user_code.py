"""Imports and calls a user's Python, and formats its exceptions."""

import hashlib
import importlib
import sys
import tempfile
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from kernelwatch_kernels.invocations import (
    BufferArgument,
    NumberArgument,
    PythonFunction,
    PythonInvocation,
)
from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.compiling.folder import write_sources
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Runner

_ROOT_NAME = "kernelwatch-sources"


class _Imports:
    """One file's modules. Variants share module names, so only one set is importable at a time."""

    active: "_Imports | None" = None

    def __init__(self, sources: SourceSet, key: str) -> None:
        self._folder = Path(tempfile.gettempdir(), _ROOT_NAME, key)
        write_sources(sources, self._folder)
        self._paths = [str((self._folder / sources.path).parent), str(self._folder)]
        self._modules: dict[str, ModuleType] = {}
        self._names = {part for path in sources.texts for part in Path(path).with_suffix("").parts}

    def activate(self) -> None:
        if _Imports.active is not self:
            if _Imports.active:
                _Imports.active._deactivate()
            sys.path[:0] = self._paths
            sys.modules.update(self._modules)
            _Imports.active = self

    def _deactivate(self) -> None:
        self._modules = {
            name: module
            for name, module in list(sys.modules.items())
            if name.partition(".")[0] in self._names and str(self._folder) in repr(module.__spec__)
        }
        for name in self._modules:
            del sys.modules[name]
        for path in self._paths:
            sys.path.remove(path)


_imports: dict[str, _Imports] = {}


def load_function(function: PythonFunction) -> Callable[..., Any]:
    found: Any = _module_of(function.sources)
    for part in function.name.split("."):
        if not hasattr(found, part):
            raise KernelError("compile", f"{function.sources.path} has no `{function.name}`")
        found = getattr(found, part)
    if not callable(found):
        raise KernelError("compile", f"`{function.name}` is not a function")
    return found  # type: ignore[no-any-return]


def python_runner(
    invocation: PythonInvocation,
    arrays: Mapping[str, Array],
    outputs: Sequence[str],
    store: Callable[[Array, Any], None],
) -> Runner:
    """`store` copies an array that the function returned into one of `arrays`."""
    function, imports = load_function(invocation.function), _imports_of(invocation.function.sources)
    values = [
        arrays[argument.name]
        if isinstance(argument, BufferArgument)
        else (argument.value if isinstance(argument, NumberArgument) else None)
        for argument in invocation.arguments
    ]
    returned: list[Any] = [None]

    def call() -> None:
        imports.activate()
        # Dropped first, so that a caching allocator hands out the same memory again.
        returned[0] = None
        returned[0] = function(*values)

    def collect() -> None:
        if not hasattr(returned[0], "shape") and not isinstance(returned[0], tuple | list | dict):
            return
        for name, value in name_outputs(returned[0], outputs).items():
            shape, wanted = tuple(getattr(value, "shape", ())), tuple(arrays[name].shape)
            if [size for size in shape if size != 1] != [size for size in wanted if size != 1]:
                reason = f"returned shape {shape} for `{name}`, whose shape is {wanted}"
                raise KernelError("wrong_answer", reason)
            store(arrays[name], value.reshape(wanted))

    return Runner(call, collect=collect)


def name_outputs(returned: Any, outputs: Sequence[str]) -> dict[str, Any]:
    """Several outputs come as a tuple in their declared order, or as a dict."""
    if not isinstance(returned, dict):
        values = returned if isinstance(returned, tuple) else [returned]
        returned = dict(zip(outputs, values, strict=True)) if len(values) == len(outputs) else {}
    if set(returned) != set(outputs) or any(value is None for value in returned.values()):
        raise KernelError("exception", f"must return an array for each of: {', '.join(outputs)}")
    return dict(returned)


def explain_exception(error: BaseException) -> str:
    """The traceback from the user's first frame on, with paths relative to their project."""
    frames = traceback.extract_tb(error.__traceback__)
    first = next((i for i, frame in enumerate(frames) if _ROOT_NAME in frame.filename), len(frames))
    lines = traceback.format_list(frames[first:]) + traceback.format_exception_only(error)
    text = "".join(["Traceback (most recent call last):\n"] * (first < len(frames)) + lines)
    for key in _imports:
        text = text.replace(f"{Path(tempfile.gettempdir(), _ROOT_NAME, key)}/", "")
    if isinstance(error, ModuleNotFoundError):
        text += f"Install it for {sys.executable}, or choose another interpreter with --python."
    return text.strip()


def _imports_of(sources: SourceSet) -> _Imports:
    identity = f"{sources.path}{sorted(sources.hashes.items())}"
    key = hashlib.sha256(identity.encode()).hexdigest()[:16]
    if key not in _imports:
        _imports[key] = _Imports(sources, key)
    return _imports[key]


def _module_of(sources: SourceSet) -> ModuleType:
    _imports_of(sources).activate()
    parts = Path(sources.path).with_suffix("").parts
    in_package = "/".join([*parts[:-1], "__init__.py"]) in sources.texts and len(parts) > 1
    name = ".".join(parts) if in_package else parts[-1]
    module = importlib.import_module(name)
    if _ROOT_NAME not in repr(module.__spec__):
        raise KernelError("compile", f"rename {sources.path}: Python has a module `{name}` already")
    return module
