"""The order of a launch's tiles and steps, as `schedule.cuh` reads it."""

from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.steps import cdiv, integers


class Divisor(NamedTuple):
    value: int
    multiplier: int
    shift: int


def divisor(value: int) -> Divisor:
    """Granlund and Montgomery's round-up method, for dividends below 2^31."""
    shift = (value - 1).bit_length()
    return Divisor(value, cdiv(2 ** (31 + shift), value), shift)


def schedule_struct(
    down: int, across: int, band_height: int, workers: int, steps: int, splits: int
) -> str:
    """For `down` by `across` tiles, each with `steps` steps in all."""
    full_bands, rest = divmod(down, band_height)
    height = min(band_height, down)
    divisors = map(divisor, (height * across, height, rest or height))
    members = integers(down * across, workers, splits, *divmod(steps, splits), full_bands)
    members += (f"u32:{number}" for each in divisors for number in each)
    return f"{{{', '.join(members)}}}"
