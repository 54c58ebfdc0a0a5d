"""A project as it was at a past commit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.git_history import files_at
from kernelwatch.wire.requests import Variant
from kernelwatch.wire.runs import Commit
from kernelwatch_kernels.manifest.project import read_project

MANIFEST_NAME = "kernelwatch.toml"


def find_manifest(target: str | Path) -> Path:
    path = Path(target) / MANIFEST_NAME if Path(target).is_dir() else Path(target)
    if not path.is_file():
        raise KernelwatchError(
            f"there is no manifest {str(path)!r}; past commits are measured through a manifest in "
            "their repository, since the built-in kernels are those of the worker"
        )
    return path.resolve()


def variant_at(manifest: Path, commit: Commit, choices: Mapping[str, Any]) -> Variant:
    """With that commit's own manifest, or today's if it had none.

    `choices` are the fields of a variant that say what to measure, such as `shapes`.
    """
    past = files_at(manifest.parent, commit.sha)

    def read(path: str) -> bytes | None:
        content = past(path)
        return manifest.read_bytes() if content is None and path == manifest.name else content

    try:
        text, sources = read_project(manifest.name, read)
    except InvalidInputError as error:
        raise InvalidInputError(f"at {commit.sha[:10]}", str(error)) from None
    return Variant(manifest=text, sources=sources, commit=commit, **choices)


def describe_commit(commit: Commit) -> str:
    return f"{commit.sha[:10]} {commit.subject or ''}".strip()
