"""Keeps folders that can be made again, such as mirrors and builds, within a size."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path


def remove_beyond(newest_first: Sequence[Path], max_bytes: int, *, spared: int) -> None:
    """The first `spared` are in use. They count, and stay."""
    total = 0
    for place, folder in enumerate(newest_first):
        total += _size(folder)
        if total > max_bytes and place >= spared:
            shutil.rmtree(folder, ignore_errors=True)


def _size(folder: Path) -> int:
    total = 0
    for root, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                total += Path(root, name).lstat().st_size
    return total
