"""The commit that a folder holds, from git or else from the variables of a CI service."""

import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from kernelwatch.ci import commit_from_ci
from kernelwatch.wire.runs import Commit

_MAX_SUBJECT = 200


def git_bytes(folder: Path, *arguments: str, feed: bytes = b"") -> bytes | None:
    """What git prints, or None when it fails or is not installed."""
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", "-C", str(folder), *arguments],
            input=feed,
            capture_output=True,
            check=False,
        )
    except OSError:
        return None
    return None if done.returncode else done.stdout


def git_text(folder: Path, *arguments: str) -> str | None:
    output = git_bytes(folder, *arguments)
    return None if output is None else output.decode(errors="replace").strip()


def commit_at(folder: Path, revision: str) -> Commit | None:
    """The commit that `revision` names, with no branch."""
    if revision.startswith("-"):
        return None
    sha = git_text(folder, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    # `git log` hides the parent of a shallow clone's oldest commit; the object still names it.
    text = sha and git_text(folder, "cat-file", "commit", sha)
    if not sha or not text:
        return None
    head, _, message = text.partition("\n\n")
    # Reversed, so that a merge's first parent wins.
    fields = dict(line.partition(" ")[::2] for line in reversed(head.split("\n")))
    return Commit(
        sha=sha,
        time=datetime.fromtimestamp(int(fields["committer"].split()[-2]), UTC),
        parent=fields.get("parent"),
        subject=message.partition("\n")[0].replace("\x00", "")[:_MAX_SUBJECT],
    )


def main_branch(folder: Path) -> str | None:
    remote = git_text(folder, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
    if remote:
        return remote.removeprefix("refs/remotes/origin/")
    known = [
        f"refs/{place}/{name}"
        for place in ("remotes/origin", "heads")
        for name in ("main", "master", "trunk")
    ]
    found = (git_text(folder, "for-each-ref", "--format=%(refname)", *known) or "").split()
    return next((ref.rpartition("/")[2] for ref in known if ref in found), None)


def current_commit(folder: Path) -> Commit | None:
    """None outside git and CI. Only changes to tracked files make a tree dirty."""
    commit = commit_at(folder, "HEAD")
    from_ci = commit_from_ci(os.environ, commit.sha if commit else None)
    if commit is None:
        return from_ci
    checked_out = git_text(folder, "symbolic-ref", "--quiet", "HEAD")
    commit.branch = checked_out.removeprefix("refs/heads/") if checked_out else None
    commit.dirty = bool(git_text(folder, "status", "--porcelain", "--untracked-files=no"))
    if from_ci:
        commit.branch = from_ci.branch or commit.branch
    commit.main_branch = (from_ci and from_ci.main_branch) or main_branch(folder)
    return commit
