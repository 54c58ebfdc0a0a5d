"""The files that a manifest's programs need on a worker: from the folder, or from a commit."""

import os
import posixpath
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kernelwatch.errors import InvalidInputError
from kernelwatch.git import git_bytes
from kernelwatch.git_history import blobs_of, entries_at
from kernelwatch.wire.programs import MAX_TREE_BYTES, MAX_TREE_FILES, TreeFile
from kernelwatch_kernels.manifest.schema import Manifest, ProgramTable
from kernelwatch_kernels.manifest.tree import Mode, tree_file

_GIT_MODES: dict[str, Mode] = {"100755": "executable", "120000": "link"}
# A folder with one of these was made by a tool, for this machine.
_MADE_HERE = ("CMakeCache.txt", "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta")
_NEVER = ("__pycache__", "node_modules")
_CURE = "name what the program needs with its `files` key"


class _Found(NamedTuple):
    path: str
    size: int
    mode: Mode
    read: Callable[[], bytes]


def working_tree(folder: Path, manifest: Manifest) -> dict[str, TreeFile]:
    """What git tracks, what it would offer to add, and whatever `files` names outright."""
    if not manifest.program:
        return {}
    tracked = _git_paths(folder, "--recurse-submodules")
    is_ignored = not tracked and git_bytes(folder, "check-ignore", ".") is not None
    offered = None if is_ignored else _git_paths(folder, "--others", "--exclude-standard")
    others = [p for p in (_walk(folder) if offered is None else offered) if _is_own(folder, p)]
    named = [
        str(path.relative_to(folder))
        for table in manifest.program
        for pattern in table.files
        for path in (folder.glob(pattern) if pattern != "." else ())
    ]
    paths = [p for p in dict.fromkeys([*(tracked or ()), *others, *named]) if _wanted(manifest, p)]
    tree = _read(list(filter(None, map(partial(_on_disk, folder), paths))), manifest)
    if any(table.build for table in manifest.program):
        # An executable or object file from an earlier build would pass for up to date.
        stale = {path for path in others if path in tree and tree[path].base64} - set(named)
        return {path: file for path, file in tree.items() if path not in stale}
    return tree


def tree_at(folder: Path, sha: str, manifest: Manifest) -> dict[str, TreeFile]:
    if not manifest.program:
        return {}
    entries = [entry for entry in entries_at(folder, sha) if _wanted(manifest, entry.path)]
    _require_room([(entry.path, entry.size) for entry in entries])
    blobs = blobs_of(entries)
    return {e.path: tree_file(blobs[e.blob], _GIT_MODES.get(e.mode, "file")) for e in entries}


def _git_paths(folder: Path, *options: str) -> list[str] | None:
    listed = git_bytes(folder, "ls-files", "-z", *options)
    return None if listed is None else [os.fsdecode(path) for path in listed.split(b"\0") if path]


def _walk(folder: Path) -> Iterator[str]:
    for root, folders, files in os.walk(folder):
        here = Path(root).relative_to(folder)
        files += [name for name in folders if Path(root, name).is_symlink()]
        folders[:] = [name for name in folders if _is_own(folder, str(here / name / "file"))]
        yield from (str(here / name) for name in files)


def _is_own(folder: Path, path: str) -> bool:
    """Of a file that git does not track. A hidden one may hold secrets."""
    if any(part.startswith(".") or part in _NEVER for part in path.split("/")):
        return False
    parents = list(Path(path).parents)[:-1]
    return not any((folder / parent / mark).exists() for parent in parents for mark in _MADE_HERE)


def _wanted(manifest: Manifest, path: str) -> bool:
    outputs = [table.results for table in manifest.program]
    return path not in outputs and any(_names(table, path) for table in manifest.program)


def _names(table: ProgramTable, path: str) -> bool:
    return not table.files or any(_matches(pattern, path) for pattern in table.files)


def _matches(pattern: str, path: str) -> bool:
    """`*` also matches a slash, and a folder stands for all that is in it."""
    pattern = posixpath.normpath(pattern.replace("**/", "*"))
    return pattern == "." or fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")


def _on_disk(folder: Path, name: str) -> _Found | None:
    path = folder / name
    if path.is_symlink():
        return _Found(name, 0, "link", lambda: os.fsencode(path.readlink()))
    if not path.is_file():
        return None
    status = path.stat()
    mode: Mode = "executable" if status.st_mode & 0o100 else "file"
    return _Found(name, status.st_size, mode, path.read_bytes)


def _read(found: list[_Found], manifest: Manifest) -> dict[str, TreeFile]:
    for number, table in enumerate(manifest.program):
        for pattern in table.files:
            if not any(_matches(pattern, each.path) for each in found):
                reason = f"{pattern!r} names no file beside the manifest"
                raise InvalidInputError(f"manifest.program[{number}].files", reason)
    _require_room([(each.path, each.size) for each in found])
    try:
        return {each.path: tree_file(each.read(), each.mode) for each in found}
    except OSError as error:
        raise InvalidInputError(str(error.filename), error.strerror or "cannot be read") from None


def _require_room(sizes: list[tuple[str, int]]) -> None:
    if len(sizes) > MAX_TREE_FILES:
        raise InvalidInputError("tree", f"the folder has over {MAX_TREE_FILES:,} files: {_CURE}")
    if sum(size for _, size in sizes) > MAX_TREE_BYTES:
        largest = max(sizes, key=lambda each: each[1])[0]
        reason = f"the folder has over {MAX_TREE_BYTES >> 20} MiB, most in {largest!r}: {_CURE}"
        raise InvalidInputError("tree", reason)
    for path, _ in sizes:
        if not path.isprintable():
            raise InvalidInputError("tree", f"the name {path!r} cannot be sent: {_CURE}")
