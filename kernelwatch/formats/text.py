"""Bytes as editors, shells and spreadsheets save them, turned into plain text."""

import re
import unicodedata

from kernelwatch.decoding import decode_text
from kernelwatch.errors import InvalidInputError

_BINARY = {
    b"PK\x03\x04": "is a workbook or a zip archive: save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "is a workbook: save the sheet as CSV",
    b"\x1f\x8b": "is compressed twice: unpack it with gunzip",
    b"SQLite format 3": "is a database: export it with `nsys stats -r cuda_gpu_kern_sum -f csv`",
    b"NVR\x00": "is an Nsight Compute report: export it with `ncu --import FILE --csv`",
}
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def decode(data: bytes | bytearray) -> str:
    for magic, reason in _BINARY.items():
        if data.startswith(magic):
            raise InvalidInputError("", f"the file {reason}")
    text = decode_text(data).replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))


def quoted(text: str) -> str:
    """A piece of a file, made short and harmless for a message."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")
