"""How a project's Python is imported where it is measured."""

import hashlib
import posixpath
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, eq=False)
class ImportPath:
    tree: Mapping[str, str]
    """Every file of the project, so that its functions share one copy of each package."""
    tree_hash: str
    folders: tuple[str, ...]
    """In front of the interpreter's own path. The project's top folder is ""."""
    installed: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        tree: Mapping[str, str],
        entry: str,
        roots: Sequence[str],
        tree_hash: str = "",
        installed: Sequence[str] = (),
    ) -> "ImportPath":
        """The entry's own folder comes first, as a script's does, unless a root holds it."""
        here, above = posixpath.dirname(entry), package_root(entry, tree)
        is_in_root = above != here and above in roots
        own = [] if is_in_root or here in ("", *roots) else [here, above]
        return cls(
            tree, tree_hash or hash_of(tree), tuple(dict.fromkeys([*own, *roots, ""])), installed
        )

    def module_name(self, path: str) -> str:
        here = posixpath.dirname(path)
        if posixpath.join(here, "__init__.py") in self.tree:
            above = package_root(path, self.tree)
            # Unless a root holds the package, the folders above it are namespace packages.
            here = "" if here in self.folders and above else above
        name = posixpath.relpath(path, here or ".").removesuffix(".py").removesuffix("/__init__")
        return name.replace("/", ".")

    @cached_property
    def provided(self) -> dict[str, str]:
        """The file or folder behind each top-level module name."""
        found: dict[str, str] = {}
        for folder in reversed(self.folders):
            prefix = f"{folder}/" if folder else ""
            for path in self.tree:
                if path.endswith(".py") and path.startswith(prefix):
                    first = path.removeprefix(prefix).partition("/")[0]
                    found[first.removesuffix(".py")] = prefix + first
        # A plain folder may share its name with a library that its files use, as `triton/` does.
        return {
            name: path
            for name, path in found.items()
            if name not in sys.stdlib_module_names
            and name not in self.installed
            and (name not in LIBRARIES or path in self.tree or f"{path}/__init__.py" in self.tree)
        }


LIBRARIES = frozenset(
    ("numpy", "scipy", "torch", "triton", "cupy", "cupyx", "cuda", "cutlass", "jax", "numba")
)
"""Taken to be installed, unless the project has them on its import path."""


def package_root(path: str, tree: Mapping[str, str]) -> str:
    """The folder that holds the file's outermost package, or else the file."""
    folder = posixpath.dirname(path)
    while folder and f"{folder}/__init__.py" in tree:
        folder = posixpath.dirname(folder)
    return folder


def hash_of(tree: Mapping[str, str]) -> str:
    return hashlib.sha256(repr(sorted(tree.items())).encode(errors="replace")).hexdigest()
