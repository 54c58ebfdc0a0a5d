"""What the NVIDIA profilers' files share: a launch's shape, and rows that are no kernel."""

import re

from kernelwatch.wire.params import ParamValue

_TRANSFER = re.compile(r"\[(CUDA |Unified Memory|memcpy|memset)", re.I)


def is_transfer(name: str) -> bool:
    return _TRANSFER.match(name) is not None


def launch_shape(grid: str, block: str) -> dict[str, ParamValue]:
    """`(8, 1, 1)` and `8  1  1` are both `8x1x1`."""
    sizes = {"grid": re.findall(r"\d+", grid), "block": re.findall(r"\d+", block)}
    return {name: "x".join(numbers) for name, numbers in sizes.items() if numbers}
