"""The functions in a cubin, which is an ELF file."""

import hashlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

_MAGIC = b"\x7fELF\x02\x01"
_EM_CUDA = 190
_SECTION = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_IS_KERNEL = 0x10
# Entries of `.nv.info`: a format, an attribute, and for this format the size of what follows.
_SIZED, _REGISTERS, _FRAME_BYTES = 4, 0x2F, 0x11


@dataclass(frozen=True)
class Function:
    symbol: str
    code_hash: str
    """Of its instructions alone, since the rest of a cubin holds paths and line numbers."""
    registers: int | None
    local_bytes: int | None
    symbol_index: int
    cubin: bytes = field(repr=False)


def kernels_in(cubin: bytes) -> dict[str, Function]:
    """By symbol. PTX, or anything else that is not a whole cubin, has none."""
    try:
        return {function.symbol: function for function in _kernels(cubin)}
    except (struct.error, LookupError, OverflowError, ValueError):
        return {}


def cubins_in(library: bytes) -> Iterator[bytes]:
    """Those that lie uncompressed in a shared library."""
    start = 0
    while (start := library.find(_MAGIC, start + 1)) > 0:
        header = library[start : start + 64]
        if len(header) == 64 and struct.unpack_from("<H", header, 18)[0] == _EM_CUDA:
            programs, sections = struct.unpack_from("<QQ", header, 32)
            program_size, program_count, size, count = struct.unpack_from("<HHHH", header, 54)
            end = max(programs + program_size * program_count, sections + size * count)
            yield library[start : start + end]


def _kernels(cubin: bytes) -> Iterator[Function]:
    if not cubin.startswith(_MAGIC):
        return
    (table,) = struct.unpack_from("<Q", cubin, 40)
    count, names_index = struct.unpack_from("<HH", cubin, 60)
    headers = [_SECTION.unpack_from(cubin, table + i * _SECTION.size) for i in range(count)]
    contents = [memoryview(cubin)[header[4] : header[4] + header[5]] for header in headers]
    section_names = bytes(contents[names_index])
    sections = {_name(section_names, header[0]): i for i, header in enumerate(headers)}
    facts = _facts(contents[sections[".nv.info"]]) if ".nv.info" in sections else {}
    symbols = sections[".symtab"]
    names = bytes(contents[headers[symbols][6]])
    for index, (name, _, other, section, _, _) in enumerate(_SYMBOL.iter_unpack(contents[symbols])):
        if other & _IS_KERNEL and section:
            digest = hashlib.sha256(contents[section]).hexdigest()[:16]
            registers, frame = facts.get((_REGISTERS, index)), facts.get((_FRAME_BYTES, index))
            yield Function(_name(names, name), digest, registers, frame, index, cubin)


def _name(table: bytes, offset: int) -> str:
    return table[offset : table.index(0, offset)].decode(errors="replace")


def _facts(info: memoryview) -> dict[tuple[int, int], int]:
    """By attribute and symbol."""
    facts, at = {}, 0
    while at + 4 <= len(info):
        form, attribute, size = struct.unpack_from("<BBH", info, at)
        if form == _SIZED and attribute in (_REGISTERS, _FRAME_BYTES):
            symbol, value = struct.unpack_from("<II", info, at + 4)
            facts[attribute, symbol] = value
        at += 4 + (size if form == _SIZED else 0)
    return facts
