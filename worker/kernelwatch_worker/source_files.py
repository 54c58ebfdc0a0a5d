"""Sources on disk, where a compiler or an import can find them."""

from collections.abc import Mapping
from pathlib import Path


def write_sources(texts: Mapping[str, str], folder: Path) -> None:
    for path, text in texts.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
