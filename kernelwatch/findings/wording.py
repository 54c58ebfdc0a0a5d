"""Formats quantities and names for the text of findings."""

from kernelwatch.units import three_figures
from kernelwatch.wire.results import Result

_MAX_NAME_LENGTH = 160


def times(factor: float) -> str:
    return f"{three_figures(factor)}x"


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.095 else f"{share:.0%}"


def flop_rate(gflops: float) -> str:
    if gflops >= 1000:
        return f"{three_figures(gflops / 1000)} TFLOP/s"
    return f"{three_figures(gflops)} GFLOP/s"


def bandwidth(gb_per_s: float) -> str:
    return f"{three_figures(gb_per_s)} GB/s"


def size(count: float) -> str:
    for scale, unit in ((1e9, "GB"), (1e6, "MB"), (1e3, "kB")):
        if count >= scale:
            return f"{three_figures(count / scale)} {unit}"
    return f"{count:.0f} bytes"


def short_name(demangled: str) -> str:
    """A kernel's bare name. CUTLASS kernels keep their template arguments, which identify them."""
    name = demangled.removeprefix("void ")
    if "cutlass" not in name.partition("<")[0] and not name.startswith("Kernel"):
        name = name.partition("<")[0]
    return name.partition("(")[0][:_MAX_NAME_LENGTH] or demangled[:_MAX_NAME_LENGTH]


def dimensions(result: Result) -> dict[str, int]:
    return {
        name: value
        for name, value in result.params.items()
        if type(value) is int and name not in ("alpha", "beta")
    }


def shape(result: Result) -> str:
    sizes = list(dimensions(result).values())
    return str(sizes[0]) if len(set(sizes)) == 1 else "x".join(map(str, sizes))[:_MAX_NAME_LENGTH]
