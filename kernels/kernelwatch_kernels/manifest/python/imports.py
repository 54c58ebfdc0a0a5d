"""Which modules a Python file imports."""

import ast
import warnings
from collections.abc import Iterator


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
