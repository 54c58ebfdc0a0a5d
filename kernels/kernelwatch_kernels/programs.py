"""The name under which `tests/release` imports `Skip`. Everything else uses `invocations`."""

from kernelwatch_kernels.invocations import Skip

__all__ = ["Skip"]
