"""Paths inside a job's folder."""

import posixpath
import re

MAX_PATH_LENGTH = 400
_MAX_STARS = 6
# nvcc hands paths to a shell, so they hold nothing that one would interpret.
_PLAIN = re.compile(r"[\w ./+@=-]+")


def inside_folder(path: str) -> str | None:
    """The normal form of `path`, or None when it is absolute or climbs out."""
    normal = posixpath.normpath(path.replace("\\", "/"))
    leaves = normal.startswith(("/", "../")) or normal == ".." or re.match(r"[A-Za-z]:", normal)
    return None if leaves else normal


def is_plain(path: str) -> bool:
    try:
        return check_path(path) == path
    except ValueError:
        return False


def check_pattern(pattern: str) -> str:
    """A path in which `*`, `**` and `?` may stand."""
    if pattern.count("*") > _MAX_STARS:
        raise ValueError(f"a pattern has at most {_MAX_STARS} stars")
    normal = inside_folder(pattern) or pattern
    check_path(re.sub(r"[*?]", "x", normal))
    return normal


def check_path(path: str) -> str:
    normal = inside_folder(path)
    if normal is None:
        raise ValueError(f"{path!r} is outside the manifest's folder; move the manifest above it")
    if len(normal) > MAX_PATH_LENGTH or any(len(p.encode()) > 255 for p in normal.split("/")):
        raise ValueError(f"a path has at most {MAX_PATH_LENGTH} characters, and 255 for a name")
    if not _PLAIN.fullmatch(normal):
        raise ValueError(f"{path!r} may hold only letters, digits, spaces and . _ - + @ = /")
    return normal
