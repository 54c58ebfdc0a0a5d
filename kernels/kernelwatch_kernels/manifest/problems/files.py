"""Where the other files of a definition lie."""

import posixpath
from collections.abc import Callable, Container, Iterator

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.paths import inside_folder, is_plain

BLOB_SUFFIX = ".safetensors"
"""A request holds only text, so such a file travels as base64."""


def workloads_of(definition: str, exists: Callable[[str], bool]) -> str:
    """Beside it, or under `workloads` in a tree that has it under `definitions`."""
    candidates = [posixpath.join(posixpath.dirname(definition), "workload.jsonl")]
    top, found, rest = f"/{definition}".rpartition("/definitions/")
    if found:
        candidates.insert(0, f"{top}/workloads/{rest}l".removeprefix("/"))
    for path in filter(exists, candidates):
        return path
    raise InvalidInputError(definition, f"has no workloads: there is no file {candidates[0]}")


def blob_candidates(path: str, definition: str) -> Iterator[str]:
    """A blob's path starts at the top of its data set, which may lie anywhere above."""
    parts, folders = (inside_folder(path) or "").split("/"), definition.split("/")[:-1]
    for start in range(len(parts)):
        for depth in range(len(folders), -1, -1):
            if is_plain(candidate := "/".join([*folders[:depth], *parts[start:]])):
                yield candidate


def blob_among(path: str, definition: str, files: Container[str]) -> str | None:
    return next((each for each in blob_candidates(path, definition) if each in files), None)
