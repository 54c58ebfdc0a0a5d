"""An example's commits: its files, and the edits that its `revisions.toml` makes to them."""

import subprocess
import tomllib
from pathlib import Path
from typing import NamedTuple

from kernelwatch.git import current_commit
from kernelwatch.wire.runs import Commit

_REVISIONS = "revisions.toml"

Files = dict[str, str]


class Version(NamedTuple):
    subject: str
    files: Files
    runs: int


def versions_of(example: Path) -> list[Version]:
    story = tomllib.loads((example / _REVISIONS).read_text())
    paths = (example / story.get("files", ".")).iterdir()
    files = {path.name: path.read_text() for path in paths if path.is_file()}
    files.pop(_REVISIONS, None)
    versions = []
    for revision in story["revision"]:
        for old, new in revision["edits"]:
            if not any(old in text for text in files.values()):
                raise ValueError(f"{example}: {revision['subject']!r} finds no {old!r} to replace")
            files = {name: text.replace(old, new) for name, text in files.items()}
        versions.append(Version(revision["subject"], files, revision.get("runs", 1)))
    return versions


def commit(repository: Path, folder: str, subject: str, files: Files) -> Commit | None:
    def git(*arguments: str) -> None:
        identity = ["-c", "user.name=Kernelwatch", "-c", "user.email=demo@example.invalid"]
        subprocess.run(["git", "-C", repository, *identity, *arguments], check=True)

    (repository / folder).mkdir(parents=True, exist_ok=True)
    if not (repository / ".git").exists():
        git("init", "--quiet", "--initial-branch", "main")
    for name, text in files.items():
        (repository / folder / name).write_text(text)
    git("add", ".")
    git("commit", "--quiet", "--no-gpg-sign", "--message", subject)
    return current_commit(repository)
