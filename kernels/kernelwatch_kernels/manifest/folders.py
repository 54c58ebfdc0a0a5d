"""The files under a manifest's folder, wherever they are: on disk, in git, or in a request."""

import posixpath
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from kernelwatch_kernels.manifest.paths import is_plain

ListFolder = Callable[[str], Iterable[str]]
"""The names in a folder, with a slash after each that is a folder. The top one is ""."""

_MAX_DEPTH = 16
_NOT_SOURCE = re.compile(r"\..*|__pycache__|node_modules|(site|dist)-packages|.*\.(egg|dist)-info")
# What marks a virtual environment, a conda environment and a CMake build.
_GENERATED_MARKS = {"pyvenv.cfg", "conda-meta/", "CMakeCache.txt"}


class Folders:
    def __init__(self, list_folder: ListFolder) -> None:
        self.names = cache(lambda folder: frozenset(list_folder(folder)))

    def walk(self, folder: str, depth: int = _MAX_DEPTH) -> Iterator[str]:
        """The folder and those below it, nearest first, without hidden and generated ones."""
        waiting = deque([(folder, depth)])
        while waiting:
            folder, left = waiting.popleft()
            names = self.names(folder)
            if left < depth and names & _GENERATED_MARKS:
                continue
            yield folder
            inside = (name[:-1] for name in sorted(names) if name.endswith("/") and left)
            kept = (name for name in inside if not _NOT_SOURCE.fullmatch(name))
            waiting += ((posixpath.join(folder, name), left - 1) for name in kept)

    def files_under(self, top: str) -> Iterator[str]:
        for folder in self.walk(top):
            names = (name for name in sorted(self.names(folder)) if not name.startswith("."))
            paths = (posixpath.join(folder, name) for name in names if not name.endswith("/"))
            yield from filter(is_plain, paths)

    def matching(self, pattern: str) -> Iterator[str]:
        """`*` and `?` stay within a name, and `**` spans folders."""
        top = posixpath.dirname(re.split(r"[*?]", pattern)[0])
        wild = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
        parts = re.split(r"(\*\*/|\*\*|\*|\?)", pattern)
        expression = re.compile("".join(wild.get(part) or re.escape(part) for part in parts))
        return filter(expression.fullmatch, self.files_under(top))


def listing_of(paths: Iterable[str]) -> ListFolder:
    names: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        mark = ""
        while path:
            path, name = posixpath.split(path)
            names[path].add(name + mark)
            mark = "/"
    return lambda folder: names.get(folder, ())
