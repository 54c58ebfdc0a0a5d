"""Which other files a source file uses, and the rule that they stay inside the job's folder."""

import ast
import posixpath
import re
import warnings
from collections.abc import Callable, Iterator, Sequence

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.cpp_text import Directive, directives
from kernelwatch_kernels.manifest.paths import inside_folder

Exists = Callable[[str], bool]

_INCLUDING = ("include", "include_next", "import", "embed")
_MAX_INCLUDES = 1000
_MAX_PACKAGE_DEPTH = 16


def included_files(path: str, code: str, include_dirs: Sequence[str], exists: Exists) -> set[str]:
    folders = [posixpath.dirname(path), *include_dirs]
    naming = {(d.name, d.rest): d for d in directives(code) if _names_a_file(d)}
    if sum(name in _INCLUDING for name, _ in naming) > _MAX_INCLUDES:
        raise InvalidInputError(f"sources.{path}", f"includes over {_MAX_INCLUDES:,} files")
    found = (_included_file(path, directive, folders, exists) for directive in naming.values())
    return {file for file in found if file}


def _names_a_file(directive: Directive) -> bool:
    return directive.name in (*_INCLUDING, "line") or directive.name.isdigit()


def _included_file(
    path: str, directive: Directive, folders: list[str], exists: Exists
) -> str | None:
    def refuse(reason: str) -> InvalidInputError:
        return InvalidInputError(f"sources.{path}", f"line {directive.line}: {reason}")

    # A compiler quotes the file that #line names when it reports an error.
    if directive.name not in _INCLUDING:
        named = re.fullmatch(r'\d*\s*(?:"([^"\\]*)"[\d\s]*)?', directive.rest)
        if named is None or inside_folder(named[1] or ".") is None:
            raise refuse("#line may name only a file inside the manifest's folder")
        return None
    match = re.match(r'"([^"]+)"|<([^>]+)>', directive.rest)
    if match is None:
        raise refuse("#include must name its file in quotes or angle brackets, not by a macro")
    name = (match[1] or match[2]).replace("\\", "/")
    for folder in folders if match[1] else folders[1:]:
        candidate = inside_folder(posixpath.join(folder, name))
        if candidate and exists(candidate):
            return candidate
    # What is left is looked up in the toolkit's and the system's include folders.
    if inside_folder(name) is None or ".." in name.split("/"):
        raise refuse(f"#include {match[0]} is not a file inside the manifest's folder")
    return None


def imported_modules(text: str) -> set[tuple[int, str]]:
    """Each import's leading dots and dotted name. `from a import b` gives both `a` and `a.b`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        # Running it reports the error, with its line.
        return set()
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            modules += [(node.level, prefix + alias.name) for alias in node.names]
    return set(modules)


def module_files(path: str, modules: set[tuple[int, str]]) -> Iterator[str]:
    """Where each of a file's imports would be, if it were local."""
    here = posixpath.dirname(path)
    own_package = (0, here.replace("/", "."))
    for level, module in [own_package, *modules]:
        parts = module.split(".")[:_MAX_PACKAGE_DEPTH]
        for root in [posixpath.join(here, *[".."] * (level - 1))] if level else [here, ""]:
            for depth in range(1, len(parts) + 1):
                stem = inside_folder(posixpath.join(root, *parts[:depth]))
                if stem and stem != ".":
                    yield from (f"{stem}.py", f"{stem}/__init__.py")
