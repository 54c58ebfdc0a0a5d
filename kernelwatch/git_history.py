"""Past commits and their files, read from git's objects. The working tree is never touched."""

import io
import os
import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kernelwatch.errors import KernelwatchError
from kernelwatch.git import commit_at, git_bytes, git_text, main_branch
from kernelwatch.wire.runs import Commit

_MAX_SYMLINKS = 8


def _shallow_advice(folder: Path) -> str:
    if git_text(folder, "rev-parse", "--is-shallow-repository") != "true":
        return ""
    return (
        "; this clone is shallow, so run `git fetch --unshallow`"
        " (in CI: `fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)"
    )


def find_commit(folder: Path, revision: str) -> Commit:
    """A CI's checkout has `origin/main` and no `main`, so that is tried too."""
    if commit := commit_at(folder, revision) or commit_at(folder, f"origin/{revision}"):
        return commit
    if git_text(folder, "rev-parse", "--git-dir") is None:
        raise KernelwatchError(f"{folder} is not in a git repository that git can read")
    advice = _shallow_advice(folder) or "; fetch it first"
    raise KernelwatchError(f"git knows no commit {revision!r} here{advice}")


def merge_base(folder: Path, revision: str) -> Commit:
    sha = git_text(folder, "merge-base", "HEAD", find_commit(folder, revision).sha)
    if not sha:
        raise KernelwatchError(f"HEAD and {revision} share no commit{_shallow_advice(folder)}")
    return find_commit(folder, sha)


def _is_ancestor(folder: Path, older: str, newer: str) -> bool:
    return git_text(folder, "merge-base", "--is-ancestor", older, newer) is not None


def branch_named(folder: Path, revision: str) -> str | None:
    if revision.startswith("-"):
        return None
    for name in (revision, f"origin/{revision}"):
        ref = git_text(folder, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", name)
        for prefix in ("refs/heads/", "refs/remotes/origin/"):
            if ref and ref.startswith(prefix):
                return ref.removeprefix(prefix)
    return None


def with_branch(folder: Path, commit: Commit, reached_by: str) -> Commit:
    """On the main branch if that holds it, and otherwise on the branch that led to it."""
    main = main_branch(folder)
    tips = (f"refs/heads/{main}", f"refs/remotes/origin/{main}") if main else ()
    on_main = any(_is_ancestor(folder, commit.sha, tip) for tip in tips)
    branch = main if on_main else branch_named(folder, reached_by)
    return commit.model_copy(update={"branch": branch, "main_branch": main})


def split_range(text: str) -> tuple[str, str]:
    older, dots, newer = text.partition("..")
    if not dots or not older or newer.startswith("."):
        raise KernelwatchError(f"{text!r} is not a range of commits, such as v1.0..main")
    return older, newer or "HEAD"


def commits_between(folder: Path, older: Commit, newer: Commit) -> list[str]:
    """The hashes after `older` up to `newer`, oldest first. A merged branch counts as one."""
    span = f"{older.sha}..{newer.sha}"
    shas = (git_text(folder, "rev-list", "--first-parent", "--reverse", span) or "").split()
    if not shas:
        raise KernelwatchError(
            f"no commits lead from {older.sha[:10]} to {newer.sha[:10]}: name the older one first"
        )
    return shas


def folders_at(folder: Path, sha: str) -> Callable[[str], list[str]]:
    """Lists a path, relative to `folder`, as it was at a commit. A slash follows each folder."""

    @cache
    def listing() -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        entries = git_bytes(folder, "ls-tree", "-r", "-t", "-z", sha) or b""
        for entry in filter(None, entries.decode(errors="replace").split("\0")):
            facts, _, path = entry.partition("\t")
            parent, name = posixpath.split(path)
            if name:
                names.setdefault(parent, []).append(name + "/" * (" blob " not in facts))
        return names

    return lambda path: listing().get(path, [])


def files_at(folder: Path, sha: str) -> Callable[[str], bytes | None]:
    """Reads a path, relative to `folder`, as it was at a commit."""
    prefix = git_text(folder, "rev-parse", "--show-prefix") or ""

    def read(path: str) -> bytes | None:
        for _ in range(_MAX_SYMLINKS):
            full = posixpath.normpath(f"{prefix}{path}")
            entry = git_bytes(
                folder, "--literal-pathspecs", "ls-tree", "--full-tree", sha, "--", full
            )
            mode, kind, name = entry.split(maxsplit=3)[:3] if entry else (b"", b"", b"")
            content = (
                git_bytes(folder, "cat-file", "blob", name.decode()) if kind == b"blob" else None
            )
            if mode != b"120000" or content is None:
                return content
            path = posixpath.join(posixpath.dirname(path), content.decode(errors="replace"))
        return None

    return read


class Entry(NamedTuple):
    path: str
    mode: str
    blob: str
    size: int
    repository: Path
    """A folder of the repository that holds the blob, which may be a submodule."""


def entries_at(folder: Path, sha: str) -> list[Entry]:
    """Every file under `folder` at a commit, with those of submodules that are checked out."""
    entries = []
    for line in (git_bytes(folder, "ls-tree", "-r", "-z", "--long", sha) or b"").split(b"\0")[:-1]:
        facts, _, path = os.fsdecode(line).partition("\t")
        mode, kind, name, size = facts.split()
        if kind == "blob":
            entries.append(Entry(path, mode, name, int(size), folder))
        elif (folder / path / ".git").exists():
            inside = entries_at(folder / path, name)
            entries += [each._replace(path=f"{path}/{each.path}") for each in inside]
    return entries


def blobs_of(entries: list[Entry]) -> dict[str, bytes]:
    blobs = {}
    for repository in {entry.repository for entry in entries}:
        sizes = {entry.blob: entry.size for entry in entries if entry.repository == repository}
        output = git_bytes(repository, "cat-file", "--batch", feed="\n".join(sizes).encode())
        if output is None:
            raise KernelwatchError(f"git could not read the files of a commit in {repository}")
        stream = io.BytesIO(output)
        for blob, size in sizes.items():
            stream.readline()
            blobs[blob] = stream.read(size + 1)[:size]
    return blobs
