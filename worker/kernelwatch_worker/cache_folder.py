"""The folder for compiled kernels and measured ceilings. It is safe to delete."""

import os
from pathlib import Path


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser(), "kernelwatch")
