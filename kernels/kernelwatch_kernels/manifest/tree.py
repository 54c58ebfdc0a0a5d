"""The files that a job sends for its programs: checked, and turned to and from bytes."""

import base64
import binascii
import posixpath
from collections.abc import Mapping
from typing import Literal

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.programs import MAX_TREE_BYTES, TreeFile

Mode = Literal["file", "executable", "link"]


def tree_file(content: bytes, mode: Mode) -> TreeFile:
    """Text stays text, so that an alert can show how it changed."""
    try:
        if b"\0" not in content:
            return TreeFile(content=content.decode(), mode=mode)
    except UnicodeDecodeError:
        pass
    return TreeFile(content=base64.b64encode(content).decode(), base64=True, mode=mode)


def bytes_of(file: TreeFile) -> bytes:
    return base64.b64decode(file.content, validate=True) if file.base64 else file.content.encode()


def whole_tree(sources: Mapping[str, str], tree: Mapping[str, TreeFile]) -> dict[str, TreeFile]:
    """A script among the sources, which have no modes, may be run."""
    texts = {
        posixpath.normpath(path.replace("\\", "/")): TreeFile(
            content=text, mode="executable" if text.startswith("#!") else "file"
        )
        for path, text in sources.items()
    }
    return {**texts, **tree}


def check_tree(tree: Mapping[str, TreeFile]) -> None:
    """No path may lie under another, so that writing the files never follows a link."""
    size = 0
    for path, file in tree.items():
        parts = path.split("/")
        if any(part in ("", ".", "..") or len(part.encode()) > 255 for part in parts):
            raise InvalidInputError("tree", f"{path!r} is not a plain path inside the folder")
        if any("/".join(parts[:end]) in tree for end in range(1, len(parts))):
            raise InvalidInputError("tree", f"{path!r} uses one name for a file and a folder")
        try:
            size += len(bytes_of(file))
        except (binascii.Error, ValueError):
            raise InvalidInputError("tree", f"{path!r} is not valid base64") from None
    if size > MAX_TREE_BYTES:
        raise InvalidInputError("tree", f"is over {MAX_TREE_BYTES >> 20} MiB")
