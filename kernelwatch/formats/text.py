"""Bytes as editors, shells and spreadsheets save them, turned into plain text."""

import codecs
import re
import unicodedata

from kernelwatch.errors import InvalidInputError

# UTF-32's marks begin as UTF-16's do, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = {
    b"PK\x03\x04": "is a workbook or a zip archive: save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "is a workbook: save the sheet as CSV",
    b"\x1f\x8b": "is compressed: unpack it with gunzip",
    b"SQLite format 3": "is a database: export it with `nsys stats -r cuda_gpu_kern_sum -f csv`",
    b"NVR\x00": "is an Nsight Compute report: export it with `ncu --import FILE --csv`",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_REPLACED = (("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\xa0", " "), ("\u202f", " "))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head[1::2].count(0) > len(head) / 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) / 4 else "utf-8"


def decode(data: bytes) -> str:
    for magic, reason in _BINARY.items():
        if data.startswith(magic):
            raise InvalidInputError("", f"the file {reason}")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InvalidInputError(f"byte {error.start}", f"is not {encoding} text") from None
        text = data.decode("cp1252", errors="replace")  # what a Western Windows writes
    for old, new in _REPLACED:
        text = text.replace(old, new)
    if (position := text.find("\x00")) >= 0:
        line = text.count("\n", 0, position) + 1
        raise InvalidInputError(f"line {line}", "holds a NUL byte, so the file is not text")
    return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))


def quoted(text: str) -> str:
    """A piece of a file, made short and harmless for a message."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")
