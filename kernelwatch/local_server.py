"""How a client on the server's own machine learns its address and admin token."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ADMIN_TOKEN_FILE = "admin-token"
_ADDRESS_FILE = "address"


def default_data_folder() -> Path:
    shared = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(shared) / "kernelwatch"


def data_folder() -> Path:
    return Path(os.environ.get("KERNELWATCH_DATA") or default_data_folder()).expanduser()


@contextmanager
def publish_address(data: Path, address: str) -> Iterator[None]:
    """Tell local clients that the server of this data folder is at `address`, until exit.

    The file is believed only while it is locked, so that after a crash the admin token does not go
    to whatever listens on that port next.
    """
    import fcntl

    draft = data / f"{_ADDRESS_FILE}.{os.getpid()}"
    with draft.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.write(address)
        file.flush()
        draft.replace(data / _ADDRESS_FILE)
        yield


def local_address(data: Path | None = None) -> str | None:
    """The address of the server that is running on `data`, by default this user's folder."""
    try:
        file = ((data or data_folder()) / _ADDRESS_FILE).open()
    except OSError:
        return None
    import fcntl  # Absent on Windows, where clients run and servers do not.

    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read().strip()
    return None


def local_admin_token() -> str | None:
    if token := os.environ.get("KERNELWATCH_ADMIN_TOKEN"):
        return token
    try:
        return (data_folder() / ADMIN_TOKEN_FILE).read_text().strip()
    except OSError:
        return None
