"""Which files a C++ source includes, and the rule that they stay inside the job's folder."""

import posixpath
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.cpp.directives import Directive, directives
from kernelwatch_kernels.manifest.paths import inside_folder
from kernelwatch_kernels.manifest.schema import BuildTable

Exists = Callable[[str], bool]

_INCLUDING = ("include", "include_next", "import", "embed")
_MAX_INCLUDES = 1000


def included_files(path: str, code: str, build: BuildTable, exists: Exists) -> dict[str, str]:
    """The local files, by how the `#include` spells them. Every `#if` branch counts."""
    folders = [posixpath.dirname(path), *build.include_dirs]
    naming = {(d.name, d.rest): d for d in directives(code) if _names_a_file(d)}
    if sum(name in _INCLUDING for name, _ in naming) > _MAX_INCLUDES:
        raise InvalidInputError(f"sources.{path}", f"includes over {_MAX_INCLUDES:,} files")
    # The line that includes a skipped header is removed before compiling.
    kept = (d for d in naming.values() if not is_skipped(d, build.skip_headers))
    return {d.rest: file for d in kept if (file := _included_file(path, d, folders, exists))}


def is_skipped(directive: Directive, patterns: Sequence[str]) -> bool:
    header = directive.rest.strip('<>"')
    return directive.name == "include" and any(fnmatchcase(header, p) for p in patterns)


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
        raise refuse(
            f"#include {match[0]} is not a file inside the manifest's folder; move the manifest "
            "above it, or list it in `skip_headers` if only host code needs it"
        )
    return None
