"""A commit's files in a mirror, with those of its submodules."""

import posixpath
from functools import cache

from kernelwatch.git_history import files_at, folders_at
from kernelwatch.git_mirror import Mirror


class CommitFiles:
    """Paths start at the repository's top. A submodule is fetched only when it is looked into."""

    def __init__(self, mirror: Mirror, sha: str) -> None:
        self._mirror, self._sha, self._submodules = mirror, sha, mirror.submodules(sha)
        self._read, self._list = files_at(mirror.folder, sha), folders_at(mirror.folder, sha)
        self._submodule = cache(self._fetch)

    def read(self, path: str) -> bytes | None:
        files, inner_path = self._holder(posixpath.normpath(path))
        return files._read(inner_path)

    def names_in(self, folder: str) -> list[str]:
        """A slash follows each folder."""
        files, inner_path = self._holder(posixpath.normpath(folder))
        return files._list("" if inner_path == "." else inner_path)

    def _holder(self, path: str) -> tuple["CommitFiles", str]:
        for place in self._submodules:
            if f"{path}/".startswith(f"{place}/") and (inner := self._submodule(place)):
                return inner._holder(path[len(place) + 1 :] or ".")
        return self, path

    def _fetch(self, place: str) -> "CommitFiles | None":
        mirror = self._mirror.submodule(self._sha, place, self._submodules[place])
        return CommitFiles(mirror, self._submodules[place]) if mirror else None
