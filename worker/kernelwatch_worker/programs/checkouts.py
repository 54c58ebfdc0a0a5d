"""A program's files, where the job names a URL and a commit."""

import hashlib
import io
import os
import posixpath
from pathlib import Path

from kernelwatch.git_mirror import Mirror
from kernelwatch.wire.checkouts import Checkout
from kernelwatch_worker.cache_folder import cache_folder

_MAX_TEXT_BYTES = 256_000
_MAX_CHANGED_FILES = 20
_BLOBS_AT_ONCE = 500


class FetchedCommit:
    """Git's failures are raised, and fail the job: they are no result of the program."""

    def __init__(self, checkout: Checkout) -> None:
        self.checkout = checkout
        self._mirror = Mirror(cache_folder() / "mirrors", checkout.url)
        self._mirror.fetch(checkout.sha)
        objects = self._objects(checkout.sha)
        small = sorted({name for name, is_small in objects.values() if is_small})
        hashes = {
            name: hashlib.sha256(content).hexdigest()
            for start in range(0, len(small), _BLOBS_AT_ONCE)
            for name, content in self._read(small[start : start + _BLOBS_AT_ONCE]).items()
        }
        self.hashes = {
            posixpath.relpath(f"/{path}", f"/{checkout.folder}"): hashes.get(name, name)
            for path, (name, _) in objects.items()
        }
        """By path from the manifest's folder. A large file or a submodule has git's own hash."""
        self.changed_texts = self._changed_texts(objects)
        """Both sides of what the commit changed, for an alert's diff."""

    def write(self, folder: Path) -> None:
        self._mirror.check_out(self.checkout.sha, folder)

    def _objects(self, sha: str) -> dict[str, tuple[str, bool]]:
        """By path: git's name for it, and whether it is a small file."""
        objects = {}
        for line in self._mirror.git("ls-tree", "-r", "-z", "--long", sha).split(b"\0")[:-1]:
            facts, _, path = os.fsdecode(line).partition("\t")
            _, kind, name, size = facts.split()
            objects[path] = name, kind == "blob" and int(size) <= _MAX_TEXT_BYTES
        return objects

    def _read(self, names: list[str]) -> dict[str, bytes]:
        stream = io.BytesIO(self._mirror.git("cat-file", "--batch", feed="\n".join(names).encode()))
        return {name: stream.read(int(stream.readline().split()[2]) + 1)[:-1] for name in names}

    def _changed_texts(self, new: dict[str, tuple[str, bool]]) -> list[str]:
        parents = self._mirror.git("rev-parse", f"{self.checkout.sha}^@").decode().split()
        old = self._objects(parents[0]) if parents else new
        paths = [path for path in {**new, **old} if old.get(path) != new.get(path)]
        sides = [side[p] for p in paths[:_MAX_CHANGED_FILES] for side in (old, new) if p in side]
        contents = self._read(sorted({name for name, is_small in sides if is_small}))
        return [each.decode(errors="replace") for each in contents.values() if b"\0" not in each]
