"""A project as it was at a past commit."""

from collections.abc import Sequence
from pathlib import Path

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.git_history import files_at, folders_at, merge_base
from kernelwatch.wire.requests import Variant
from kernelwatch.wire.runs import Commit
from kernelwatch_cli.harness import Harness, harness_at
from kernelwatch_cli.problem_target import manifest_path, problem_file
from kernelwatch_cli.program_files import tree_at
from kernelwatch_cli.targets import manifest_file
from kernelwatch_kernels.manifest.project import read_project
from kernelwatch_kernels.manifest.reading import read_manifest


def find_manifest(target: str, solutions: Sequence[Path] = ()) -> Path:
    if problem := problem_file(target):
        return manifest_path(problem, solutions)
    if path := manifest_file(target):
        return path.absolute()
    raise KernelwatchError(
        f"{target} is built in, and so is the same at every commit: name a manifest of your own"
    )


def variant_at(
    manifest: Path, commit: Commit, current: Variant, harness: Harness | None = None
) -> Variant:
    """With the manifest of the harness, or else the commit, or else today; and today's cases."""
    past = files_at(manifest.parent, commit.sha)

    def read(path: str) -> bytes | None:
        content = past(path)
        is_new = content is None and path == manifest.name
        return (current.manifest or "").encode() if is_new else content

    try:
        if harness:
            return current.model_copy(update={**harness.code_at(commit.sha), "commit": commit})
        text, sources = read_project(manifest.name, read, folders_at(manifest.parent, commit.sha))
        tree = tree_at(manifest.parent, commit.sha, read_manifest(text))
    except InvalidInputError as error:
        raise InvalidInputError(f"at {commit.sha[:10]}", str(error)) from None
    code = {"manifest": text, "sources": sources, "tree": tree}
    return current.model_copy(update={**code, "commit": commit})


def merge_base_variant(
    target: str,
    revision: str,
    current: Variant,
    solutions: Sequence[Path] = (),
    harness_from: str | None = None,
) -> Variant:
    manifest = find_manifest(target, solutions)
    base = merge_base(manifest.parent, revision)
    return variant_at(manifest, base, current, harness_at(manifest, harness_from))


def describe_commit(commit: Commit) -> str:
    return f"{commit.sha[:10]} {commit.subject or ''}".strip()
