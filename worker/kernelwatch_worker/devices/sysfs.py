"""Reading the small files in which Linux describes hardware. Any of them may be missing."""

from pathlib import Path

ROOT = Path("/")


def read_text(path: Path) -> str | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    # A sensor that is powered down answers EAGAIN, which Python returns as None.
    # Device-tree strings end in NUL.
    return (content or b"").decode(errors="replace").replace("\0", " ").strip() or None


def read_integer(path: Path) -> int | None:
    try:
        return int(read_text(path) or "")
    except ValueError:
        return None


def read_field(path: Path, name: str) -> str | None:
    """The first value of `name` in a file of `name: value` lines, such as /proc/meminfo."""
    for line in (read_text(path) or "").splitlines():
        key, _, value = line.partition(":")
        if key.strip() == name:
            return value.strip() or None
    return None
