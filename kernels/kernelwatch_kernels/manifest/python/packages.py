"""Finds the project's own modules behind a file's imports, and the packages that hold them."""

import itertools
import posixpath
import sys
from collections.abc import Iterator
from functools import cache, cached_property

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.folders import Folders
from kernelwatch_kernels.manifest.paths import inside_folder
from kernelwatch_kernels.manifest.python.tree import LIBRARIES
from kernelwatch_kernels.manifest.schema import PythonTable

USUAL_ROOTS = ("", "src", "python", "lib")
_MAX_PACKAGE_DEPTH = 16
_MAX_SEARCHED_FOLDERS, _MAX_SEARCHED_DEPTH = 3000, 5
_NOT_SEARCHED = {"build", "dist", "third_party", "3rdparty", "vendor", "external"}


class Packages:
    def __init__(self, folders: Folders, table: PythonTable) -> None:
        self._folders, self._installed = folders, table.installed
        self.declared = ["" if folder == "." else folder for folder in table.path]
        self.root_of = cache(self._root_of)

    def modules_used(self, path: str, modules: set[tuple[int, str]]) -> Iterator[str]:
        """The files that these imports may load, of which the caller keeps those that exist."""
        here = posixpath.dirname(path)
        folders = here.split("/")[:_MAX_PACKAGE_DEPTH] if here else []
        yield from ("/".join([*folders[: n + 1], "__init__.py"]) for n in range(len(folders)))
        for level, module in modules:
            parts = module.split(".")[:_MAX_PACKAGE_DEPTH]
            above = posixpath.join(here, *[".."] * (level - 1))
            for root in [above] if level else [here, self.root_of(here, parts[0]) or ""]:
                for depth in range(1, len(parts) + 1):
                    stem = inside_folder(posixpath.join(root, *parts[:depth]))
                    if stem and stem != ".":
                        yield from (f"{stem}.py", f"{stem}/__init__.py")

    def roots_used(self, path: str, modules: set[tuple[int, str]]) -> set[str]:
        roots = (self.root_of(posixpath.dirname(path), name) for name in top_names(modules))
        above = (posixpath.dirname(each) for each in self.packages_used(path, set()))
        usual = (root for root in above if posixpath.basename(root) in USUAL_ROOTS)
        return {root for root in (*roots, *usual) if root}

    def packages_used(self, path: str, modules: set[tuple[int, str]]) -> set[str]:
        """The folders of the file's own package, and of each that it imports from a root."""
        here = folder = posixpath.dirname(path)
        found = set()
        while folder and "__init__.py" in self._folders.names(folder):
            found, folder = {folder}, posixpath.dirname(folder)
        for name in top_names(modules):
            root = self.root_of(here, name)
            if root is None and not found and name not in self._installed:
                root = here
            if root is not None and self._is_package(root, name):
                found.add(posixpath.join(root, name))
        return found

    def is_foreign(self, name: str) -> bool:
        return name in sys.stdlib_module_names or name in LIBRARIES or name in self._installed

    def is_local(self, path: str, name: str) -> bool:
        here = posixpath.dirname(path)
        return self.root_of(here, name) is not None or f"{name}.py" in self._folders.names(here)

    def _root_of(self, here: str, name: str) -> str | None:
        """The folder from which a file in `here` imports a top-level name, other than `here`."""
        if name in self._installed:
            return None
        parts = here.split("/") if here else []
        above = ("/".join(parts[:count]) for count in range(len(parts), 0, -1))
        # A repository of several projects has a `src` in each.
        usual = [*USUAL_ROOTS, *(f"{top}/{root}" for top in above for root in USUAL_ROOTS[1:])]
        for root in [*self.declared, *([""] if self.is_foreign(name) else usual)]:
            is_root = root in ("", *self.declared) or "__init__.py" not in self._folders.names(root)
            if is_root and (
                f"{name}.py" in self._folders.names(root) or self._is_package(root, name)
            ):
                return root
        if self.is_foreign(name) or {f"{name}.py", f"{name}/"} & self._folders.names(here):
            return None
        roots = self._packages_elsewhere.get(name, [])
        if len(roots) > 1:
            reason = f"`{name}` is in both {roots[0]} and {roots[1]}; list the folder that is meant"
            raise InvalidInputError("manifest.python.path", reason)
        return next(iter(roots), None)

    def _is_package(self, root: str, name: str) -> bool:
        if f"{name}/" not in self._folders.names(root):
            return False
        folder = posixpath.join(root, name)
        if "__init__.py" in self._folders.names(folder):
            return True
        files = () if self.is_foreign(name) else self._folders.files_under(folder)
        return any(path.endswith(".py") for path in files)

    @cached_property
    def _packages_elsewhere(self) -> dict[str, list[str]]:
        roots: dict[str, list[str]] = {}
        walk = self._folders.walk("", _MAX_SEARCHED_DEPTH)
        for folder in itertools.islice(walk, _MAX_SEARCHED_FOLDERS):
            root, name = posixpath.split(folder)
            above = ("/".join(root.split("/")[: n + 1]) for n in range(root.count("/") + 1))
            if (
                root
                and "__init__.py" in self._folders.names(folder)
                and not any("__init__.py" in self._folders.names(each) for each in above)
                and not _NOT_SEARCHED.intersection(root.split("/"))
            ):
                roots.setdefault(name, []).append(root)
        return roots


def top_names(modules: set[tuple[int, str]]) -> set[str]:
    return {module.partition(".")[0] for level, module in modules if not level}
