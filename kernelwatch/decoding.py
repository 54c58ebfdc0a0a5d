"""Decodes a text file, whichever encoding and line endings it was saved with."""

import chardet

from kernelwatch.errors import InvalidInputError

# Given every encoding to choose from, chardet takes a short file with one accent for Cyrillic.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode_text(data: bytes | bytearray) -> str:
    detected = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    # chardet answers None for a log that is full of colour codes, as it does for binary data.
    text = data.decode(detected["encoding"] or "cp1252", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if (position := text.find("\x00")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise InvalidInputError(f"line {line}", "holds a NUL byte, so the file is not text")
    return text
