"""How the sources of two results differ."""

from collections.abc import Callable, Mapping
from difflib import unified_diff

from pydantic import TypeAdapter, ValidationError

from kernelwatch.wire.comparisons import SourceDiff
from kernelwatch.wire.evidence import Build
from kernelwatch.wire.results import Result

ReadSources = Callable[[set[str]], Mapping[str, str]]
"""The texts that are known, by hash."""

# Diffing takes time that grows with the square of a file's length, at worst.
_MAX_LINES = 10_000
_MAX_FILES = 20
_INDEX = TypeAdapter(dict[str, str])


def diffs_between(before: Result, after: Result, read: ReadSources) -> list[SourceDiff]:
    if before.build is None or after.build is None:
        return []
    old, new = _files(before.build, read), _files(after.build, read)
    if old is None or new is None:
        return []
    was, now = before.build.source or "", after.build.source or ""
    former_paths = {}
    if was in old and now in new and was not in new and now not in old:
        # Another kernel, or a renamed file: its own file is held against the other's.
        old[now], former_paths[now] = old.pop(was), was
    paths = [path for path in {**new, **old} if old.get(path) != new.get(path)][:_MAX_FILES]
    texts = read({files[path] for files in (old, new) for path in paths if path in files})
    return [
        SourceDiff(
            path=path,
            diff=_diff(
                (former_paths.get(path, path), texts.get(old.get(path, ""), "")),
                (path, texts.get(new.get(path, ""), "")),
            ),
        )
        for path in paths
        if all(files[path] in texts for files in (old, new) if path in files)
    ]


def _files(build: Build, read: ReadSources) -> dict[str, str] | None:
    if build.index is None:
        return dict(build.files)
    try:
        return _INDEX.validate_json(read({build.index}).get(build.index, ""))
    except ValidationError:
        return None


def _diff(old: tuple[str, str], new: tuple[str, str]) -> str:
    """Each side is a path and its text."""
    sides = old[1].splitlines(), new[1].splitlines()
    if max(map(len, sides)) > _MAX_LINES:
        return f"The file changed, and with over {_MAX_LINES:,} lines is too long to compare."
    return "\n".join(unified_diff(*sides, f"a/{old[0]}", f"b/{new[0]}", lineterm=""))
