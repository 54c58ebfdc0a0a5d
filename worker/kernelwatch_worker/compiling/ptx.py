"""What PTX says about a kernel's parameters and a module's variables.

CuPy checks neither, and the driver tells only from CUDA 12.4 on.
"""

import re

from pydantic import BaseModel

_ENTRY = re.compile(r"\.entry\s+([\w$]+)\s*(?:\(([^)]*)\))?")
_CLUSTER = re.compile(r"\.entry\s+([\w$]+)[^{]*?\.reqnctapercluster (\d+), (\d+), (\d+)")
_DECLARATION = r"\.([usfb])(8|16|32|64)\b[^,;=\[\n]*?([\w$]+)(?:\[(\d+)\])?\s*"
_PARAMETER = re.compile(rf"\.param\b[^,]*?{_DECLARATION}(?:,|$)")
_CONSTANT = re.compile(
    rf"^(?:\.\w+\s+)?\.(?:const|global)\b[^;=\n]*?{_DECLARATION}[;=]", re.MULTILINE
)


class Parameter(BaseModel):
    size: int
    floating: bool | None
    """None for plain bits, as a struct or a half is."""


def parameters_by_entry(ptx: str) -> dict[str, list[Parameter]]:
    return {
        name: [
            Parameter(size=_size(bits, count), floating=None if kind == "b" else kind == "f")
            for kind, bits, _, count in _PARAMETER.findall(parameters)
        ]
        for name, parameters in _ENTRY.findall(ptx)
    }


def clusters_by_entry(ptx: str) -> dict[str, tuple[int, int, int]]:
    """Of the kernels that have `__cluster_dims__`."""
    return {name: (int(x), int(y), int(z)) for name, x, y, z in _CLUSTER.findall(ptx)}


def constant_sizes(ptx: str) -> dict[str, int]:
    return {name: _size(bits, count) for _, bits, name, count in _CONSTANT.findall(ptx)}


def _size(bits: str, count: str) -> int:
    return int(bits) // 8 * int(count or 1)
