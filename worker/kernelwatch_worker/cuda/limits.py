"""The GPU's hardware limits, from the driver."""

from dataclasses import dataclass

from cupy.cuda import runtime

# Values of cudaDeviceAttr. The struct of properties lost its clocks in CUDA 13.
_ATTRIBUTES = {
    "clock_khz": 13,
    "sm_count": 16,
    "integrated": 18,
    "memory_clock_khz": 36,
    "bus_bits": 37,
    "l2_bytes": 38,
    "threads_per_sm": 39,
    "major": 75,
    "minor": 76,
    "shared_per_sm": 81,
}
# Old drivers and cards lack these. Each has its code and the default that is right for them.
_NEWER_ATTRIBUTES = {
    "shared_limit": (97, 48 * 1024),
    "blocks_per_sm": (106, 32),
    "shared_reserved": (111, 0),
}


@dataclass(frozen=True)
class Limits:
    clock_khz: int
    sm_count: int
    integrated: int
    memory_clock_khz: int
    bus_bits: int
    l2_bytes: int
    threads_per_sm: int
    major: int
    minor: int
    shared_per_sm: int
    shared_limit: int
    blocks_per_sm: int
    shared_reserved: int

    @property
    def sm(self) -> int:
        return 10 * self.major + self.minor


def read_limits() -> Limits:
    values = {name: runtime.deviceGetAttribute(code, 0) for name, code in _ATTRIBUTES.items()}
    for name, (code, otherwise) in _NEWER_ATTRIBUTES.items():
        try:
            values[name] = runtime.deviceGetAttribute(code, 0) or otherwise
        except runtime.CUDARuntimeError:
            values[name] = otherwise
    return Limits(**values)
