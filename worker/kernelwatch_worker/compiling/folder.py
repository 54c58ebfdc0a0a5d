"""Sources on disk, where a compiler or an import can find them."""

from pathlib import Path

from kernelwatch_kernels.manifest.project import SourceSet


def write_sources(sources: SourceSet, folder: Path) -> None:
    for path, text in sources.texts.items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
