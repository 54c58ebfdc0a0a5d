"""SOL-ExecBench and FlashInfer-Bench: builds a solution, and calls it as its spec says."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import torch

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.manifest.problems.solutions import Solution, read_solution
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.imports import defined_in, imports_of, module_of
from kernelwatch_worker.pytorch.problems.definitions import SIGNATURE, Signature, inline_sources
from kernelwatch_worker.source_files import write_sources

_COMPILED_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")


class _Call:
    def __init__(self, run: Any, activate: Callable[[], None], spec: Solution | None) -> None:
        self._run, self._activate, self._spec = run, activate, spec
        self._destinations: list[Any] = []

    def prepare(self, **values: Any) -> None:
        """Before each call, outside the timing."""
        self._activate()
        signature: Signature = values[SIGNATURE]
        if self._spec:
            takes_destinations = self._spec.spec.destination_passing_style
        else:
            parameters = inspect.signature(self._run).parameters.values()
            takes_destinations = sum(p.default is p.empty for p in parameters) > len(
                signature.inputs
            )
        # FlashInfer-Bench leaves them uninitialised, and SOL-ExecBench clears them.
        allocate = torch.empty if self._spec and self._spec.spec.language else torch.zeros
        self._destinations = []
        for shape, dtype in signature.outputs.values() if takes_destinations else ():
            self._destinations.append(allocate(shape, dtype=dtype, device=signature.device))

    def __call__(self, **values: Any) -> Any:
        signature: Signature = values[SIGNATURE]
        returned = self._run(*(values[name] for name in signature.inputs), *self._destinations)
        return signature.named(self._destinations or returned)


def solution(function: PythonFunction) -> Callable[..., Any]:
    sources, name, spec = function.sources, function.name, None
    if sources.path.endswith(".json"):
        spec = read_solution(sources.path, sources.texts.get)
        path, name = spec.entry
        if not path.endswith(".py"):
            return _Call(defined_in(_built(spec.model_dump_json()), name, path), lambda: None, spec)
        sources = inline_sources(path, spec.texts)
    run = defined_in(module_of(sources), name, sources.path)
    return _Call(run, imports_of(sources).activate, spec)


@cache
def _built(text: str) -> Any:
    """Once for all the cases of a task, because PyTorch's headers take a minute to compile."""
    spec = Solution.model_validate_json(text)
    name = f"solution_{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    folder = Path(tempfile.gettempdir(), name)
    write_sources(spec.texts, folder)
    files = [str(folder / path) for path in spec.texts if path.endswith(_COMPILED_SUFFIXES)]
    cutlass = Path(os.environ.get("CUTLASS_DIR", "/usr/local/cutlass"))
    includes = [str(folder), str(cutlass / "include"), str(cutlass / "tools/util/include")]
    options, on_gpu = spec.spec.compile_options, any(file.endswith(".cu") for file in files)
    linked = [*options.ld_flags, *["-lcublas"] * on_gpu]
    try:
        if spec.binding == "torch":
            from torch.utils.cpp_extension import load

            return load(
                name,
                files,
                options.cflags,
                options.cuda_cflags,
                extra_ldflags=linked,
                extra_include_paths=includes,
            )
        import tvm_ffi.cpp

        return tvm_ffi.cpp.load(
            name,
            cpp_files=[file for file in files if not file.endswith(".cu")],
            cuda_files=[file for file in files if file.endswith(".cu")],
            extra_ldflags=linked,
            extra_include_paths=includes,
        )
    except RuntimeError as error:
        raise KernelError("compile", str(error).replace(f"{folder}/", "")) from None
