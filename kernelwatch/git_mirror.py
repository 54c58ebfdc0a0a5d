"""A kept copy of a remote repository, fetched with whatever credentials this machine's git has."""

import contextlib
import fcntl
import hashlib
import os
import re
import signal
import subprocess
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from kernelwatch.errors import KernelwatchError
from kernelwatch.git_names import PROTOCOLS, submodule_url
from kernelwatch.kept_folders import remove_beyond
from kernelwatch.wire.runs import Commit

MAX_MIRROR_BYTES = 20 << 30
MAX_LINE_COMMITS = 1000
_MAX_SUBMODULE_DEPTH = 8
_MAX_SUBJECT = 200
_LISTING_S, _WORKING_S, _IN_USE_S = 60, 1800, 3600
_SETTINGS = (
    # A commit that a force-push dropped may still be the good end of a range.
    "gc.pruneExpire=never",
    "gc.autoDetach=false",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
    "core.hooksPath=/dev/null",
    "log.showSignature=false",
)
_VARIABLES = {
    "GIT_ALLOW_PROTOCOL": ":".join(PROTOCOLS),
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LFS_SKIP_SMUDGE": "1",
}
_NOT_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "KERNELWATCH_")


class GitError(KernelwatchError):
    """Git failed. That says nothing of the commit's code."""


def run_git(
    folder: Path, *arguments: str, feed: bytes = b"", timeout_s: float = _WORKING_S
) -> bytes:
    env = {name: text for name, text in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    try:
        # In a session of its own, ssh has no terminal at which to ask for a password.
        process = subprocess.Popen(
            ["git", *settings, "-C", str(folder), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=env | _VARIABLES,
            start_new_session=True,
        )
    except OSError as error:
        raise GitError(f"git could not be started: {error.strerror}") from None
    with process:
        try:
            output, complaint = process.communicate(feed, timeout_s)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise GitError(f"git {arguments[0]} did not end within {timeout_s:g} s") from None
    if process.returncode:
        # This machine's `insteadOf` setting may have put a token in the URL.
        said = re.sub(r"://[^/\s]*@", "://", complaint.decode(errors="replace").replace("\0", ""))
        raise GitError(f"git {arguments[0]} failed: {' '.join(said.split())[:600]}")
    return output


class Mirror:
    def __init__(self, root: Path, url: str, depth: int = 0) -> None:
        """`url` has passed `check_url`. Processes may share a `root`."""
        self.url, self._root, self._depth = url, root, depth
        self.folder = root / f"{hashlib.sha256(url.encode()).hexdigest()[:24]}.git"
        self.folder.mkdir(parents=True, exist_ok=True)
        os.utime(self.folder)

    def git(self, *arguments: str, feed: bytes = b"") -> bytes:
        return run_git(self.folder, *arguments, feed=feed)

    def branches(self) -> tuple[dict[str, str], str | None]:
        """The remote's tips by name, and its default branch."""
        asked = ("ls-remote", "--symref", "--", self.url, "HEAD", "refs/heads/*")
        listing = run_git(self._root, *asked, timeout_s=_LISTING_S).decode(errors="replace")
        tips = re.findall(r"^(\w+)\trefs/heads/(.+)$", listing, re.MULTILINE)
        default = re.search(r"^ref: refs/heads/(.+)\tHEAD$", listing, re.MULTILINE)
        return {name: sha for sha, name in tips}, default[1] if default else None

    def has(self, sha: str) -> bool:
        """With all its history. A fetch that was killed may have left the commit and no more."""
        with contextlib.suppress(GitError):
            self.git("--git-dir=.", "rev-list", "--quiet", "--objects", sha, "--not", "--all")
            return True
        return False

    def fetch(self, sha: str) -> None:
        """Asks the remote only if the commit is not here."""
        if self.has(sha):
            return
        with self.folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for left_by_a_kill in list(self.folder.rglob("*.lock")):
                left_by_a_kill.unlink(missing_ok=True)
            self.git("init", "--quiet", "--bare")
            fetch = ("fetch", "--quiet", "--prune", "--no-recurse-submodules", "--", self.url)
            self.git(*fetch, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
            if not self.has(sha):
                self.git(*fetch, f"{sha}:refs/kept/{sha}")
        mirrors = sorted(self._root.glob("*.git"), key=os.path.getmtime, reverse=True)
        in_use = sum(each.stat().st_mtime > time.time() - _IN_USE_S for each in mirrors)
        remove_beyond(mirrors, MAX_MIRROR_BYTES, spared=in_use)

    def line(self, tip: str, after: str | None, paths: Sequence[str] = ()) -> list[Commit]:
        """The first-parent line up to `tip`, oldest first; with `paths`, what changes those."""
        options = ("--first-parent", f"--max-count={MAX_LINE_COMMITS}", "--format=%H %ct %P%n%s")
        ends = [tip, f"^{after}"] if after else [tip]
        # The prefix keeps a path that starts with a colon from being one of git's magic words.
        limits = [f":(top){'' if path == '.' else path}" for path in paths]
        log = self.git("log", "-z", "--no-follow", *options, *ends, "--", *limits)
        return [_commit(entry) for entry in log.decode(errors="replace").split("\0")[-2::-1]]

    def is_ancestor(self, older: str, newer: str) -> bool:
        return not self.git("rev-list", "--max-count=1", older, f"^{newer}")

    def submodules(self, sha: str) -> dict[str, str]:
        """The commit of each, by its path."""
        listing = os.fsdecode(self.git("ls-tree", "-r", "-d", "-z", sha))
        found = re.findall(r"(?:^|\0)160000 commit (\w+)\t([^\0]+)", listing)
        return {path: inner_sha for inner_sha, path in found}

    def submodule(self, sha: str, path: str, inner_sha: str) -> "Mirror | None":
        """Fetched. None for one that `.gitmodules` does not list, or says not to update."""
        if not self.git("ls-tree", sha, "--", ".gitmodules"):
            return None
        listed = os.fsdecode(self.git("config", "-z", "--list", f"--blob={sha}:.gitmodules"))
        keys = dict(entry.partition("\n")[::2] for entry in listed.split("\0"))
        name = next((k[:-5] for k, text in keys.items() if k[-5:] == ".path" and text == path), "")
        if f"{name}.url" not in keys or keys.get(f"{name}.update") == "none":
            return None
        if self._depth == _MAX_SUBMODULE_DEPTH:
            raise GitError(f"submodules are nested over {_MAX_SUBMODULE_DEPTH} deep")
        try:
            url = submodule_url(self.url, keys[f"{name}.url"])
        except ValueError as error:
            raise GitError(f"the URL of the submodule {path!r} {error}") from None
        inner = Mirror(self._root, url, self._depth + 1)
        inner.fetch(inner_sha)
        return inner

    def check_out(self, sha: str, folder: Path) -> None:
        """A clone of its own, since builds ask git for their version. Objects are hard links."""
        self.git("clone", "--quiet", "--no-checkout", "--", str(self.folder), str(folder))
        run_git(folder, "checkout", "--quiet", "--detach", sha)
        for path, inner_sha in self.submodules(sha).items():
            if inner := self.submodule(sha, path, inner_sha):
                inner.check_out(inner_sha, folder / path)


def _commit(entry: str) -> Commit:
    facts, _, subject = entry.partition("\n")
    sha, seconds, parent, *_ = facts.split(" ")
    # A commit dated in the future would pass for the newest until that day.
    moment = datetime.fromtimestamp(min(int(seconds or 0), int(time.time())), UTC)
    return Commit(sha=sha, time=moment, parent=parent or None, subject=subject[:_MAX_SUBJECT])
