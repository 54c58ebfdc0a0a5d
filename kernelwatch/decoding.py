"""Bytes in whichever encoding an editor or a shell saved them, as text with plain line ends."""

import codecs

from kernelwatch.errors import InvalidInputError

# UTF-32's marks begin as UTF-16's do, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes) -> str:
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InvalidInputError(f"byte {error.start}", f"is not {encoding} text") from None
        text = data.decode("cp1252", errors="replace")  # what a Western Windows writes
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if (position := text.find("\x00")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise InvalidInputError(f"line {line}", "holds a NUL byte, so the file is not text")
    return text


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) / 4 else "utf-8"
