"""Compiled code on disk. It only saves time, so any trouble with it is passed over."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from kernelwatch_worker.cache_folder import cache_folder
from kernelwatch_worker.compiling.binary import Binary

_MAX_FILES = 1000
_in_memory: dict[str, Binary] = {}


def cached(inputs: object, make: Callable[[], Binary]) -> Binary:
    key = hashlib.sha256(repr(inputs).encode()).hexdigest()
    if key not in _in_memory:
        file = cache_folder() / "compiled" / f"{key}.json"
        try:
            _in_memory[key] = Binary.model_validate_json(file.read_bytes())
        except (OSError, ValueError):
            _in_memory[key] = make()
            with contextlib.suppress(OSError):
                _store(file, _in_memory[key])
    return _in_memory[key]


def _store(file: Path, binary: Binary) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that another worker never reads half of it.
    unfinished = file.with_suffix(f".{os.getpid()}")
    unfinished.write_text(binary.model_dump_json())
    unfinished.replace(file)
    for old in sorted(file.parent.iterdir(), key=os.path.getmtime)[:-_MAX_FILES]:
        old.unlink()
