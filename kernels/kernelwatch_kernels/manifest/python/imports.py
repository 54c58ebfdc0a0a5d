"""Which local modules a Python file uses."""

import ast
import posixpath
import warnings
from collections.abc import Callable, Iterator

from kernelwatch_kernels.manifest.paths import inside_folder

_MAX_PACKAGE_DEPTH = 16


def imported_modules(text: str) -> set[tuple[int, str]]:
    """Each import's leading dots and dotted name. `from a import b` gives both `a` and `a.b`."""
    if "import" not in text:
        return set()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        # Running it reports the error, with its line.
        return set()
    modules = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            modules += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            modules += [(node.level, prefix + alias.name) for alias in node.names]
    return set(modules)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Expressions, which are most of a tree, hold no import."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += (
            child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)
        )


def module_files(
    path: str, modules: set[tuple[int, str]], root_of: Callable[[str], str | None]
) -> Iterator[str]:
    """Where each of a file's imports would be, if it were local."""
    here = posixpath.dirname(path)
    folders = here.split("/")[:_MAX_PACKAGE_DEPTH] if here else []
    yield from ("/".join([*folders[: n + 1], "__init__.py"]) for n in range(len(folders)))
    for level, module in modules:
        parts = module.split(".")[:_MAX_PACKAGE_DEPTH]
        above = posixpath.join(here, *[".."] * (level - 1))
        for root in [above] if level else [here, root_of(parts[0]) or ""]:
            for depth in range(1, len(parts) + 1):
                stem = inside_folder(posixpath.join(root, *parts[:depth]))
                if stem and stem != ".":
                    yield from (f"{stem}.py", f"{stem}/__init__.py")
