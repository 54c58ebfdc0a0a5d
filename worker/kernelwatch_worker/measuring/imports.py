"""Imports a user's Python from the files that were sent, and from nowhere else."""

import importlib
import sys
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

from kernelwatch_kernels.manifest.project import SourceSet
from kernelwatch_kernels.manifest.python.tree import ImportPath
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.patches import LIBRARIES, Patches
from kernelwatch_worker.source_files import write_sources

ROOT_NAME = "kernelwatch-sources"


class Imports:
    """One project's modules. Variants share module names, so one set is importable at a time."""

    active: "Imports | None" = None

    def __init__(self, path: ImportPath) -> None:
        self.folder = Path(tempfile.gettempdir(), ROOT_NAME, path.tree_hash[:16])
        if not self.folder.exists():
            write_sources(path.tree, self.folder)
        self._paths = [str(self.folder / folder) for folder in path.folders]
        self._modules: dict[str, ModuleType] = {}
        self._others: set[str] = set()
        self._provided = path.provided
        # A module is imported once, so what it replaces is kept for every kernel that uses it.
        self._patches_by_file: dict[str, Patches] = {}
        self._patches_by_kernel: dict[object, Patches] = {}

    def activate(self) -> None:
        if Imports.active is not self:
            if Imports.active:
                Imports.active._deactivate()
            sys.path[:0] = self._paths
            self._others = set(sys.modules) - self._modules.keys()
            sys.modules.update(self._modules)
            Imports.active = self

    @contextmanager
    def loading(self, path: str) -> Iterator[None]:
        """Takes out whatever the block replaces in a library, and notes which file did it."""
        made: Patches = {}
        LIBRARIES.hand_to(made)
        try:
            yield
        finally:
            LIBRARIES.put_back()
            for place, value in made.items():
                file = Path(getattr(getattr(value, "__code__", None), "co_filename", ""))
                is_ours = file.is_relative_to(self.folder)
                maker = file.relative_to(self.folder).as_posix() if is_ours else path
                self._patches_by_file.setdefault(maker, {})[place] = value

    def patches_of(self, kernel: object, files: Collection[str]) -> Patches:
        """Those that importing `files` made, and those of the kernel's calls in earlier cases."""
        LIBRARIES.put_back()
        patches = self._patches_by_kernel.setdefault(kernel, {})
        for file, made in reversed(self._patches_by_file.items()):
            for place, value in made.items() if file in files else ():
                patches.setdefault(place, value)
        return patches

    def refuse_foreign(self) -> None:
        for name, module in list(sys.modules.items()):
            ours = self._provided.get(name.partition(".")[0])
            file = ours and getattr(module, "__dict__", {}).get("__file__")
            if file and module.__name__ == name and not str(file).startswith(f"{self.folder}/"):
                raise KernelError(
                    "compile",
                    f"`{name}` came from {file}, and not from this project's {ours}, so another "
                    "copy would be measured. Uninstall that one, or rename this one",
                )

    def _deactivate(self) -> None:
        added = {name: sys.modules[name] for name in sys.modules.keys() - self._others}
        self._modules = {
            n: module for n, module in added.items() if str(self.folder) in _origin(module)
        }
        for name in self._modules:
            del sys.modules[name]
        # The user's code may have added folders of its own.
        self._paths = [path for path in sys.path if str(path).startswith(str(self.folder))]
        sys.path[:] = [path for path in sys.path if path not in self._paths]


_imports: dict[object, Imports] = {}


def imports_of(sources: SourceSet) -> Imports:
    path = sources.import_path
    assert path is not None
    if (key := (path.tree_hash, path.folders)) not in _imports:
        _imports[key] = Imports(path)
    return _imports[key]


def module_of(sources: SourceSet) -> ModuleType:
    assert sources.import_path is not None
    imports, name = imports_of(sources), sources.import_path.module_name(sources.path)
    imports.activate()
    try:
        module = importlib.import_module(name)
    except ImportError:
        imports.refuse_foreign()
        raise
    if ROOT_NAME not in _origin(module):
        raise KernelError(
            "compile", f"rename {sources.path}: Python has a module `{name}` already, {module}"
        )
    imports.refuse_foreign()
    return module


def defined_in(module: object, name: str, where: str) -> Any:
    """`name` may have dots. `where` names the module for the user."""
    try:
        return attrgetter(name)(module)
    except AttributeError:
        raise KernelError("compile", f"{where} has no `{name}`") from None


def refuse_foreign_modules() -> None:
    """After a call, which may have imported more."""
    if Imports.active:
        Imports.active.refuse_foreign()


def without_folders(text: str) -> str:
    """With paths as they are in the user's project."""
    for imports in _imports.values():
        text = text.replace(f"{imports.folder}/", "")
    return text


def _origin(module: object) -> str:
    """Read from its dict, because a lazy module imports more when asked for an attribute."""
    fields = getattr(module, "__dict__", {})
    # A namespace package has folders and no file.
    return str(fields.get("__file__") or getattr(fields.get("__path__"), "_path", ""))
